"""Tells tables from other text in columns: prose, lists, addresses, contents pages and the labels of charts."""

import re
from itertools import pairwise
from statistics import median

from drawn_rules import between, covered
from phrases import Phrase, TextRow
from table_grid import Grid

MARKER = re.compile(r"\(?(?:\d{1,3}|[a-zA-Z]|[ivxIVX]+)[.)]|\[\w+\]|[^\w]|o|")
PAGE_NUMBER = re.compile(r"\d{1,4}|[ivxlc]+|[A-Z\d]{1,2}-\d+")
SECTION_NUMBER = re.compile(r"(?:\w+ )?[\dA-Z][\d.]*|[IVX]+\.?")
AMOUNT = re.compile(r"\d[.,]\d\d(?![\d.,/])")
TYPEWRITER = re.compile("courier|mono|consol", re.IGNORECASE)
# Before the town, after the town, and as in Britain and Canada.
POSTCODE = re.compile(
    r"^(?:[A-Z]{1,2}-)?\d{4,5} (?:[A-Z]{2} )?[A-ZÀ-Ý][^\d]+$|^\D+[^\W\d],? (?:- )?\d{4,6}(?:-\d{4})?\b\D*$"
    r"|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z][A-Z\d]\b"
)
STREET = re.compile(r"^\d{1,5}[\w/-]*,? [^\W\d]|[^\W\d]\.?,? \d{1,3}(?:[a-z]|-\d+)?(?:,|$)|\bBox \d")
YEAR = re.compile(r"\b(?:19|20)\d\d\b")
MAX_ADDRESS_LINES = 10
# A column whose lines are longer than this is prose.
PROSE_WORDS = 5


def _columns(grid: Grid) -> list[list[Phrase]]:
    phrases = [phrase for row in grid.rows for line in row for phrase in line]
    columns = [[phrase for phrase in phrases if phrase.first == at] for at in range(len(grid.column_edges) - 1)]
    return [column for column in columns[:: -1 if grid.is_right_to_left else 1] if column]


def _is_prose(column: list[Phrase]) -> bool:
    return median(max(len(phrase.words), len(phrase.text) / 8) for phrase in column) >= PROSE_WORDS


def _holds_figures(column: list[Phrase]) -> bool:
    has_digits = any(phrase.is_figure for phrase in column) or len(column) > 9
    return has_digits and sum(phrase.is_value for phrase in column) > 0.6 * len(column)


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


def is_record(line: TextRow) -> bool:
    """A line of a ledger is a row even if it stands alone, as the last one of a statement may."""
    return len(line) > 2 and bool(AMOUNT.search(line[-1].text)) and line[-1].is_figure


def _count_full_rows(grid: Grid) -> int:
    return sum(len({phrase.first for line in row for phrase in line}) > 1 for row in grid.rows)


def _density(grid: Grid) -> float:
    filled = sum(len({at for line in row for p in line for at in range(p.first, p.last + 1)}) for row in grid.rows)
    return filled / len(grid.rows) / (len(grid.column_edges) - 1)


def _has_curves(grid: Grid) -> bool:
    """Ticks and rounded corners are curves too, but they are few, or they are in the cells of a real table."""
    return len(grid.drawing.curves) > 8


def _has_cell_borders(grid: Grid) -> bool:
    """The boxes of a diagram touch each other too, but they do not fill a rectangle."""
    top, *_, bottom = grid.row_edges
    walls = [covered(between(grid.drawing.down, x - 3, x + 3), top, bottom) for x in grid.column_edges[1:-1]]
    return max(walls) > 0.6 and any(
        covered(rules, grid.column_edges[0], grid.column_edges[-1]) > 0.9 for rules in grid.row_rules
    )


def _is_address(column: list[Phrase]) -> bool:
    """It has a street and then a postcode, each once. A list of addresses has them in columns of their own."""
    texts = [phrase.text for phrase in column]
    towns = [at for at, text in enumerate(texts) if at and POSTCODE.search(text) and not YEAR.search(text)]
    streets = [at for at, text in enumerate(texts) if STREET.search(text) and at not in towns]
    is_short = 2 < len(texts) <= MAX_ADDRESS_LINES and max(len(towns), len(streets)) <= len(texts) / 2
    return is_short and any(0 < town - street <= 3 for town in towns for street in streets)


def _is_address_block(grid: Grid, columns: list[list[Phrase]]) -> bool:
    """One address to the right of labels is a value in a form."""
    addresses = list(map(_is_address, columns))
    has_amounts = any(phrase.is_figure and AMOUNT.search(phrase.text) for column in columns for phrase in column)
    is_ruled = sum(map(bool, grid.row_rules[1:-1])) > 2 or _has_cell_borders(grid)
    return (addresses[0] or sum(addresses) > 1) and not has_amounts and not is_ruled


def is_ruled_table(grid: Grid, *, is_picture: bool) -> bool:
    """For a grid of rules that the layout model does not call a table."""
    lines = [len(row) for row in grid.rows]
    is_page_layout = max(lines) > max(12, 0.6 * sum(lines))
    is_filled = _density(grid) > (0.8 if is_picture or _has_curves(grid) else 0.5)
    is_regular = _count_full_rows(grid) > max(1, len(grid.rows) / 2) and _has_cell_borders(grid)
    return is_regular and is_filled and not is_page_layout


def _is_code(columns: list[list[Phrase]]) -> bool:
    runs = (run for column in columns for phrase in column for run in phrase.words[0].line.runs if run.text.strip())
    return len(columns) == 2 and not _holds_figures(columns[1]) and all(TYPEWRITER.search(run.font) for run in runs)


def is_plausible_table(grid: Grid) -> bool:
    """For an area that the layout model calls a table."""
    columns = _columns(grid)
    if len(columns) < 2 or _is_contents(columns) or _is_code(columns) or not _count_full_rows(grid):
        return False
    if _is_address_block(grid, columns):
        return False
    has_figures = any(map(_holds_figures, columns[1:]))
    # A flow chart or a graph has slanting lines, and leaves most of a grid empty.
    is_drawing = _density(grid) < (0.6 if len(grid.drawing.curves) > 2 else 0.45) and not _has_cell_borders(grid)
    if (is_drawing and not has_figures) or _count_full_rows(grid) < min(2, len(grid.rows) - 1):
        return False
    is_ruled = sum(map(bool, grid.row_rules)) > 1
    is_list = len(columns) == 2 and all(MARKER.fullmatch(phrase.text) for phrase in columns[0])
    if is_ruled or is_list:
        return not is_list
    if has_figures or len(grid.rows) == 1:
        return len(grid.rows) > 1
    # The lines of a transcript are numbered.
    is_numbered = all(phrase.text.isdecimal() for phrase in columns[0])
    return len(grid.rows) + len(columns) > 4 and not is_numbered and not all(map(_is_prose, columns))


def is_aligned_table(grid: Grid) -> bool:
    """For text that only lines up, which is the weakest evidence."""
    if not is_plausible_table(grid) or _has_curves(grid) or _density(grid) < 0.55:
        return False
    columns, full = _columns(grid), _count_full_rows(grid)
    is_one_record = len(columns) > 2 and grid.header_rows == 1 and any(map(is_record, grid.rows[-1]))
    if full < max(2 if is_one_record else 3, 0.6 * len(grid.rows)) or sum(map(_is_prose, columns)) > 1:
        return False
    has_figures = (
        any(_holds_figures(column) and len(column) > len(grid.rows) / 2 for column in columns[1:]) or is_one_record
    )
    is_ruled = bool(grid.header_rows and grid.row_rules[grid.header_rows])
    # The line numbers of a transcript stand beside prose.
    if len(columns) == 2 and _is_prose(columns[1]):
        return is_ruled
    return has_figures or is_ruled or (len(columns) > 2 and _density(grid) > 0.85 and not any(map(_is_prose, columns)))
