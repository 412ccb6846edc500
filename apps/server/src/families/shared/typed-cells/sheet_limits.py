"""What a sheet and its name may hold, and how much room a text takes in it."""

import re
import unicodedata

from filewright_worker import Refusal

MAX_ROWS, MAX_COLUMNS, MAX_CELL_CHARACTERS = 1_048_576, 16_384, 32_767
MAX_COLUMN_WIDTH = 60
# XlsxWriter's codes.
A4, PRINT_GRID = 9, 0


def shown_width(text: str) -> float:
    if text.isascii():
        return max(map(len, text.split("\n"))) * 1.1
    return sum(2.2 if unicodedata.east_asian_width(character) in "WF" else 1.1 for character in text)


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        message = f"A sheet holds {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns, and this file has more. Split it up."
        raise Refusal("limit_exceeded", message)


def sheet_name(title: str, suffix: str) -> str:
    name = (re.sub(r"[\[\]:*?/\\\x00-\x1f]", "_", title)[: 31 - len(suffix)].strip("'") or "Sheet") + suffix
    # Excel reserves this name for its list of changes.
    return f"{name}_" if name.lower() == "history" else name
