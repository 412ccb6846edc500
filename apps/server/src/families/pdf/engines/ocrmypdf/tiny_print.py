"""Finds print that has too few pixels. Tesseract misreads its figures, and is often sure of them."""

from collections import defaultdict
from typing import NamedTuple

# The mean width of a letter, in the scan's own pixels. Below the first, about one word in forty is misread.
TINY, SMALL = 5, 6.5
UNSURE_FIGURE = 60
# Fewer characters may be shapes in a picture, or narrow letters.
MIN_CHARACTERS = 30


class Paragraph(NamedTuple):
    characters: int
    # In the pixels of the picture that was read.
    letter_width: float
    has_unsure_figure: bool


def paragraphs_of(rows: list[list[str]]) -> list[Paragraph]:
    """Takes the rows of Tesseract's table."""
    words: dict[tuple[str, str], list[tuple[str, int, float]]] = defaultdict(list)
    for _, _, block, paragraph, _, _, _, _, width, height, confidence, text in rows:
        if any(map(str.isalnum, text)):
            # A turned word is as long as its box is high.
            words[block, paragraph].append((text, max(int(width), int(height)), float(confidence)))
    return [
        Paragraph(
            characters := sum(len(text) for text, _, _ in group),
            sum(length for _, length, _ in group) / characters,
            any(confidence < UNSURE_FIGURE and any(map(str.isdigit, text)) for text, _, confidence in group),
        )
        for group in words.values()
    ]


def has_tiny_print(paragraphs: list[Paragraph], enlargement: float) -> bool:
    tiny = (
        each for each in paragraphs if each.letter_width < enlargement * (SMALL if each.has_unsure_figure else TINY)
    )
    return sum(each.characters for each in tiny) >= MIN_CHARACTERS
