"""Gives list items and numbered headings automatic numbers that equal the printed ones."""

import re
from dataclasses import dataclass, field

from glyphs import UNKNOWN
from model import Marker

from word.elements import quoted, root, w

FORMATS = {
    "bullet": "bullet",
    "decimal": "decimal",
    "lower-alpha": "lowerLetter",
    "upper-alpha": "upperLetter",
    "lower-roman": "lowerRoman",
    "upper-roman": "upperRoman",
}
LAST_NUMBER = re.compile(r"(.*?)(\d+|[^\W\d]+)(\W*)")
# A list may go on after this many others have come between its items.
OPEN_LISTS = 8


@dataclass
class Level:
    number_format: str
    pattern: str
    start: int
    # As XML.
    indents: str


@dataclass
class List:
    id: int
    is_of_headings: bool
    levels: dict[int, Level] = field(default_factory=dict)
    # The number of the latest item at each level.
    counters: dict[int, int] = field(default_factory=dict)

    def level_for(self, marker: Marker, depth: int, indents: str) -> Level:
        parts = LAST_NUMBER.fullmatch(marker.text.strip())
        if marker.style == "bullet" or not parts:
            return Level("bullet", marker.text.strip().replace(UNKNOWN, "•"), 1, indents)
        prefix, digits, suffix = parts.groups()
        parents = "".join(f"{self.counters.get(above)}." for above in range(depth))
        if depth and prefix == parents and all(self.levels[at].number_format == "decimal" for at in range(depth)):
            prefix = "".join(f"%{above + 1}." for above in range(depth))
        number_format = "decimalZero" if re.fullmatch(r"0\d", digits) else FORMATS[marker.style]
        number = int(digits) if digits.isdecimal() else marker.number
        return Level(number_format, f"{prefix}%{depth + 1}{suffix}", number, indents)

    def takes(self, wanted: Level, depth: int, is_latest: bool) -> bool:
        level = self.levels.get(depth)
        if level is None:
            return is_latest and any(above < depth for above in self.counters)
        expected = self.counters[depth] + 1 if depth in self.counters else level.start
        is_next = wanted.number_format == "bullet" or wanted.start == expected
        return is_next and (level.number_format, level.pattern) == (wanted.number_format, wanted.pattern)


class Lists:
    def __init__(self) -> None:
        self._all: list[List] = []
        self._open: list[List] = []

    def add_item(self, marker: Marker, depth: int, is_heading: bool, indents: str) -> tuple[int, Level]:
        """Returns the id of the item's list, and its level there."""
        alike = [each for each in reversed(self._open) if each.is_of_headings == is_heading]
        fitting = (x for x in alike if x.takes(x.level_for(marker, depth, indents), depth, x is alike[0]))
        if (chosen := next(fitting, None)) is None:
            self._all.append(chosen := List(len(self._all) + 1, is_heading))
        self._open = [*(each for each in self._open[-OPEN_LISTS:] if each is not chosen), chosen]
        wanted = chosen.level_for(marker, depth, indents)
        chosen.counters = {at: count for at, count in chosen.counters.items() if at < depth} | {depth: wanted.start}
        return chosen.id, chosen.levels.setdefault(depth, wanted)

    def xml(self) -> str:
        definitions = (
            w("abstractNum", w("multiLevelType", val="multilevel"), *_levels(each), abstractNumId=each.id)
            for each in self._all
        )
        uses = (w("num", w("abstractNumId", val=each.id), numId=each.id) for each in self._all)
        return root("numbering", *definitions, *uses)


def _levels(owner: List) -> list[str]:
    """Levels that the PDF does not use are there for the user, who may indent an item."""
    is_bulleted = all(level.number_format == "bullet" for level in owner.levels.values())
    written = []
    for depth in range(9):
        number_format, pattern = ("bullet", "•") if is_bulleted else ("decimal", f"%{depth + 1}.")
        unused = Level(number_format, pattern, 1, w("ind", left=360 * (depth + 2), hanging=360))
        level = owner.levels.get(depth, unused)
        numbering = w("start", val=level.start) + w("numFmt", val=level.number_format)
        text = f"<w:lvlText w:val={quoted(level.pattern)}/>" + w("lvlJc", val="left")
        written.append(w("lvl", numbering, text, w("pPr", level.indents), ilvl=depth))
    return written
