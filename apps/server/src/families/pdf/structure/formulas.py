"""Finds displayed formulas whose parts stand above each other, which no line of text can show."""

import re

from geometry import box_around, clusters, common_area, grown, meet
from glyphs import Box
from text_lines import Line

MATH_FONT = re.compile(r"CM(?:MI|SY|EX)|MS[AB]M|Math|MT-?Extra|^(?:r?tx|px)(?:mi|sy|ex)")
WORD = re.compile(r"\b[a-z]{4,}\b")
LONGEST_LIMIT = 5
# In ems.
REACH, LIMIT_REACH, MIN_STEP = 1.5, 1.8, 0.55


def _is_math(line: Line) -> bool:
    return any(MATH_FONT.search(run.font) for run in line.runs)


def _is_prose(line: Line) -> bool:
    return sum(len(WORD.findall(run.text)) for run in line.runs if not MATH_FONT.search(run.font)) > 1


def _core(line: Line) -> Box:
    """Reaches to the next part of the same formula, but not to the next line. A sum's limits stand further off."""
    size, baseline = line.size, line.origin[1]
    above, below = (LIMIT_REACH, LIMIT_REACH / 2) if len(line.text) <= LONGEST_LIMIT and _is_math(line) else (0.8, 0.2)
    return line.box.x0 - REACH * size, baseline - above * size, line.box.x1 + REACH * size, baseline + below * size


def find_formulas(lines: list[Line]) -> list[Box]:
    if not any(map(MATH_FONT.search, {run.font for line in lines for run in line.runs})):
        return []
    prose, parts = [line for line in lines if _is_prose(line)], [line for line in lines if not _is_prose(line)]
    found = []
    for area in clusters(map(_core, parts), 0):
        inside = [line for line in parts if meet(_core(line), area)]
        baselines = [line.origin[1] for line in inside]
        is_stacked = max(baselines) - min(baselines) > MIN_STEP * max(line.size for line in inside)
        if (
            is_stacked
            and any(map(_is_math, inside))
            and not any(common_area(grown(box_around(inside), -3), _core(line)) for line in prose)
        ):
            found.append(box_around(inside))
    return found
