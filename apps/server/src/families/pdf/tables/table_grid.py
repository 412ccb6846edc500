"""Lays the text of an area out as rows and columns."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from bidi_order import is_right_to_left
from drawing_order import tied_lines
from drawn_rules import Drawing, Rule, between, covered
from glyphs import Box
from heading_spans import widen_headings
from phrases import TextRow, size_of
from table_columns import find_columns, place_in_columns
from table_header import count_header_lines, split_header
from table_rows import Row, RowFinder


@dataclass
class Grid:
    rows: list[Row]
    # From left to right and from top to bottom, with both outer edges.
    column_edges: list[float]
    row_edges: list[float]
    # The rules at each row edge.
    row_rules: list[list[Rule]]
    drawing: Drawing
    header_rows: int
    is_right_to_left: bool


def _level(row: TextRow) -> float:
    return median(phrase.baseline - 0.3 * phrase.size for phrase in row)


def _is_underline(rule: Rule, row: TextRow) -> bool:
    words = [word for phrase in row for word in phrase.words if rule.at < word.baseline + 0.25 * word.size]
    starts = any(abs(word.left - rule.start) < 1 for word in words)
    return (
        starts
        and any(-1 < rule.end - word.right < 0.35 * word.size for word in words)
        and not any(
            rule.start < one.right and other.left < rule.end and one.last != other.first for one, other in pairwise(row)
        )
    )


def _rules_between(above: TextRow, below: TextRow, drawing: Drawing, edges: list[float]) -> list[Rule]:
    rules = [rule for rule in between(drawing.across, _level(above), _level(below)) if not _is_underline(rule, above)]
    # The edge of highlighted text is narrower than its column.
    return [
        rule
        for rule in rules
        if any(rule.share_of(*column) > (0.5 if rule.is_drawn else 0.9) for column in pairwise(edges))
    ]


def _split_body(body: list[TextRow], ruled: list[float], finder: RowFinder, has_cell_borders: bool) -> list[Row]:
    bands = [[body[0]]]
    for row, share in zip(body[1:], ruled, strict=True):
        bands += [[]] if share else []
        bands[-1].append(row)
    wide = sum(share > 0.6 for share in ruled)
    is_row_ruled = wide > 0 and (max(map(len, bands)) < 0.6 * len(body) or (has_cell_borders and wide > 1))
    if is_row_ruled:
        return [row for band in bands for row in finder.split_ruled(band, has_cell_borders)]
    return [row for band in bands for row in finder.split(band)]


def lay_out(lines: list[TextRow], drawing: Drawing, box: Box) -> Grid | None:
    """Returns None for text that has no columns."""
    left, top, right, bottom = box
    edges = find_columns(lines, drawing.down, left, right)
    if len(edges) < 3:
        return None
    place_in_columns(lines, edges)
    is_reversed = is_right_to_left("".join(phrase.text for line in lines for phrase in line))
    label_column = len(edges) - 2 if is_reversed else 0
    rules = [_rules_between(above, below, drawing, edges) for above, below in pairwise(lines)]
    ruled = [covered(each, left, right) for each in rules]
    tied = tied_lines(lines)
    count = count_header_lines(lines, ruled, label_column, tied) if len(lines) > 1 else 0
    count = count if count < len(lines) else 0
    header, body = lines[:count], lines[count:]
    widen_headings(header, body, edges, drawing)
    walls = sum(covered(between(drawing.down, x - 2, x + 2), top, bottom) > 0.5 for x in edges[1:-1])
    rows = split_header(header, ruled) if header else []
    header_rows = len(rows)
    rows += _split_body(body, ruled[count:], RowFinder(body, edges, label_column, tied), walls > (len(edges) - 2) / 2)

    size = size_of(lines)
    row_edges, row_rules, at = [top], [between(drawing.across, top - 2, min(_level(lines[0]), top + size))], -1
    for above, below in pairwise(rows):
        at += len(above)
        longest = max(rules[at], key=lambda rule: (rule.is_drawn, rule.end - rule.start), default=None)
        row_edges.append(longest.at if longest else (_level(above[-1]) + _level(below[0])) / 2)
        row_rules.append(rules[at])
    row_rules.append(between(drawing.across, max(_level(lines[-1]), bottom - size), bottom + 2))
    return Grid(rows, edges, [*row_edges, bottom], row_rules, drawing, header_rows, is_reversed)
