"""Decides whether a gutter parts columns, and where those columns end."""

import re
from itertools import accumulate, pairwise
from math import inf

from glyph_rows import UNSPACED
from glyphs import Box
from gutters import NARROWEST_GUTTER, Band, Gutter, Item, free_intervals, items_of, lines_of, sides_of
from text_lines import Line

# In ems.
TIGHT_STEP, BREAK, WIDE_BREAK = 1.7, 0.9, 2.5
SHORTEST_PROSE_LINE = 18
MIN_PROSE_LINES = MAX_TITLE_LINES = 3
FIGURES = re.compile(r"[\W\d]+")


def _stacked(lines: list[Line], step: float) -> int:
    """How many lines stand close under another."""
    return sum(0.5 * line.size < line.origin[1] - above.origin[1] < step * line.size for above, line in pairwise(lines))


def _is_prose(lines: list[Line]) -> bool:
    long = [line for line in lines if len(line.text) * (2 if UNSPACED.match(line.text) else 1) > SHORTEST_PROSE_LINE]
    return len(long) >= max(MIN_PROSE_LINES, len(lines) / 4) and _stacked(long, WIDE_BREAK) >= MIN_PROSE_LINES - 1


def _share_rows(first: list[Line], second: list[Line]) -> bool:
    fewer, more = sorted((first, second), key=len)
    baselines = {round(line.origin[1]) + shift for line in more for shift in (-2, -1, 0, 1, 2)}
    return sum(round(line.origin[1]) in baselines for line in fewer) > 0.8 * len(fewer)


def _turns(items: list[Item], gutter: Gutter) -> int:
    """How often the drawing of the text changes sides."""
    drawn = sorted((item for item in items if isinstance(item.content, Line)), key=lambda item: item.order)
    return sum((one.left < gutter.left) != (two.left < gutter.left) for one, two in pairwise(drawn))


def _has_block(items: list[Item], em: float) -> bool:
    return any(not isinstance(each.content, Line) and each.bottom - each.top > WIDE_BREAK * em for each in items)


def _count_figures(lines: list[Line]) -> int:
    return sum(bool(FIGURES.fullmatch(line.text)) for line in lines)


def _are_columns_of_text(first: list[Line], second: list[Line], turns: int) -> bool:
    smaller, larger = sorted(max(line.size for line in side) for side in (first, second))
    # A large title may stand beside a block of small text.
    if larger > 1.5 * smaller and max(_stacked(first, WIDE_BREAK), _stacked(second, WIDE_BREAK)):
        return True
    if min(len(first), len(second)) < 2 or _count_figures(second) > len(second) / 2:
        return False
    has_labels = sum(line.text.rstrip().endswith(":") for line in first) > len(first) / 2
    if _is_prose(first) and _is_prose(second) and not has_labels:
        return True
    is_tight, is_drawn_by_columns = bool(_stacked(first, TIGHT_STEP) and _stacked(second, TIGHT_STEP)), turns <= 2
    if _share_rows(first, second):
        return is_tight and is_drawn_by_columns and not has_labels
    return is_tight or is_drawn_by_columns


def parts_columns(items: list[Item], gutter: Gutter, em: float) -> bool:
    """Labels with their values, and titles with their page numbers, have a gutter too, but are read row by row."""
    before, after = sides = sides_of(items, gutter)
    if not all(sides) or max(side[0].top for side in sides) > min(max(each.bottom for each in side) for side in sides):
        return False
    start, end = min(item.left for item in after), max(item.right for item in after)
    edge, _ = next(free_intervals(after, start, end, NARROWEST_GUTTER * em), (end, end))
    nearest = [item for item in after if item.left <= edge]
    first, second = lines_of(before), lines_of(nearest)
    without_blocks = [lines_of(side) for side in (before, nearest) if not _has_block(side, em)]
    if len(without_blocks) < 2:
        # Bare numbers beside a figure are its axis.
        return all(not lines or _count_figures(lines) < len(lines) for lines in without_blocks)
    return bool(first and second) and _are_columns_of_text(first, second, _turns(items, gutter))


def _has_gap_below(bands: list[Band], at: int, em: float) -> bool:
    following = bands[at + 1 : at + 3]
    return sum(map(len, following)) > 2 and following[0][0].top - bands[at][0].bottom > BREAK * em


def _drawn_in_turn(bands: list[Band]) -> list[bool]:
    """For each band, whether all text above it is drawn before it and the text below it."""
    orders = [[item.order for item in band if isinstance(item.content, Line)] for band in bands]
    latest = accumulate((max(each, default=-inf) for each in orders), max, initial=-inf)
    earliest = list(accumulate((min(each, default=inf) for each in reversed(orders)), min))[::-1]
    return [-inf < above < below < inf for above, below in zip(latest, earliest, strict=False)]


def section_cuts(bands: list[Band], gutter: Gutter, em: float, rules: list[Box]) -> list[int]:
    """Where a gutter passes into the next section: at a rule across it, or at a gap with all above it drawn first."""
    crossing = [y for x0, y, x1, _ in rules if x0 < gutter.left and x1 > gutter.right]
    items, is_in_turn = items_of(bands), _drawn_in_turn(bands)
    # The order of a scan's text is only the guess of the OCR.
    is_scan = all(line.is_hidden for line in lines_of(items))
    has_no_order = is_scan or _turns(items, gutter) > len(items) / 2
    sides = sides_of(items, gutter)

    def is_cut(at: int) -> bool:
        top, above = bands[at][0].top, max(item.bottom for item in bands[at - 1])
        if any(above < y < top for y in crossing):
            return True
        gap = (top - above) / em
        if gap < BREAK or not (is_in_turn[at] or (is_scan and lines_of(bands[at]))):
            return False
        has_started, goes_on = [side[0].top < top for side in sides], [side[-1].top >= top for side in sides]
        # A line with nothing beside it heads the next section.
        if (
            len(bands[at]) == 1
            and bands[at][0].left < gutter.left
            and all(has_started)
            and _has_gap_below(bands, at, em)
        ):
            return True
        # The first column may start higher than the second, and the second may end lower.
        if has_started == [True, False]:
            return at <= MAX_TITLE_LINES
        is_at_end = goes_on == [True, False] and len(bands) - at < MAX_TITLE_LINES
        return gap > WIDE_BREAK or is_at_end or (not has_no_order and goes_on[0])

    return list(filter(is_cut, range(1, len(bands))))
