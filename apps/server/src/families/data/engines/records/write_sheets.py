"""Writes tables as delimited text or as a workbook, a row at a time."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

import xlsxwriter
from dates_in_text import read_date
from delimited_writing import write_delimited
from filewright_worker import Refusal
from flatten import Table
from nest import text_of
from numbers_in_text import EXACT_DIGITS, MAX_EXPONENT
from sheet_limits import A4, MAX_CELL_CHARACTERS, MAX_COLUMN_WIDTH, PRINT_GRID, check_size, sheet_name, shown_width
from values import Value

# A time with a zone stays text, since a cell cannot hold the zone.
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{3})?)?)?")


class TextRows:
    def __init__(self, table: Table) -> None:
        self.table = table

    def __iter__(self) -> Iterator[list[str]]:
        if self.table.header is not None:
            yield self.table.header
        for row in self.table.rows:
            yield list(map(text_of, row))


def write_text_table(path: Path, table: Table, separator: str, keep_formula_text: bool) -> bool:
    return write_delimited(path, TextRows(table), separator, keep_formula_text)


class AllDigits(float):
    """XlsxWriter formats a number with 16 digits, but a float may need 17."""

    def __format__(self, _: str) -> str:
        return repr(self).removesuffix(".0")


def fits_a_cell(number: str) -> bool:
    if len(number) <= EXACT_DIGITS and "e" not in number.lower():
        return True
    if number.removeprefix("-").isdigit():
        return len(number.removeprefix("-")) <= EXACT_DIGITS
    stored = float(number)
    return 10.0**-MAX_EXPONENT < abs(stored) < 10.0**MAX_EXPONENT and Decimal(repr(stored)) == Decimal(number)


def format_of(number: str) -> str:
    """The general format would show a long integer with an exponent, and 4.50 as 4.5."""
    whole, point, decimals = number.partition(".")
    if "e" in number.lower() or len(decimals) > 10:
        return "General"
    return f"0{point}{'0' * len(decimals)}" if point or len(whole) > 10 else "General"


class Column:
    def __init__(self, name: str) -> None:
        self.name, self.width = name, shown_width(name) + 2
        self.has_only_dates, self.has_long_integers = True, False

    def observe(self, cell: Value, row: int) -> None:
        text = text_of(cell)
        if len(text) > MAX_CELL_CHARACTERS:
            message = (
                f"Record {row} has over {MAX_CELL_CHARACTERS:,} characters in “{self.name[:40]}”, "
                "which is more than a cell holds. Choose CSV instead."
            )
            raise Refusal("limit_exceeded", message)
        if len(text) * 2.2 > self.width < MAX_COLUMN_WIDTH:
            self.width = max(self.width, shown_width(text))
        if self.has_only_dates and text:
            self.has_only_dates = bool(ISO_DATE.fullmatch(text) and read_date(text, "ymd"))
        # One column of ids is all text, not text in some rows.
        self.has_long_integers |= isinstance(cell, bytes) and len(text) > EXACT_DIGITS and text.isdigit()


def write_sheet(sheet: Any, table: Table, style: Any) -> None:
    width = len(table.header or next(iter(table.rows)))
    top = int(table.header is not None)
    check_size(len(table.rows) + top, width)
    columns = [Column(name) for name in table.header or [""] * width]
    for y, row in enumerate(table.rows, 1):
        for column, cell in zip(columns, row, strict=True):
            if cell is not None:
                column.observe(cell, y)
    for x, column in enumerate(columns):
        sheet.set_column(x, x, min(column.width, MAX_COLUMN_WIDTH) + 2)
        if top:
            sheet.write_string(0, x, column.name, style("@", is_bold=True))
    if top:
        sheet.freeze_panes(1, 0)
    for y, row in enumerate(table.rows, top):
        for x, (column, cell) in enumerate(zip(columns, row, strict=True)):
            text = text_of(cell)
            if isinstance(cell, bool):
                sheet.write_boolean(y, x, cell, style("General"))
            elif isinstance(cell, bytes) and not column.has_long_integers and fits_a_cell(text):
                sheet.write_number(y, x, AllDigits(text), style(format_of(text)))
            elif text and column.has_only_dates and (date := read_date(text, "ymd")):
                sheet.write_number(y, x, date.value, style(date.number_format))
            elif text.startswith("<r>") and text.endswith("</r>"):
                # XlsxWriter would take this for its own markup of a formatted text.
                sheet.write_rich_string(y, x, text[:1], text[1:2], text[2:], style("@"))
            elif text:
                sheet.write_string(y, x, text, style("@", wraps="\n" in text))
    sheet.set_paper(A4)
    sheet.hide_gridlines(PRINT_GRID)


def write_workbook(path: str, tables: list[Table], title: str) -> None:
    with xlsxwriter.Workbook(path, {"tmpdir": ".", "constant_memory": True}) as workbook:

        @cache
        def style(number_format: str, wraps: bool = False, is_bold: bool = False) -> object:
            return workbook.add_format(
                {"num_format": number_format, "text_wrap": wraps, "bold": is_bold, "valign": "top"}
            )

        taken: set[str] = set()
        for number, table in enumerate(tables, 1):
            name = sheet_name(table.name or title, "")
            name = sheet_name(name, f" ({number})") if name.lower() in taken else name
            taken.add(name.lower())
            write_sheet(workbook.add_worksheet(name), table, style)
