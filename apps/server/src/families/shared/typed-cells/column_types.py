"""Infers a type for each column: either all its numbers and dates are typed, or all its cells stay text."""

import re
from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from sys import intern
from typing import TypedDict

from dates_in_text import read_date
from numbers_in_text import Typed, read_number
from xlsxwriter.utility import xl_col_to_name

Rows = list[list[str]]

DIGIT = re.compile("[0-9]")
# A cell that matches this and is not a number or a date indicates a column of codes: 007, A12, 555-0134.
CODE = re.compile(r"[\w./:+#-]+|[0-9 ()+./-]+|[A-Z0-9 -]+")
# Digits that a numeric cell cannot store exactly.
INEXACT = re.compile(r"0[0-9]+|-?[0-9.,]{16,}")
CODE_HEADING = re.compile(
    r"\b(zip|zipcode|post ?code|postal|plz|cep|(tele)?phone|tel|telefon[oe]?|teléfono|téléphone|mobile|fax"
    r"|sku|ean|upc|gtin|isbn|iban|ssn|pin|(bar)?code|código|version|(account|card|serial|part) (no|number))"
    r"( (no|nr|number|\d+))?\W*$"
)
PLACEHOLDERS = {"", "-", "--", "–", "—", ".", "?", "na", "n/a", "#n/a", "nan", "null", "none", "nil", "\\n", "tbd"}
# Barcodes and account numbers all have the same length, which is rare for amounts this large.
LONG_CODE_DIGITS = 12
# Countries that write these symbols before the amount use a decimal point.
POINT_CURRENCY = re.compile(r"[-(]?[$£¥₹]")
PREAMBLE_ROWS = 30


class Conventions(TypedDict, total=False):
    """A locale's conventions: the decimal mark is `.` or `,`, and the date order is dmy, mdy or ymd."""

    decimal_mark: str
    date_order: str


class Ambiguity(TypedDict):
    column: str
    example: str


@dataclass
class Cells:
    """A column's values and formats by row. A cell with no format is text."""

    values: "array[float]" = field(default_factory=lambda: array("d"))
    formats: list[str | None] = field(default_factory=list)


Reader = Callable[[str, str], Typed | None]


@dataclass
class Evidence:
    """What a column's cells indicate about the decimal mark, or about the order of dates."""

    # Each convention that was the only one to parse some cell.
    proven: set[str] = field(default_factory=set)
    # A cell that has a different value under each convention.
    ambiguous_cell: str | None = None

    def add(self, text: str, read: Reader, first: str, second: str) -> bool:
        one, other = read(text, first), read(text, second)
        if one and other:
            if not self.ambiguous_cell and one.value != other.value:
                self.ambiguous_cell = text
        elif one or other:
            self.proven.add(first if one else second)
        return bool(one or other)


class Column:
    def __init__(self, rows: Rows, index: int, heading_row: int, conventions: Conventions) -> None:
        self.texts = [row[index].strip() if index < len(row) else "" for row in rows]
        self.numbers, self.dates = Evidence(), Evidence()
        # In a locale that puts the year first, 26/03/04 is no evidence for the other orders.
        is_year_first = conventions.get("date_order") == "ymd"

        @lru_cache(maxsize=10_000)
        def is_value(text: str) -> bool:
            if not DIGIT.search(text):
                return False
            if text.isdigit():
                return bool(read_number(text, "."))
            return (
                self.numbers.add(text, read_number, ".", ",")
                or bool(is_year_first and read_date(text, "ymd"))
                or self.dates.add(text, read_date, "dmy", "mdy")
            )

        found = list(map(is_value, self.texts))
        has_heading = not found[heading_row]
        heading = self.texts[heading_row] if has_heading else ""
        self.name = f"“{heading[:40]}”" if heading else xl_col_to_name(index)
        body = range(heading_row + has_heading, len(found))
        values = [self.texts[y] for y in body if found[y]]
        others = [self.texts[y] for y in body if not found[y] and self.texts[y].lower() not in PLACEHOLDERS]
        self.is_typed = len(values) >= max(len(others), 1) and not contains_codes(heading, values, others)

    def settle(
        self, conventions: Conventions, marks: set[str], orders: set[str], separator: str | None
    ) -> Cells | Ambiguity:
        """`marks` and `orders` are the conventions that neighbouring columns prove."""
        numbers, dates = self.numbers, self.dates
        mark = choose_convention(
            numbers, conventions.get("decimal_mark"), marks, usual_mark(numbers.ambiguous_cell or "", separator)
        )
        order = choose_convention(dates, conventions.get("date_order"), orders)
        if order == "ymd" and dates.ambiguous_cell:
            order = None
        if example := (not mark and numbers.ambiguous_cell) or (not order and dates.ambiguous_cell):
            return Ambiguity(column=self.name, example=example)
        return self.read(mark or ".", order or "dmy")

    def read(self, mark: str, order: str) -> Cells:
        other_mark, other_order = "," if mark == "." else ".", "mdy" if order == "dmy" else "dmy"

        @lru_cache(maxsize=10_000)
        def typed(text: str) -> Typed | None:
            usual = read_number(text, mark) or read_date(text, order)
            # If a cell does not follow its column's convention, only the other convention can parse it.
            return usual or read_number(text, other_mark) or read_date(text, other_order)

        cells = Cells()
        for text in self.texts:
            cell = typed(text) if text else None
            cells.values.append(cell.value if cell else 0)
            cells.formats.append(cell and intern(cell.number_format))
        return cells


def find_heading_row(rows: Rows) -> int:
    """A report may begin with titles, or with a block of names and values, as a bank statement does."""
    filled = [sum(map(bool, row)) for row in rows[:PREAMBLE_ROWS]]
    full = [y for y, count in enumerate(filled) if count >= min(max(filled), 2)]
    after_a_gap = (y for y in full if y and filled[y - 1] < filled[y] / 2 and filled[y] == max(filled))
    return next((y for y in after_a_gap if not DIGIT.search("".join(rows[y]))), full[0])


def is_code_heading(heading: str) -> bool:
    return bool(CODE_HEADING.search(re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", heading).lower()))


def contains_codes(heading: str, values: list[str], others: list[str]) -> bool:
    if any(map(INEXACT.fullmatch, others)):
        return True
    # One typing error in a long column of values does not make it a column of codes.
    if sum(bool(DIGIT.search(text) and CODE.fullmatch(text)) for text in others) > len(values) / 20:
        return True
    if is_code_heading(heading) and all(re.fullmatch(r"\+?[0-9 .]+", text) for text in values):
        return True
    is_long = len(values[0]) >= LONG_CODE_DIGITS and all(len(text) == len(values[0]) for text in values)
    return (is_long and all(map(str.isdigit, values))) or any(re.fullmatch(r"\+[0-9 ]{7,}", text) for text in values)


def choose_convention(own: Evidence, locale: str | None, neighbours: set[str], usual: str | None = None) -> str | None:
    """The column's own cells decide first, then the locale, then the other columns. Returns None if none decides."""
    if len(own.proven) == 1:
        return min(own.proven)
    if locale or len(neighbours) > 1:
        return locale
    return min(neighbours, default=usual)


def usual_mark(ambiguous_cell: str, separator: str | None) -> str | None:
    # In a comma-separated file, the point in 1.234 is a decimal point.
    return "." if POINT_CURRENCY.match(ambiguous_cell) or (separator == "," and "." in ambiguous_cell) else None


def type_columns(
    rows: Rows, separator: str | None, conventions: Conventions
) -> tuple[dict[int, Cells], list[Ambiguity]]:
    """Returns the typed columns by index, and the columns that stay text because no locale was given."""
    heading_row = find_heading_row(rows)
    every = (Column(rows, index, heading_row, conventions) for index in range(max(map(len, rows))))
    columns = {index: column for index, column in enumerate(every) if column.is_typed}
    marks = {mark for column in columns.values() for mark in column.numbers.proven}
    orders = {order for column in columns.values() for order in column.dates.proven}
    typed, ambiguous = {}, []
    for index, column in columns.items():
        cells = column.settle(conventions, marks, orders, separator)
        if isinstance(cells, Cells):
            typed[index] = cells
        else:
            ambiguous.append(cells)
    return typed, ambiguous
