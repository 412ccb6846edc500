"""Types the columns of printed tables. Print adds footnote marks and signs that a data file does not have."""

import re
from typing import NamedTuple

from column_types import Ambiguity, Column, Conventions, Evidence
from dates_in_text import read_date
from joined_tables import JoinedTable, text_of
from model import Cell
from numbers_in_text import Typed, read_number
from phrases import PLACEHOLDER
from printed_times import read_printed_time, time_columns
from raised_text import spell
from text_lines import raw_text

NOTE_MARK = re.compile(r"(?P<before>[*†‡]* ?)(?P<core>.*?)(?P<after> ?[*†‡§]*)", re.DOTALL)
# Banks write credit and debit after the amount, in German as Haben and Soll.
SIDE = re.compile(r"(?<=[\d€]) ?(?:(?P<credit>C[Rr]\.?|H|\+)|D[Rr]\.?|DB|S)$")
DASH_AS_MINUS = re.compile(r"^(\D{0,4}?)[-−–‒‐] ?(?=\D{0,4}\d)")
# In running text, only these spellings are sure to be amounts and dates. 3.1 may be a section.
SURE_NUMBER = re.compile(r"\d+[.,]\d{1,2}(?= ?[%€])|(?<=[$£€])\d+[.,]\d\d\b|\b\d{1,3}(?:[.,]\d{3})+[.,]\d\d\b")
SURE_DATE = re.compile(r"\b\d\d?/\d\d?/\d{4}\b")
ONE_GROUP = re.compile(r"\D*\d{1,3}([.,])\d{3}\D*")
DAY_AND_MONTH = re.compile(r"(?:0[1-9]|[12]\d|3[01])\.(?:0[1-9]|1[0-2])")
DATE_HEADING = re.compile(r"\b(?:dat[ae]|datum|fecha|valuta|day|jour|tag)\b", re.IGNORECASE)

# By row and column.
Values = dict[tuple[int, int], Typed]


class Printed(NamedTuple):
    core: str
    before: str = ""
    after: str = ""
    # 1 for a credit and -1 for a debit.
    side: int = 0


def _printed(cell: Cell) -> Printed:
    runs = [run for paragraph in cell.paragraphs for run in paragraph.runs]
    text = text_of(cell)
    if len(cell.paragraphs) != 1 or any(run.is_struck for run in runs):
        return Printed(text)
    if PLACEHOLDER.fullmatch(text) or (cell.column_span > 1 and not re.search(r"\d", text)):
        return Printed("")
    before = after = ""
    if len(runs) > 1 and runs[0].script > 0:
        before, runs = spell(runs[0].text, 1), runs[1:]
    # 10³ is a power, and not 10 with a footnote.
    if len(runs) > 1 and runs[-1].script > 0 and raw_text(runs[:-1]).strip() != "10":
        after, runs = spell(runs[-1].text, 1), runs[:-1]
    parts = NOTE_MARK.fullmatch(raw_text(runs))
    if not parts or any(run.script and run.text.strip() for run in runs):
        return Printed(text)
    core = re.sub(r"\s+", " ", parts["core"])
    core = core if core.startswith("-") and core[1:2] != " " else DASH_AS_MINUS.sub(r"\1−", core)
    core, after, side = re.sub(r"(?<=\() | (?=\))", "", core), parts["after"] + after, 0
    # Legal texts end the last cell of a row with a full stop.
    if re.fullmatch(r"\$[\d,]+\.", core):
        core, after = core[:-1], f".{after}"
    if mark := SIDE.search(core):
        core, after, side = core[: mark.start()], mark[0] + after, 1 if mark["credit"] else -1
    return Printed(core, before + parts["before"], after, side)


def _with_sides(cells: list[Printed]) -> list[Printed]:
    """Gives each amount its sign. Where only credits are marked, as for a credit card, they are negative."""
    marked = [cell for cell in cells if cell.side]
    if not all(re.search(r"[.,]\d\d\b", cell.core) for cell in marked):
        # These are sizes or ages, such as 42 S and 65+.
        return [Printed(cell.core + cell.after) if cell.side else cell for cell in cells]
    has_unmarked = any(not cell.side and re.fullmatch(r"[^-−(]*[1-9][^-−)]*", cell.core) for cell in cells)
    has_debits = any(cell.side < 0 or re.search("[-−(]", cell.core) for cell in cells)
    if has_unmarked and not has_debits:
        return [cell._replace(side=-1) if cell.side and "C" in cell.after else cell for cell in cells]
    return cells


def _as_printed(value: float, number_format: str, cell: Printed) -> Typed:
    if not cell.before and not cell.after:
        return Typed(value, number_format)
    locale, _, rest = number_format.rpartition("]") if number_format.startswith("[$") else ("", "", number_format)
    before, after = (f'"{text.replace(chr(34), "")}"' if text else "" for text in (cell.before, cell.after))
    sections = [before + section + after for section in rest.split(";")]
    if cell.side < 0 and value > 0:
        value, sections = -value, [rest.split(";")[0], sections[0]]
    return Typed(value, (f"{locale}]" if locale else "") + ";".join(sections))


def _mark_by_decimals(column: Column) -> str | None:
    """A printed column has the same decimals throughout, so beside 859 the comma in 18,870 parts thousands."""
    numbers = [text for text in column.texts[1:] if read_number(text, ".") or read_number(text, ",")]
    groups = {match[1] for text in numbers if (match := ONE_GROUP.fullmatch(text))}
    whole = [re.sub(r"\D", "", text) for text in numbers if not re.search(r"[.,]\d", text)]
    if len(groups) != 1 or not any(digits.strip("0") for digits in whole) or max(map(len, whole)) > 3:
        return None
    return "." if groups == {","} else ","


def _holds_days(column: Column, others: list[Column]) -> bool:
    """10.03 is a day below a heading that says so, or beside amounts with a decimal comma."""
    heading, *texts = column.texts
    is_likely = DATE_HEADING.search(heading) or any(other.numbers.proven == {","} for other in others)
    return bool(is_likely) and all(DAY_AND_MONTH.fullmatch(text) for text in texts if re.search(r"\d", text))


class _TypedTable:
    def __init__(self, table: JoinedTable, conventions: Conventions) -> None:
        self.start = table.header_rows
        self.cells = [[Printed("")] * (len(table.rows) - self.start) for _ in range(table.column_count)]
        for y, row in enumerate(table.rows[self.start :]):
            for cell in row:
                self.cells[cell.column][y] = _printed(cell)
        self.cells = [_with_sides(column) for column in self.cells]
        # A year is a heading here, and no value.
        headings = [name if re.search(r"[^\W\d]", name) else "" for name in table.headings()]
        rows = [headings, *([cell.core for cell in row] for row in zip(*self.cells, strict=True))]
        columns = {x: Column(rows, x, 0, conventions) for x in range(table.column_count)}
        self.times = time_columns(headings, [[cell.core for cell in column] for column in self.cells])
        self.times -= {x for x in self.times if DATE_HEADING.search(headings[x])}
        typed = {x: column for x, column in columns.items() if column.is_typed and x not in self.times}
        self.columns = {x: column for x, column in typed.items() if not _holds_days(column, list(typed.values()))}
        for x, name in enumerate(table.headings()):
            columns[x].name = f"“{name[:40]}”" if name else columns[x].name
        self.marks = {mark for column in self.columns.values() for mark in column.numbers.proven}
        self.orders = {order for column in self.columns.values() for order in column.dates.proven}
        self.likely_marks = {mark for column in self.columns.values() if (mark := _mark_by_decimals(column))}


def type_tables(
    tables: list[JoinedTable], prose: str, conventions: Conventions
) -> tuple[list[Values], list[Ambiguity]]:
    """A column's own cells decide how it is read, then the locale, its table, the other tables and the prose."""
    typed = [_TypedTable(table, conventions) for table in tables]
    numbers, dates = Evidence(), Evidence()
    for text in set(SURE_NUMBER.findall(prose)):
        numbers.add(text, read_number, ".", ",")
    for text in set(SURE_DATE.findall(prose)):
        dates.add(text, read_date, "dmy", "mdy")
    marks = {mark for table in typed for mark in table.marks} or numbers.proven
    likely_marks = {mark for table in typed for mark in table.likely_marks}
    orders = {order for table in typed for order in table.orders} or dates.proven
    values: list[Values] = []
    ambiguous: list[Ambiguity] = []
    for table in typed:
        values.append({})
        for x in table.times:
            for y, cell in enumerate(table.cells[x]):
                if time := read_printed_time(cell.core):
                    values[-1][table.start + y, x] = _as_printed(time.value, time.number_format, cell)
        near_marks = next((each for each in (table.marks, marks, table.likely_marks) if len(each) == 1), likely_marks)
        for x, column in table.columns.items():
            cells = column.settle(conventions, near_marks, table.orders or orders, None)
            if isinstance(cells, dict):
                ambiguous.append(cells)
                continue
            for y, cell in enumerate(table.cells[x]):
                if number_format := cells.formats[y + 1]:
                    values[-1][table.start + y, x] = _as_printed(cells.values[y + 1], number_format, cell)
    return values, ambiguous
