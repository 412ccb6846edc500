"""How much a sheet holds, and how much room a text takes in it."""

import unicodedata

MAX_ROWS, MAX_COLUMNS, MAX_CELL_CHARACTERS = 1_048_576, 16_384, 32_767


def shown_width(text: str) -> float:
    if text.isascii():
        return max(map(len, text.split("\n"))) * 1.1
    return sum(2.2 if unicodedata.east_asian_width(character) in "WF" else 1.1 for character in text)
