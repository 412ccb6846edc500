"""Writes text cells as a workbook. A cell becomes a number only if it then reads exactly as it did."""

import re
import unicodedata
from functools import cache

import xlsxwriter
from filewright_worker import Refusal

Table = list[list[str]]

MAX_ROWS, MAX_COLUMNS, MAX_CELL_CHARACTERS = 1_048_576, 16_384, 32_767
CELLS_HELD_IN_MEMORY = 200_000
EXACT_DIGITS = 15
WIDEST_COLUMN = 60
# XlsxWriter's codes.
A4, PRINT_GRID = 9, 0
NUMBER = re.compile(r"(?!-0$)-?(?:0|[1-9][0-9]*)(?:([.,])([0-9]+))?")
# A format with this German locale shows a decimal comma.
COMMA_LOCALE = "[$-407]"


def decimal_mark(table: Table, allow_comma: bool) -> str:
    """Three digits after a mark prove nothing: they may be thousands."""
    if not allow_comma:
        return "."
    numbers = (NUMBER.fullmatch(cell) for row in table for cell in row)
    marks = {number[1] for number in numbers if number and number[1] and len(number[2]) != 3}
    return marks.pop() if len(marks) == 1 else ""


def shown_width(text: str) -> float:
    if text.isascii():
        return max(map(len, text.split("\n"))) * 1.1
    return sum(2.2 if unicodedata.east_asian_width(character) in "WF" else 1.1 for character in text)


def refuse_past_limits(table: Table) -> None:
    if len(table) > MAX_ROWS or max(map(len, table)) > MAX_COLUMNS:
        message = f"A sheet holds {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns, and this file has more. Split it up."
        raise Refusal("limit_exceeded", message)
    for number, row in enumerate(table, 1):
        if max(map(len, row), default=0) > MAX_CELL_CHARACTERS:
            message = f"Row {number} has a cell of over {MAX_CELL_CHARACTERS:,} characters. Look for an unclosed quote."
            raise Refusal("limit_exceeded", message)


def sheet_name(title: str, suffix: str) -> str:
    name = (re.sub(r"[\[\]:*?]", "_", title)[: 31 - len(suffix)].strip("'") or "Sheet") + suffix
    # Excel keeps this name for its own list of changes.
    return f"{name}_" if name.lower() == "history" else name


def write_workbook(path: str, tables: list[Table], title: str, allow_decimal_comma: bool) -> None:
    for table in tables:
        refuse_past_limits(table)
    is_large = sum(len(row) for table in tables for row in table) > CELLS_HELD_IN_MEMORY
    with xlsxwriter.Workbook(path, {"tmpdir": ".", "constant_memory": is_large}) as workbook:

        @cache
        def style(number_format: str, wraps: bool = False) -> object:
            return workbook.add_format({"num_format": number_format, "text_wrap": wraps, "valign": "top"})

        for index, table in enumerate(tables, 1):
            sheet = workbook.add_worksheet(sheet_name(title, f" {index}" if len(tables) > 1 else ""))
            mark = decimal_mark(table, allow_decimal_comma)
            widths: dict[int, float] = {}
            is_one_column = max(map(len, table)) == 1
            for y, row in enumerate(table):
                # A title runs on over the empty cells beside it.
                is_title = y < 3 and not is_one_column and not any(row[1:])
                for x, cell in enumerate(row):
                    if not cell:
                        continue
                    width = 0 if is_title else shown_width(cell)
                    widths[x] = max(widths.get(x, 0), width)
                    number = NUMBER.fullmatch(cell)
                    if number and number[1] in (None, mark) and sum(map(str.isdigit, cell)) <= EXACT_DIGITS:
                        pattern = f"0.{'0' * len(number[2])}" if number[1] else "0"
                        locale = COMMA_LOCALE if number[1] == "," else ""
                        sheet.write_number(y, x, float(cell.replace(",", ".")), style(locale + pattern))
                    else:
                        sheet.write_string(y, x, cell, style("@", width > WIDEST_COLUMN or "\n" in cell))
            for x, width in widths.items():
                sheet.set_column(x, x, min(width, WIDEST_COLUMN) + 2)
            sheet.set_paper(A4)
            sheet.hide_gridlines(PRINT_GRID)
