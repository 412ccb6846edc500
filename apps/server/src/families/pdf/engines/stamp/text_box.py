"""Fits text into a box. It wraps and shrinks, and is never cut off."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from lettering import ASCENT, DESCENT, Lettering
from shaping import Line, paragraphs_of, shape
from text_direction import is_right_to_left
from typefaces import Style

# The widgets' previews use the same line height.
LINE_HEIGHT = 1.2
BASELINE = (LINE_HEIGHT + ASCENT - DESCENT) / 2
SMALLEST_SIZE = 4.0
# Below this, a single line is wrapped if its box is high enough.
SMALLEST_SINGLE_LINE = 6.0
SHRINK = 0.96
TOLERANCE = 0.01
IDEOGRAPHS = "\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
WORD = re.compile(f"[{IDEOGRAPHS}][、。，．！？：；）」』ー]* *|[^ {IDEOGRAPHS}-]+-* *|-+ *| +")
# Thai and Lao write these vowels before their consonant.
LEADING_VOWELS = "เแโใไເແໂໃໄ"
VIRAMA = 9


@dataclass
class FittedText:
    lines: list[Line]
    size: float
    # From the top of the box.
    baseline: float
    fits: bool

    def draw(self, lettering: Lettering, left: float, top: float, width: float, align: float | None) -> str:
        """`align` runs from 0 (left) to 1 (right). Without it, each line starts on the side of its script."""
        return "".join(
            lettering.show(
                line,
                self.size,
                left + (width - line.width * self.size) * (line.right_to_left if align is None else align),
                top - self.baseline - index * LINE_HEIGHT * self.size,
            )
            for index, line in enumerate(self.lines)
        )


def syllables(text: str) -> list[str]:
    """Splits text where no letter is parted from its marks."""
    parts: list[str] = []
    for character in text:
        joins = parts and (parts[-1][-1] in LEADING_VOWELS or unicodedata.combining(parts[-1][-1]) == VIRAMA)
        if parts and (joins or unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf") or character in "ะาำ"):
            parts[-1] += character
        else:
            parts.append(character)
    return parts


class TextBox:
    def __init__(self, text: str, style: Style, width: float, height: float) -> None:
        self._paragraphs = paragraphs_of(text.rstrip())
        self._style, self._width, self._height = style, width, height
        self._measure = cache(lambda word: shape(word, style).width)

    def _wrap(self, paragraph: str, room: float) -> list[str]:
        lines, used = [""], 0.0
        for word in WORD.findall(paragraph):
            for piece in [word] if self._measure(word.rstrip()) <= room else syllables(word):
                if lines[-1] and piece.strip() and used + self._measure(piece.rstrip()) > room:
                    lines.append("")
                    used = 0
                lines[-1] += piece
                used += self._measure(piece)
        return [line.rstrip() for line in lines]

    def _placed(self, lines: list[Line], size: float, baseline: float) -> FittedText:
        """Moves the text up or down if tall letters would reach out of the box."""
        above = lines[0].ink()[0] * size
        below = (lines[-1].ink()[1] + (len(lines) - 1) * LINE_HEIGHT) * size
        is_narrow = all(line.width * size <= self._width + TOLERANCE for line in lines)
        fits = is_narrow and above + below <= self._height + TOLERANCE
        return FittedText(lines, size, max(above, min(baseline, self._height - below)), fits)

    def wrapped(self, size: float) -> FittedText:
        """Starts at the top of the box."""
        while True:
            room = (self._width + TOLERANCE) / size
            rows = [(row, paragraph) for paragraph in self._paragraphs for row in self._wrap(paragraph, room)]
            is_last = size <= SMALLEST_SIZE
            if is_last or (len(rows) - 1) * LINE_HEIGHT * size < self._height:
                lines = [shape(row, self._style, is_right_to_left(paragraph)) for row, paragraph in rows]
                if (text := self._placed(lines, size, BASELINE * size)).fits or is_last:
                    return text
            size = max(size * SHRINK, SMALLEST_SIZE)

    def single_line(self, size: float) -> FittedText:
        """Lies in the middle of the box's height."""
        line = shape(" ".join(self._paragraphs), self._style)
        fitting = min(size, self._width / (line.width or 1e-9), self._height / (sum(line.ink()) or 1e-9))
        if fitting < min(size, SMALLEST_SINGLE_LINE):
            wrapped = self.wrapped(min(size, SMALLEST_SINGLE_LINE))
            if wrapped.size > fitting:
                return wrapped
        return self._placed([line], fitting, (self._height + (ASCENT - DESCENT) * fitting) / 2)
