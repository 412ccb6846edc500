"""Tells tables from other text in columns: prose, lists, contents pages and the labels of charts."""

import re
from itertools import pairwise
from statistics import median

from phrases import Phrase
from table_grid import Grid

MARKER = re.compile(r"\(?(?:\d{1,3}|[a-zA-Z]|[ivxIVX]+)[.)]|\[\w+\]|[^\w]|o|")
PAGE_NUMBER = re.compile(r"\d{1,4}|[ivxlc]+|[A-Z\d]{1,2}-\d+")
SECTION_NUMBER = re.compile(r"(?:\w+ )?[\dA-Z][\d.]*|[IVX]+\.?")
# A column whose lines are longer than this is prose.
PROSE_WORDS = 5


def _columns(grid: Grid) -> list[list[Phrase]]:
    phrases = [phrase for row in grid.rows for line in row for phrase in line]
    columns = [[phrase for phrase in phrases if phrase.first == at] for at in range(len(grid.column_edges) - 1)]
    return [column for column in columns[:: -1 if grid.is_right_to_left else 1] if column]


def _is_prose(column: list[Phrase]) -> bool:
    return median(max(len(phrase.words), len(phrase.text) / 8) for phrase in column) >= PROSE_WORDS


def _holds_figures(column: list[Phrase]) -> bool:
    return sum(phrase.is_value for phrase in column) > 0.6 * len(column)


def _is_contents(columns: list[list[Phrase]]) -> bool:
    *titles, last = columns
    last = last[1:] if last[0].text.lower() in ("page", "seite", "página", "pagina") else last
    if len(columns) > 3 or len(last) < 3 or not all(PAGE_NUMBER.fullmatch(phrase.text) for phrase in last):
        return False
    numbers = [int(phrase.text) for phrase in last if phrase.text.isdecimal()]
    is_rising = sum(later < earlier for earlier, later in pairwise(numbers)) <= len(numbers) // 12
    is_numbered = (
        len(titles) == 1 or sum(bool(SECTION_NUMBER.fullmatch(p.text)) for p in titles[0]) > len(titles[0]) / 3
    )
    return is_rising and is_numbered and not _holds_figures(titles[-1])


def _count_full_rows(grid: Grid) -> int:
    return sum(len({phrase.first for line in row for phrase in line}) > 1 for row in grid.rows)


def _density(grid: Grid) -> float:
    filled = sum(len({at for line in row for p in line for at in range(p.first, p.last + 1)}) for row in grid.rows)
    return filled / len(grid.rows) / (len(grid.column_edges) - 1)


def _has_curves(grid: Grid) -> bool:
    """Ticks and rounded corners are curves too, but they are few, or they are in the cells of a real table."""
    return len(grid.drawing.curves) > 8


def is_ruled_table(grid: Grid) -> bool:
    """For a grid of rules that the layout model does not call a table."""
    return _count_full_rows(grid) > max(1, len(grid.rows) / 2) and _density(grid) > (0.8 if _has_curves(grid) else 0.5)


def is_plausible_table(grid: Grid) -> bool:
    """For an area that the layout model calls a table."""
    columns = _columns(grid)
    if len(columns) < 2 or _is_contents(columns) or not _count_full_rows(grid):
        return False
    is_ruled = sum(map(bool, grid.row_rules)) > 1
    is_list = len(columns) == 2 and all(MARKER.fullmatch(phrase.text) for phrase in columns[0])
    return not is_list and (is_ruled or (len(grid.rows) > 1 and not all(map(_is_prose, columns))))


def is_aligned_table(grid: Grid) -> bool:
    """For text that only lines up, which is the weakest evidence."""
    if not is_plausible_table(grid) or _has_curves(grid) or _density(grid) < 0.55:
        return False
    columns, full = _columns(grid), _count_full_rows(grid)
    if full < max(3, 0.6 * len(grid.rows)) or sum(map(_is_prose, columns)) > 1:
        return False
    has_figures = any(_holds_figures(column) and len(column) > len(grid.rows) / 2 for column in columns[1:])
    is_ruled = bool(grid.header_rows and grid.row_rules[grid.header_rows])
    # The line numbers of a transcript stand beside prose.
    if len(columns) == 2 and _is_prose(columns[1]):
        return is_ruled
    return has_figures or is_ruled or (len(columns) > 2 and _density(grid) > 0.85 and not any(map(_is_prose, columns)))
