"""Divides a page into bands and columns, at the white gutters that run between its text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from glyph_rows import UNSPACED
from glyphs import Box
from model import Figure, Table
from text_lines import Line

Content = Line | Table | Figure
Interval = tuple[float, float]

# In ems of the page's body text.
NARROWEST_GUTTER, TIGHT_STEP, BREAK, WIDE_BREAK = 0.65, 1.7, 0.9, 2.5
SHORTEST_PROSE_LINE = 18
MIN_PROSE_LINES = 3
# A page with more candidates is a table or a map, and only its tallest gutters are tried.
MAX_TRIED_GUTTERS = 40
MAX_DEPTH = 12
FIGURES = re.compile(r"[\W\d]+")


@dataclass(slots=True, eq=False)
class Item:
    """On a right-to-left page the positions are mirrored, so that reading always starts on the left."""

    left: float
    top: float
    right: float
    bottom: float
    content: Content
    # Its place in the order in which the page draws its text.
    order: int


Band = list[Item]
Columns = list[list[Item]]


class Gutter(NamedTuple):
    left: float
    right: float
    # The bands that it runs through, as a slice.
    start: int
    end: int


def _item(content: Content, order: int, is_right_to_left: bool) -> Item:
    if isinstance(content, Line):
        # The boxes of closely set lines overlap, so only the height of the letters counts.
        left, right, baseline = content.box.x0, content.box.x1, content.origin[1]
        top, bottom = baseline - 0.7 * content.size, baseline + 0.1 * content.size
    else:
        left, top, right, bottom = content.box
    return (
        Item(-right, top, -left, bottom, content, order)
        if is_right_to_left
        else Item(left, top, right, bottom, content, order)
    )


def _bands(items: list[Item]) -> list[Band]:
    bands: list[Band] = []
    bottom = float("-inf")
    for item in sorted(items, key=lambda each: each.top):
        if item.top >= bottom:
            bands.append([])
        bands[-1].append(item)
        bottom = max(bottom, item.bottom)
    return bands


def _free(items: list[Item], left: float, right: float, narrowest: float) -> Iterator[Interval]:
    for item in sorted(items, key=lambda each: each.left):
        if item.left - left >= narrowest:
            yield left, item.left
        left = max(left, item.right)
    if right - left >= narrowest:
        yield left, right


def _gutters(bands: list[Band], em: float) -> list[Gutter]:
    """Every white strip that cannot be made taller, the tallest first."""
    left, right = min(item.left for band in bands for item in band), max(item.right for band in bands for item in band)
    narrowest, found = NARROWEST_GUTTER * em, []
    starts: dict[Interval, int] = {}
    for at, band in enumerate([*bands, []]):
        free = list(_free(band, left, right, narrowest)) if band else []
        going_on = dict.fromkeys(free, at)
        for (x0, x1), start in starts.items():
            parts = [(max(x0, a), min(x1, b)) for a, b in free if min(x1, b) - max(x0, a) >= narrowest]
            for part in parts:
                going_on[part] = min(start, going_on.get(part, at))
            if left < x0 and x1 < right and (x0, x1) not in parts:
                found.append(Gutter(x0, x1, start, at))
        starts = going_on
    return sorted(found, key=lambda each: (bands[each.start][0].top - bands[each.end - 1][-1].bottom, each.left))


def _lines(items: list[Item]) -> list[Line]:
    return [item.content for item in items if isinstance(item.content, Line)]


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


def _sides(items: list[Item], gutter: Gutter) -> tuple[list[Item], list[Item]]:
    return [item for item in items if item.left < gutter.left], [item for item in items if item.left >= gutter.left]


def _parts_columns(items: list[Item], gutter: Gutter, em: float) -> bool:
    """Labels with their values, and titles with their page numbers, have a gutter too, but are read row by row."""
    before, after = _sides(items, gutter)
    if (
        not before
        or not after
        or max(before[0].top, after[0].top) > min(max(each.bottom for each in side) for side in (before, after))
    ):
        return False
    start, end = min(item.left for item in after), max(item.right for item in after)
    edge = next(_free(after, start, end, NARROWEST_GUTTER * em), (end, end))[0]
    nearest = [item for item in after if item.left <= edge]
    first, second = _lines(before), _lines(nearest)
    has_blocks = [
        any(not isinstance(each.content, Line) and each.bottom - each.top > WIDE_BREAK * em for each in side)
        for side in (before, nearest)
    ]
    if any(has_blocks):
        return all(
            has_block or not lines or not all(FIGURES.fullmatch(line.text) for line in lines)
            for has_block, lines in zip(has_blocks, (first, second), strict=True)
        )
    sizes = sorted(max(line.size for line in side) for side in (first, second)) if first and second else [1, 1]
    # A large title may stand beside a block of small text.
    if sizes[1] > 1.5 * sizes[0] and max(_stacked(first, WIDE_BREAK), _stacked(second, WIDE_BREAK)):
        return True
    if min(len(first), len(second)) < 2 or sum(bool(FIGURES.fullmatch(line.text)) for line in second) > len(second) / 2:
        return False
    has_labels = sum(line.text.rstrip().endswith(":") for line in first) > len(first) / 2
    if _is_prose(first) and _is_prose(second) and not has_labels:
        return True
    if not _share_rows(first, second):
        return _turns(items, gutter) <= 2 or bool(_stacked(first, TIGHT_STEP) and _stacked(second, TIGHT_STEP))
    is_tight = _stacked(first, TIGHT_STEP) and _stacked(second, TIGHT_STEP)
    return bool(is_tight and not has_labels and _turns(items, gutter) <= 2)


def _has_gap_below(bands: list[Band], at: int, em: float) -> bool:
    following = bands[at + 1 : at + 3]
    return sum(map(len, following)) > 2 and following[0][0].top - bands[at][0].bottom > BREAK * em


def _cuts(bands: list[Band], gutter: Gutter, em: float, rules: list[Box]) -> list[int]:
    """Where a gutter passes into the next section: at a rule across it, or at a gap with all above it drawn first."""
    crossing = [y for x0, y, x1, _ in rules if x0 < gutter.left and x1 > gutter.right]
    orders = [[item.order for item in band if isinstance(item.content, Line)] for band in bands]
    latest = list(accumulate((max(each, default=-1) for each in orders), max))
    earliest = list(accumulate((min(each, default=1 << 30) for each in reversed(orders)), min))[::-1]
    items = [item for band in bands for item in band]
    is_drawn_by_rows = _turns(items, gutter) > len(items) / 2
    before, after = _sides(items, gutter)
    cuts = []
    for at in range(1, len(bands)):
        top = bands[at][0].top
        gap = (top - max(item.bottom for item in bands[at - 1])) / em
        if any(top - gap * em < y < top for y in crossing):
            cuts.append(at)
            continue
        if gap < BREAK or latest[at - 1] > earliest[at]:
            continue
        has_started = [side[0].top < top for side in (before, after)]
        goes_on = [side[-1].top >= top for side in (before, after)]
        # The first column may start higher than the second, and the second may end lower.
        if (
            len(bands[at]) == 1
            and bands[at][0].left < gutter.left
            and all(has_started)
            and _has_gap_below(bands, at, em)
        ):
            # A line with nothing beside it heads the next section.
            is_cut = True
        elif has_started == [True, False]:
            is_cut = gap > BREAK and at <= 3
        elif goes_on == [False, True]:
            is_cut = gap > WIDE_BREAK
        else:
            is_cut = gap > WIDE_BREAK or not is_drawn_by_rows or (not all(goes_on) and len(bands) - at <= 2)
        if is_cut and earliest[at] < 1 << 30 and latest[at - 1] >= 0:
            cuts.append(at)
    return cuts


def _flat(bands: list[Band]) -> list[Item]:
    return [item for band in bands for item in band]


def _in_row_order(band: Band) -> Band:
    """Figures that stand side by side are read from the left, also where one starts a little higher."""
    if len(band) < 2 or _lines(band) or band[-1].top > min(item.bottom for item in band):
        return band
    return sorted(band, key=lambda item: item.left)


def _as_columns(sections: list[Columns]) -> Columns:
    """Sections do not nest. What lies above and below the columns inside a column joins the first and the last."""
    widest = max(range(len(sections)), key=lambda at: (len(sections[at]) > 1) * sum(map(len, sections[at])))
    total = sum(len(column) for section in sections for column in section)
    if sum(map(len, sections[widest])) < total / 2:
        return [[item for section in sections for column in section for item in [*column, _BREAK]]]
    columns = [list(column) for column in sections[widest]]
    columns[0][:0] = [item for section in sections[:widest] for column in section for item in [*column, _BREAK]]
    columns[-1] += [item for section in sections[widest + 1 :] for column in section for item in [_BREAK, *column]]
    return columns


# Separates the passages of one column. The lines of a passage are read row by row.
_BREAK = Item(0, 0, 0, 0, Figure((0, 0, 0, 0), None), -1)


def _divide(items: list[Item], em: float, rules: list[Box], depth: int) -> list[Columns]:
    if not items:
        return []
    bands = _bands(items)
    is_side_by_side = any(one.right < two.left or two.right < one.left for one, two in pairwise(_flat(bands)))
    for gutter in _gutters(bands, em)[:MAX_TRIED_GUTTERS] if is_side_by_side and depth < MAX_DEPTH else []:
        inside = bands[gutter.start : gutter.end]
        if not all(_sides(_flat(inside), gutter)):
            continue
        edges = [0, *_cuts(inside, gutter, em, rules), len(inside)]
        found = [(start, end) for start, end in pairwise(edges) if _parts_columns(_flat(inside[start:end]), gutter, em)]
        if not found:
            continue
        sections, done = [], 0
        for start, end in found:
            sections += _divide(_flat(bands[done : gutter.start + start]), em, rules, depth + 1)
            sides = _sides(_flat(inside[start:end]), gutter)
            sections.append([column for side in sides for column in _as_columns(_divide(side, em, rules, depth + 1))])
            done = gutter.start + end
        return sections + _divide(_flat(bands[done:]), em, rules, depth + 1)
    return [[_flat([_in_row_order(band) for band in bands])]]


def _passages(column: list[Item]) -> list[list[Line] | Table | Figure]:
    passages: list[list[Line] | Table | Figure] = []
    lines: list[Line] = []
    waiting: list[Table | Figure] = []
    bottom = float("-inf")
    for item in [*column, _BREAK]:
        is_line = isinstance(item.content, Line)
        # A picture that stands in a row of text, such as an icon, waits for the end of that row.
        if item is _BREAK or (waiting and is_line and (item.top >= bottom or not lines)):
            passages += [*([lines] if lines else []), *waiting]
            lines, waiting, bottom = [], [], float("-inf")
        if isinstance(item.content, Line):
            lines.append(item.content)
            bottom = max(bottom, item.bottom)
        elif item is not _BREAK:
            waiting.append(item.content)
    return passages


def reading_order(
    contents: list[Content], rules: list[Box], em: float, is_right_to_left: bool
) -> list[list[list[list[Line] | Table | Figure]]]:
    """Takes lines in drawing order. Returns sections of columns of passages: tables, figures and stacks of lines."""
    items = [_item(content, order, is_right_to_left) for order, content in enumerate(contents)]
    mirrored = [(-x1, y0, -x0, y1) for x0, y0, x1, y1 in rules]
    sections: list[Columns] = []
    for section in _divide(items, em, mirrored if is_right_to_left else rules, 0):
        if len(section) == 1 and sections and len(sections[-1]) == 1:
            sections[-1][0] += section[0]
        else:
            sections.append(section)
    return [[_passages(column) for column in section] for section in sections]
