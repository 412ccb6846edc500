"""Joins the numbers that Tesseract splits at a 1, whose narrow shape leaves a gap like a space."""

import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pikepdf

DIGITS_WITH_ONE = re.compile("1[0-9]|[0-9]1")
# The gap beside a 1 stays below these shares of a digit's height and width. A real space there is wider.
MAX_GAP_BY_HEIGHT, MAX_GAP_BY_WIDTH = 0.45, 0.55
# Each letter of Tesseract's font has this width, in ems.
LETTER_WIDTH = 0.5
ENCODING = "utf-16-be"


class Word(NamedTuple):
    text: str
    left: int
    top: int
    width: int
    height: int


def _is_split(first: Word, second: Word) -> bool:
    height = min(first.height, second.height)
    if not DIGITS_WITH_ONE.fullmatch(first.text[-1] + second.text[0]) or abs(first.top - second.top) > height / 2:
        return False
    width = (second.left + second.width - first.left) / len(first.text + second.text)
    return 0 <= second.left - first.left - first.width < min(MAX_GAP_BY_HEIGHT * height, MAX_GAP_BY_WIDTH * width)


def join_split_numbers(text_layer: Path, words: list[Word]) -> None:
    """Takes the space off each first half, and stretches that half up to the second."""
    halves = [index for index, pair in enumerate(pairwise(words)) if _is_split(*pair)]
    if not halves:
        return
    with pikepdf.open(text_layer, allow_overwriting_input=True) as pdf:
        steps = [(list(step.operands), str(step.operator)) for step in pikepdf.parse_content_stream(pdf.pages[0])]
        shown = [at for at, (_, operator) in enumerate(steps) if operator == "TJ"]
        if len(shown) != len(words):
            return
        for index in halves:
            at, text = shown[index], words[index].text
            (stretch, before), (move, after) = steps[at - 1], steps[at + 1]
            if (before, after) == ("Tz", "Td") and move[0] > 0:
                size = next(operands[1] for operands, operator in reversed(steps[:at]) if operator == "Tf")
                stretch[0] = 100 * float(move[0]) / (float(size) * LETTER_WIDTH * len(text))
                steps[at][0][0] = pikepdf.Array([pikepdf.String(text.encode(ENCODING))])
        instructions = [(operands, pikepdf.Operator(operator)) for operands, operator in steps]
        pdf.pages[0].Contents.write(pikepdf.unparse_content_stream(instructions))
        pdf.save()
