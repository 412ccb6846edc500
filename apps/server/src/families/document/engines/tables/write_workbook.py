"""Writes tables as a workbook, in which every cell looks as it was written."""

from functools import cache

import xlsxwriter
from column_types import Ambiguity, Conventions, type_columns
from filewright_worker import Refusal
from sheet_limits import A4, MAX_CELL_CHARACTERS, MAX_COLUMN_WIDTH, PRINT_GRID, check_size, sheet_name, shown_width
from table import Rows, Table

MAX_CELLS_IN_MEMORY = 200_000


def check_limits(table: Rows) -> None:
    check_size(len(table), max(map(len, table)))
    for number, row in enumerate(table, 1):
        if max(map(len, row), default=0) > MAX_CELL_CHARACTERS:
            message = f"Row {number} has a cell of over {MAX_CELL_CHARACTERS:,} characters. Look for an unclosed quote."
            raise Refusal("limit_exceeded", message)


def write_workbook(
    path: str, tables: list[Table], title: str, separator: str | None, conventions: Conventions
) -> list[Ambiguity]:
    """Returns the columns that stay text because no locale was given."""
    for table in tables:
        check_limits(table.rows)
    is_large = sum(len(row) for table in tables for row in table.rows) > MAX_CELLS_IN_MEMORY
    ambiguous: list[Ambiguity] = []
    with xlsxwriter.Workbook(path, {"tmpdir": ".", "constant_memory": is_large}) as workbook:

        @cache
        def style(number_format: str, wraps: bool = False) -> object:
            return workbook.add_format({"num_format": number_format, "text_wrap": wraps, "valign": "top"})

        for index, table in enumerate(tables, 1):
            sheet = workbook.add_worksheet(sheet_name(table.caption or title, f" {index}" if len(tables) > 1 else ""))
            typed, unclear = type_columns(table.rows, separator, conventions)
            ambiguous += unclear
            widths: dict[int, float] = {}
            is_one_column = max(map(len, table.rows)) == 1
            for y, row in enumerate(table.rows):
                is_alone = y < 3 and not is_one_column and not any(row[1:])
                for x, cell in enumerate(row):
                    if not cell:
                        continue
                    number_format = typed[x].formats[y] if x in typed else None
                    # A title overflows into the empty cells beside it, but a number cannot.
                    width = 0 if is_alone and not number_format else shown_width(cell)
                    widths[x] = max(widths.get(x, 0), width)
                    if number_format:
                        sheet.write_number(y, x, typed[x].values[y], style(number_format))
                    else:
                        sheet.write_string(y, x, cell, style("@", width > MAX_COLUMN_WIDTH or "\n" in cell))
            for x, width in widths.items():
                sheet.set_column(x, x, min(width, MAX_COLUMN_WIDTH) + 2)
            sheet.set_paper(A4)
            sheet.hide_gridlines(PRINT_GRID)
    return ambiguous
