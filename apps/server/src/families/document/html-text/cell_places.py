"""Finds the column in which a browser puts each cell of a table."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from dom import Element, name_of, parse_int

MAX_COLUMN_SPAN = 1000


@dataclass
class Cell:
    element: Element
    column: int
    columns: int
    rows: int


def place_cells(rows: list[Element], is_hidden: Callable[[Element], bool]) -> list[list[Cell]]:
    # For each column, the first row that no cell above covers.
    free_from: dict[int, int] = {}
    left_in_group = Counter(row.getparent() for row in rows)
    placed = []
    for index, row in enumerate(rows):
        cells, column, left = [], 0, left_in_group[row.getparent()]
        left_in_group[row.getparent()] -= 1
        for element in (one for one in row if name_of(one) in ("td", "th") and not is_hidden(one)):
            while free_from.get(column, 0) > index:
                column += 1
            wanted = min(max(parse_int(element.get("colspan"), 1), 1), MAX_COLUMN_SPAN)
            columns = next((span for span in range(1, wanted) if free_from.get(column + span, 0) > index), wanted)
            height = min(max(parse_int(element.get("rowspan"), 1) or left, 1), left)
            cells.append(Cell(element, column, columns, height))
            free_from |= dict.fromkeys(range(column, column + columns), index + height)
            column += columns
        placed.append(cells)
    # A column in which no cell starts has no width.
    starts = sorted({cell.column for cells in placed for cell in cells})
    for cell in (cell for cells in placed for cell in cells):
        first, end = bisect_left(starts, cell.column), bisect_left(starts, cell.column + cell.columns)
        cell.column, cell.columns = first, end - first
    return placed
