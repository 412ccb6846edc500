"""Divides a page into sections and columns, at the gutters that run between its text."""

from itertools import pairwise

from column_signs import parts_columns, section_cuts
from glyphs import Box
from gutters import Band, Content, Item, bands_of, find_gutters, item_of, items_of, lines_of, sides_of
from model import Figure, Table
from text_lines import Line

Columns = list[list[Item]]
# A stack of lines, which is read row by row, a table or a figure.
Passage = list[Line] | Table | Figure

# A page with more candidates is a table or a map, and only its tallest gutters are tried.
MAX_TRIED_GUTTERS = 40
MAX_DEPTH = 12
# Separates the passages of one column.
_BREAK = Item(0, 0, 0, 0, Figure((0, 0, 0, 0), None), -1)


def _in_row_order(band: Band) -> Band:
    """Figures that stand side by side are read from the left, also where one starts a little higher."""
    if len(band) < 2 or lines_of(band) or band[-1].top > min(item.bottom for item in band):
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


def _divide(items: list[Item], em: float, rules: list[Box], depth: int) -> list[Columns]:
    if not items:
        return []
    bands = bands_of(items)
    is_side_by_side = any(one.right < two.left or two.right < one.left for one, two in pairwise(items_of(bands)))
    for gutter in find_gutters(bands, em)[:MAX_TRIED_GUTTERS] if is_side_by_side and depth < MAX_DEPTH else []:
        inside = bands[gutter.start : gutter.end]
        if not all(sides_of(items_of(inside), gutter)):
            continue
        edges = [0, *section_cuts(inside, gutter, em, rules), len(inside)]
        found = [
            (start, end) for start, end in pairwise(edges) if parts_columns(items_of(inside[start:end]), gutter, em)
        ]
        if not found:
            continue
        sections, done = [], 0
        for start, end in found:
            sections += _divide(items_of(bands[done : gutter.start + start]), em, rules, depth + 1)
            sides = sides_of(items_of(inside[start:end]), gutter)
            sections.append([column for side in sides for column in _as_columns(_divide(side, em, rules, depth + 1))])
            done = gutter.start + end
        return sections + _divide(items_of(bands[done:]), em, rules, depth + 1)
    return [[items_of([_in_row_order(band) for band in bands])]]


def _passages(column: list[Item]) -> list[Passage]:
    passages: list[Passage] = []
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
) -> list[list[list[Passage]]]:
    """Takes lines in drawing order. Returns sections of columns of passages."""
    items = [item_of(content, order, is_right_to_left) for order, content in enumerate(contents)]
    mirrored = [(-x1, y0, -x0, y1) for x0, y0, x1, y1 in rules]
    sections: list[Columns] = []
    for section in _divide(items, em, mirrored if is_right_to_left else rules, 0):
        if len(section) == 1 and sections and len(sections[-1]) == 1:
            sections[-1][0] += section[0]
        else:
            sections.append(section)
    return [[_passages(column) for column in section] for section in sections]
