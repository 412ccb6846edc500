"""Finds the titles, tables and notes on a sheet, as a person sees them, in linear time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

FIGURE = re.compile(r"(?=.{1,40}$)(?:[A-Z]{3} ?)?[^\w]*\d[\d\W]*(?:[eE][-+]?\d+|[A-Z]{3}|[^\W\d]{1,2})?\W*")
# Years and dates often head a column, so they do not count as figures in a head.
PERIOD = re.compile(r"(?:19|20)\d\d(?:[-/–]\d{2,4}|\*|[A-Z])?|\d{1,4}([-/.])\d\d?\1\d{2,4}")
NO_VALUE = re.compile(r"\W*|#?n/?a|n\.a\.", re.I)
MAX_HEAD_ROWS = 4
# A longer text that is alone in its row is a note, and no row of the table.
MAX_LABEL_LENGTH = 60

Place = tuple[int, int]


class Row(NamedTuple):
    number: int
    # Only those with content, by their column.
    cells: dict[int, str]


@dataclass
class Sheet:
    """Rows and columns are counted without the hidden ones."""

    name: str
    rows: list[Row]
    # The last place of each merged cell, by its first.
    merges: dict[Place, Place] = field(default_factory=dict)
    bold: set[Place] = field(default_factory=set)
    # The Markdown of the cells that have more than plain text, such as a link.
    marked: dict[Place, str] = field(default_factory=dict)

    def is_bold(self, row: Row) -> bool:
        return all((row.number, column) in self.bold for column in row.cells)

    def end_of(self, row: Row, column: int) -> Place:
        return self.merges.get((row.number, column), (row.number, column))


@dataclass
class Table:
    rows: list[Row] = field(default_factory=list)
    columns: set[int] = field(default_factory=set)
    figure_columns: set[int] = field(default_factory=set)

    def extend(self, rows: list[Row]) -> None:
        self.rows += rows
        for row in rows:
            self.columns.update(row.cells)
            unknown = row.cells.keys() - self.figure_columns
            self.figure_columns.update(column for column in unknown if FIGURE.fullmatch(row.cells[column]))


def has_figures(row: Row) -> bool:
    return any(FIGURE.fullmatch(text) and not PERIOD.fullmatch(text) for text in row.cells.values())


def label_columns(row: Row) -> set[int]:
    return {column for column, text in row.cells.items() if not (FIGURE.fullmatch(text) or NO_VALUE.fullmatch(text))}


def bands_of(rows: list[Row]) -> Iterator[list[Row]]:
    """The groups of rows between empty rows."""
    start = 0
    for index in range(1, len(rows) + 1):
        if index == len(rows) or rows[index].number > rows[index - 1].number + 1:
            yield rows[start:index]
            start = index


def runs_of(columns: list[int]) -> list[list[int]]:
    """The groups of columns between empty columns."""
    return [[column for _, column in run] for _, run in groupby(enumerate(columns), lambda pair: pair[1] - pair[0])]


def side_by_side(band: list[Row]) -> list[list[Row]]:
    """An empty column is often only spacing. It parts two tables if they end in different rows, or repeat a head."""
    used = sorted({column for row in band for column in row.cells})
    if used[-1] - used[0] < len(used) or len(band) < 2:
        return [band]
    filled: dict[int, list[Row]] = {column: [] for column in used}
    for row in band:
        for column in row.cells:
            filled[column].append(row)
    groups = runs_of(used)
    sides = groups[:1]
    for group in groups[1:]:
        left, first = sides[-1], filled[group[0]]
        ends = [max(filled[column][-1].number for column in columns) for columns in (left, group)]
        has_own_labels = len(first) == ends[1] - first[0].number + 1 > 1 and group[0] in label_columns(first[-1])
        is_repeated = any(row.cells.get(left[0]) == row.cells[group[0]] for row in first[:2])
        is_apart = min(len(left), len(group)) > 1 and has_own_labels and (ends[0] != ends[1] or is_repeated)
        sides.append(group) if is_apart else left.extend(group)
    side_of = {column: index for index, side in enumerate(sides) for column in side}
    parts: list[list[Row]] = [[] for _ in sides]
    for row in band:
        for column, text in row.cells.items():
            part = parts[side_of[column]]
            if not part or part[-1].number != row.number:
                part.append(Row(row.number, {}))
            part[-1].cells[column] = text
    return parts


def parted_from_preamble(rows: list[Row], sheet: Sheet) -> list[list[Row]]:
    """An export often begins with pairs of a label and a value, with no empty row before its table."""
    start = next((index for index, row in enumerate(rows) if len(row.cells) > 2), 0)
    pairs = [row for row in rows[:start] if len(row.cells) == 2]
    if not pairs or start + 1 == len(rows) or has_figures(rows[start]) or not has_figures(rows[start + 1]):
        return [rows]
    # An upper row of the head has its texts further right, or merged over several columns.
    left = min(rows[start].cells)
    is_preamble = all(sheet.end_of(row, max(row.cells))[1] <= left + 1 and min(row.cells) == left for row in pairs)
    return [rows[:start], rows[start:]] if is_preamble else [rows]


def continues(table: Table, rows: list[Row], sheet: Sheet) -> bool:
    """Whether rows that follow an empty row belong to the table above, and do not begin one with a head of its own."""
    first, columns = rows[0], {column for row in rows for column in row.cells}
    if not table.rows or len(columns & table.columns) * 2 <= len(columns):
        return False
    if has_figures(first):
        return True
    figures_below = {column for row in rows[1:4] for column, text in row.cells.items() if FIGURE.fullmatch(text)}
    if label_columns(first) & (table.figure_columns | figures_below) or first.cells == table.rows[0].cells:
        return False
    if len(rows) == 1 or len(table.rows) == 1:
        return True
    is_set_off = sheet.is_bold(first) and not sheet.is_bold(rows[1])
    is_far = first.number - table.rows[-1].number > 2
    return not (is_set_off or (is_far and columns != table.columns) or columns - table.columns)


def is_note(row: Row, sheet: Sheet) -> bool:
    """Whether a row at the end of a table is a remark, and no record whose other cells are empty."""
    column, text = next(iter(row.cells.items()))
    is_wide = sheet.end_of(row, column)[1] > column
    return len(row.cells) == 1 and (
        is_wide or len(text) > MAX_LABEL_LENGTH or text.startswith(("*", "†")) or ": " in text
    )


def is_group_label(row: Row, below: list[Row], sheet: Sheet) -> bool:
    """A text that is merged over several columns, but not over the first, is the top of the head and no title."""
    first = min(row.cells)
    covered = [column for column in below[0].cells if first <= column <= sheet.end_of(row, first)[1]]
    return len(covered) > 1 and first > min(min(one.cells) for one in below[:MAX_HEAD_ROWS])


def columns_under(row: Row, below: Row, columns: list[int], sheet: Sheet) -> dict[int, list[int]]:
    """The columns that each text in an upper row of the head stands for. People often leave such cells unmerged."""
    # A lone text in the top right corner, such as a period, is meant for the whole table.
    if row.cells.keys() == {columns[0], columns[-1]} and columns[-1] in below.cells and columns[0] not in below.cells:
        return {columns[0]: columns[:1], columns[-1]: columns[1:]}
    runs = runs_of(columns[1:])
    spans = {}
    for first in row.cells:
        last = sheet.end_of(row, first)[1]
        if last == first and first in below.cells:
            run = next((run for run in runs if first in run), [first])
            if len(runs) > 1 and len(row.cells.keys() & run) == 1:
                spans[first] = run
                continue
            while last + 1 in below.cells and last + 1 not in row.cells:
                last += 1
        spans[first] = list(range(first, last + 1))
    return spans


def blocks_of(sheet: Sheet) -> Iterator[Row | Table]:
    """A row that is yielded alone has one cell: a title or a note."""
    table = Table()
    if len({column for row in sheet.rows for column in row.cells}) == 1 and len(sheet.rows) > 2:
        lengths = [len(text) for row in sheet.rows for text in row.cells.values()]
        if sum(lengths) <= MAX_LABEL_LENGTH * len(lengths) and not sheet.merges:
            table.extend(sheet.rows)
            yield table
            return
    loose: list[Row] = []
    sides = (side for band in bands_of(sheet.rows) for side in side_by_side(band))
    for rows in (part for side in sides for part in parted_from_preamble(side, sheet)):
        start = next((index for index, row in enumerate(rows) if len(row.cells) > 1), len(rows))
        if start == len(rows):
            loose += rows
            continue
        end = len(rows)
        while is_note(rows[end - 1], sheet):
            end -= 1
        if continues(table, rows[start:end], sheet):
            table.extend(loose + rows[:end])
        else:
            while start and is_group_label(rows[start - 1], rows[start:end], sheet):
                start -= 1
            yield from [table] if table.rows else []
            yield from loose + rows[:start]
            table = Table()
            table.extend(rows[start:end])
        loose = rows[end:]
    yield from [table] if table.rows else []
    yield from loose


def head_depth(table: Table, sheet: Sheet) -> int:
    """How many rows name the columns. A table that begins with figures has none."""
    rows = table.rows
    is_set_off = len(rows) > 1 and sheet.is_bold(rows[0]) and not sheet.is_bold(rows[1])
    is_form = all(row.cells[min(row.cells)].endswith(":") for row in rows[:2])
    if is_form or (has_figures(rows[0]) and not is_set_off and len(label_columns(rows[0])) * 2 <= len(rows[0].cells)):
        return 0
    depth = 1
    while depth < min(MAX_HEAD_ROWS, len(rows) - 1) and not has_figures(rows[depth]) and len(rows[depth].cells) > 1:
        above, row = rows[depth - 1], rows[depth]
        ends = {column: sheet.end_of(above, column) for column in above.cells}
        is_divided = any(right in row.cells and right > column for column, (_, right) in ends.items())
        is_sparse = bool(row.cells.keys() - above.cells.keys()) and bool(label_columns(row) & table.figure_columns)
        if not (is_divided or (is_sparse and has_figures(rows[depth + 1]))):
            break
        depth += 1
    return depth
