"""Chooses fonts that every Word user has, and measures text in them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from statistics import median
from typing import NamedTuple

import pymupdf
from font_names import UNNAMED, family_of
from line_breaks import CHINESE_OR_JAPANESE
from model import Paragraph
from text_lines import Line, Run, raw_text

from word.content import Look

SANS, SERIF, MONO = "Arial", "Times New Roman", "Courier New"


class Family(NamedTuple):
    # MuPDF's fonts with these widths, or the nearest: regular, bold, italic and bold italic.
    faces: tuple[str, ...]
    # In ems.
    line_height: float
    descent: float
    # How much wider than those faces it is.
    width: float = 1


HELVETICA, TIMES = ("helv", "hebo", "heit", "hebi"), ("tiro", "tibo", "tiit", "tibi")
# Systems without Microsoft's fonts have free ones of the same widths for these.
FAMILIES = {
    SANS: Family(HELVETICA, 1.15, 0.21),
    SERIF: Family(TIMES, 1.15, 0.22),
    MONO: Family(("cour", "cobo", "coit", "cobi"), 1.14, 0.3),
    "Arial Narrow": Family(HELVETICA, 1.2, 0.21, 0.82),
    "Calibri": Family(HELVETICA, 1.23, 0.27, 0.915),
    "Cambria": Family(TIMES, 1.18, 0.22, 1.07),
}
KINDS = {
    MONO: "mono(?!type)|courier|consol|menlo|monaco|typewriter|code|sftt",
    SANS: "sans|gothic|grotes|arial|helvet|verdana|tahoma|segoe|aptos|calibri|roboto|lato|inter|myriad|frutiger|univers"
    "|futura|gill|trebuchet|avenir|montserrat|poppins|ubuntu|hei|meiryo|gotham|din",
    SERIF: "serif|roman|times|georgia|garamond|palat|pallad|book|minion|melior|century|baskerv|caslon|charter|libertin"
    "|p052|c059|utopia|sabon|bembo|merriw|mincho|song|sun|ming|^cm|^stix",
}
# The chosen fonts have these letters. Others come from a font that the user's system picks.
COVERED = re.compile("[\0-\u024f\u0370-\u052f\u1e00-\u1eff\u2010-\u2027\u20ac\u2122]*")
LINES_MEASURED = 300
NARROWEST, WIDEST = 70, 115
# In ems.
UNKNOWN_WIDTH = 0.45
SCRIPT_SIZE = 0.65


class _Widths(dict[str, float]):
    """The width of each character in ems."""

    def __init__(self, face: str) -> None:
        self._font = pymupdf.Font(face)

    def __missing__(self, character: str) -> float:
        if unicodedata.category(character) in ("Mn", "Me", "Cf", "Cc"):
            width = 0.0
        elif COVERED.fullmatch(character) and self._font.has_glyph(ord(character)):
            width = self._font.glyph_advance(ord(character))
        else:
            is_wide = unicodedata.east_asian_width(character) in "WF" or unicodedata.category(character)[0] == "S"
            width = 1 if is_wide else UNKNOWN_WIDTH
        self[character] = width
        return width


@cache
def _widths_of(face: str) -> _Widths:
    return _Widths(face)


def width_of(text: str, look: Look) -> float:
    family = FAMILIES[look.font]
    ems = sum(map(_widths_of(family.faces[look.bold + 2 * look.italic]).__getitem__, text))
    return ems * family.width * look.size * look.scale / 100 * (SCRIPT_SIZE if look.script else 1)


def has_known_widths(look: Look) -> bool:
    return look.font in (SANS, SERIF, MONO)


def width_ratio(line: Line, family: str) -> float:
    """How much wider a line was printed than it would be in this family."""
    looks = ((run.text, Look(family, run.size, 100, run.bold, run.italic, script=run.script)) for run in line.runs)
    return float(line.box.width / max(sum(width_of(text, look) for text, look in looks), 0.1))


def natural_lines(paragraph: Paragraph) -> list[Line]:
    """Leaves out justified lines, whose spaces are stretched."""
    ends = [line.box.x1 for line in paragraph.lines[:-1]]
    return paragraph.lines[-1:] if ends and max(ends) - min(ends) < 4 else paragraph.lines


def _spread(lines: list[Line], family: str) -> float:
    ratios = [width_ratio(line, family) for line in lines]
    middle = median(ratios)
    return median(abs(ratio / middle - 1) for ratio in ratios) if middle else 1


def closest_family(name: str, lines: list[Line]) -> str:
    """If the name says nothing, it is the family whose letters have the most similar proportions."""
    if len(lines) > 3 and _spread(lines, MONO) < 0.001:
        return MONO
    named = next((family for family, pattern in KINDS.items() if re.search(pattern, name, re.IGNORECASE)), None)
    return named or (min((SANS, SERIF), key=lambda family: _spread(lines, family)) if len(lines) > 3 else SANS)


def _replacement(name: str, lines: list[Line]) -> tuple[str, int]:
    family = family_of(name)
    if family not in FAMILIES or UNNAMED.match(name):
        family = closest_family(name, lines)
    if not lines or FAMILIES[family].width != 1:
        return family, 100
    ratio = sorted(width_ratio(line, family) for line in lines)[len(lines) // 3]
    return family, 100 if 0.985 < ratio < 1.04 else min(max(int(100 * ratio), NARROWEST), WIDEST)


class Fonts:
    """A font that is replaced is made as wide as the printed one, so that lines break at the same words."""

    def __init__(self, paragraphs: Iterable[Paragraph]) -> None:
        samples: defaultdict[str, list[Line]] = defaultdict(list)
        for line in (line for paragraph in paragraphs for line in natural_lines(paragraph)):
            sample = samples[line.runs[0].font]
            if len(sample) < LINES_MEASURED and not line.is_hidden and len({run.font for run in line.runs}) == 1:
                text = raw_text(line.runs) if line.direction == (1, 0) else ""
                sample += (
                    [line]
                    if len(text) > 5
                    and "  " not in text
                    and not line.parts
                    and line.text_start is None
                    and COVERED.fullmatch(text)
                    else []
                )
        self._chosen = {name: _replacement(name, sample) for name, sample in samples.items()}

    def look_of(self, run: Run) -> Look:
        if run.font not in self._chosen:
            self._chosen[run.font] = _replacement(run.font, [])
        family, scale = self._chosen[run.font]
        # These characters are square in every font, whatever the width of its Latin letters.
        scale = 100 if CHINESE_OR_JAPANESE.search(run.text) else scale
        # Word has half points only. Rounding down is safer, because larger text may need another line.
        size = min(max(int(2 * run.size + 0.3) / 2, 1), 1638)
        return Look(family, size, scale, run.bold, run.italic, run.color, is_struck=run.is_struck, script=run.script)
