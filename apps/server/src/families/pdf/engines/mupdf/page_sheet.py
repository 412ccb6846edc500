"""Writes a PDF's tables, and the text around them, to a workbook."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from math import ceil
from textwrap import wrap
from typing import Any

import xlsxwriter
from each_page import Request
from filewright_worker import Refusal
from joined_tables import Item, JoinedTable, fields_of, paragraph_text, sheet_content, text_of
from model import Cell, Paragraph
from numbers_in_text import Typed
from printed_values import Values, type_tables
from read_document import read_document
from sheet_limits import MAX_CELL_CHARACTERS, MAX_ROWS, shown_width
from text_lines import Run
from unknown_letters import unknown_letters

SHEET_LINK = re.compile("(https?|ftp)://|mailto:")
# Widths are in digits of the default font, and heights in points.
NARROWEST_COLUMN, WIDEST_COLUMN, NARROWEST_TEXT, PORTRAIT_WIDTH = 6, 55, 80, 110
LINE_HEIGHT, TALLEST_ROW = 15, 409
MAX_FROZEN_ROWS, MAX_STREAMED_SHEETS = 6, 100
SIDES = ("top", "right", "bottom", "left")


def _column_widths(tables: list[JoinedTable]) -> list[float]:
    widths = [float(NARROWEST_COLUMN)] * max((table.column_count for table in tables), default=0)
    for table in tables:
        for y, row in enumerate(table.rows):
            for cell in (cell for cell in row if cell.column_span == 1 and cell.paragraphs):
                text = text_of(cell)
                # A heading wraps, so that it does not widen a column of short figures.
                width = shown_width(text)
                if y < table.header_rows:
                    width = max(width / 2.5, min(width, 14), *map(shown_width, text.split()))
                widths[cell.column] = max(widths[cell.column], min(width + 3, WIDEST_COLUMN))
    return widths or [NARROWEST_TEXT]


def _count_lines(text: str, width: float) -> int:
    return sum(max(ceil(shown_width(line) / width), 1) for line in text.split("\n"))


def _is_dark(color: int) -> bool:
    return 0.3 * (color >> 16) + 0.59 * (color >> 8 & 255) + 0.11 * (color & 255) < 128


def _indents(table: JoinedTable) -> dict[int, int]:
    """The depth of each indent in the first column, which shows what a total is made of."""
    labels = [row[0] for row in table.rows[table.header_rows :] if row and row[0].column == 0 and row[0].paragraphs]
    counts = Counter(_offset(cell) for cell in labels)
    # Text that is centred or set to the right starts at many different places.
    is_aligned = 0 < len(counts) <= min(5, len(labels) / 2) and not table.is_right_to_left
    return {offset: depth for depth, offset in enumerate(sorted(counts))} if is_aligned else {}


def _offset(cell: Cell) -> int:
    return round((cell.paragraphs[0].box[0] - cell.box[0]) / 3)


def _tables_in(items: list[Item]) -> list[JoinedTable]:
    return [item for item in items if isinstance(item, JoinedTable)]


class _Sheet:
    def __init__(self, sheet: Any, style: Callable[..., object], content: list[Item]) -> None:
        self.sheet, self.style, self.content = sheet, style, content
        self.has_tables = bool(_tables_in(content))
        self.widths, self.row = _column_widths(_tables_in(content)), 0

    def write(self, values: Iterator[Values]) -> None:
        first_row = 0
        for before, item in zip([None, *self.content], self.content, strict=False):
            # An empty row lets sorting and filtering find where a table ends.
            if before and (isinstance(before, JoinedTable) or isinstance(item, JoinedTable)):
                self.row += 1
            if isinstance(item, JoinedTable):
                first_row = self.row
                self.add_table(item, next(values))
            else:
                self.add_paragraph(item)
        self.set_up(_tables_in(self.content), first_row)

    def write_text(self, y: int, x: int, text: str, runs: list[Run], look: dict[str, object]) -> None:
        # A cell can have one link. `write_url` returns an error code for a link that exceeds Excel's limits.
        link = next((run.link for run in runs if run.link and SHEET_LINK.match(run.link)), None)
        linked = look | {"font_color": "blue", "underline": 1}
        if not link or self.sheet.write_url(y, x, link, self.style(**linked), text):
            self.sheet.write_string(y, x, text, self.style(**look))

    def add_paragraph(self, paragraph: Paragraph) -> None:
        look: dict[str, object] = {"num_format": "@", "valign": "top", "bold": paragraph.role == "heading"}
        for line in paragraph_text(paragraph).split("\n"):
            fields = fields_of(line)
            if len(fields) > 1 and len(line) < MAX_CELL_CHARACTERS:
                rows = [fields]
            elif self.has_tables:
                # A line runs on into the empty cells beside it. Merged cells would get in the way of the tables.
                width = max(sum(self.widths), NARROWEST_TEXT) * 1.2 * len(line) / max(shown_width(line), 1)
                rows = [[part] for part in wrap(" ".join(fields), max(int(width), 1), break_on_hyphens=False)]
            else:
                rows, look["text_wrap"] = [[part] for part in wrap(" ".join(fields), MAX_CELL_CHARACTERS)], True
            for row in rows:
                for x, text in enumerate(row):
                    self.write_text(self.row, x, text, [], look)
                self.row += 1

    def add_cell(self, cell: Cell, value: Typed | None, look: dict[str, object]) -> None:
        runs = [run for paragraph in cell.paragraphs for run in paragraph.runs]
        inked = [run for run in runs if run.text.strip()]
        look["bold"] = look["bold"] or (bool(inked) and all(run.bold for run in inked))
        look["num_format"], look["text_wrap"] = value.number_format if value else "@", not value
        look |= {side: 1 for side, is_drawn in zip(SIDES, cell.borders, strict=True) if is_drawn}
        if cell.fill is not None:
            look |= {"bg_color": f"#{cell.fill:06X}", "font_color": "white" if _is_dark(cell.fill) else "black"}
        y, x = self.row, cell.column
        if cell.row_span > 1 or cell.column_span > 1:
            self.sheet.merge_range(y, x, y + cell.row_span - 1, x + cell.column_span - 1, "", self.style(**look))
        if value:
            self.sheet.write_number(y, x, value.value, self.style(**look))
        elif inked:
            self.write_text(y, x, text_of(cell), runs, look)
        else:
            self.sheet.write_blank(y, x, None, self.style(**look))

    def add_table(self, table: JoinedTable, values: Values) -> None:
        typed, indents = {x for _, x in values}, _indents(table)
        for y, row in enumerate(table.rows):
            is_header = y < table.header_rows
            for cell in row:
                look: dict[str, object] = {"bold": is_header, "valign": "bottom" if is_header else "top"}
                if is_header and cell.column_span > 1:
                    look["align"] = "center"
                elif cell.column in typed and cell.column_span == 1:
                    look["align"] = "right"
                elif cell.column - 1 in typed:
                    look["indent"] = 1
                elif cell.column == 0 and cell.paragraphs and not is_header:
                    look["indent"] = indents.get(_offset(cell), 0)
                # An indent shows only in a cell that is aligned to a side.
                if look.get("indent"):
                    look["align"] = "right" if table.is_right_to_left else "left"
                self.add_cell(cell, values.get((y, cell.column)), look)
            # Spreadsheets do not fit a row to the text of its merged cells.
            if any(cell.column_span > 1 for cell in row):
                lines = max(
                    ceil(
                        _count_lines(text_of(cell), sum(self.widths[cell.column :][: cell.column_span])) / cell.row_span
                    )
                    for cell in row
                )
                if lines > 1:
                    self.sheet.set_row(self.row, min(LINE_HEIGHT * lines, TALLEST_ROW))
            self.row += 1

    def set_up(self, tables: list[JoinedTable], first_row: int) -> None:
        for x, width in enumerate(self.widths):
            self.sheet.set_column(x, x, width)
        self.sheet.fit_to_pages(1, 0)
        if sum(self.widths) > PORTRAIT_WIDTH:
            self.sheet.set_landscape()
        if sum(table.is_right_to_left for table in tables) > len(tables) / 2:
            self.sheet.right_to_left()
        if len(tables) == 1 and tables[0].header_rows:
            end = first_row + tables[0].header_rows
            self.sheet.repeat_rows(first_row, end - 1)
            if end <= MAX_FROZEN_ROWS:
                self.sheet.freeze_panes(end, 0)


def _sheets_of(pages: list[tuple[int, list[Item]]]) -> dict[str, list[Item]]:
    """Each page on which a table starts begins a sheet, so that its columns get their own widths."""
    starts = sum(bool(_tables_in(items)) for _, items in pages)
    sheets: dict[str, list[Item]] = {}
    for number, items in pages:
        if not sheets or (starts > 1 and _tables_in(items)):
            # The option `pages` may name a page twice.
            name = f"Page {number}" if starts > 1 else "Sheet1"
            content = sheets.setdefault(name, [])
        content += items
    return sheets


def write_sheet(request: Request) -> dict[str, Any]:
    sheets = _sheets_of(sheet_content(read_document(request, with_pictures=False)))
    everything = [item for content in sheets.values() for item in content]
    tables = _tables_in(everything)
    if sum(len(table.rows) + 2 for table in tables) + len(everything) > MAX_ROWS:
        raise Refusal("limit_exceeded", f"A sheet holds {MAX_ROWS:,} rows, and this file has more. Choose fewer pages.")
    prose = "\n".join(paragraph_text(item) for item in everything if isinstance(item, Paragraph))
    values, ambiguous = type_tables(tables, prose, request["conventions"])
    # A streamed sheet keeps a file open, and its cells cannot reach into later rows.
    has_row_spans = any(cell.row_span > 1 for table in tables for row in table.rows for cell in row)
    is_streamed = len(sheets) < MAX_STREAMED_SHEETS and not has_row_spans
    with xlsxwriter.Workbook("tables.xlsx", {"tmpdir": ".", "constant_memory": is_streamed}) as workbook:
        remaining, styles = iter(values), cache(lambda **look: workbook.add_format(look))
        for name, content in sheets.items():
            _Sheet(workbook.add_worksheet(name), styles, content).write(remaining)
        first = next((name for name, content in sheets.items() if _tables_in(content)), None)
        if first:
            workbook.get_worksheet_by_name(first).activate()
    warnings = ([] if tables else ["pdf_no_tables"]) + unknown_letters("tables.xlsx", "xlsx")
    return {"files": ["tables.xlsx"], "warnings": warnings, "ambiguous": ambiguous}
