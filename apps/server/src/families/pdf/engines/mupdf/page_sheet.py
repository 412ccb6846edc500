"""Writes a PDF's tables, and the text around them, to one worksheet."""

import re
from collections import Counter
from math import ceil
from typing import Any

import xlsxwriter
from each_page import Request
from filewright_worker import Refusal
from joined_tables import JoinedTable, paragraph_text, sheet_content, text_of
from model import Cell, Paragraph
from numbers_in_text import Typed
from pdf_file import no_text
from printed_values import Values, type_tables
from read_document import read_document
from sheet_limits import MAX_CELL_CHARACTERS, MAX_ROWS, shown_width
from text_lines import Run
from unknown_letters import unknown_letters

SHEET_LINK = re.compile("(https?|ftp)://|mailto:")
# Widths are in digits of the default font, and heights in points.
NARROWEST_COLUMN, WIDEST_COLUMN, NARROWEST_TEXT, PORTRAIT_WIDTH = 6, 55, 80, 110
LINE_HEIGHT, TALLEST_ROW = 15, 409
MAX_FROZEN_ROWS = 6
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


class _Sheet:
    def __init__(self, workbook: Any, widths: list[float]) -> None:
        self.workbook, self.sheet, self.widths = workbook, workbook.add_worksheet(), widths
        self.styles: dict[tuple[tuple[str, object], ...], object] = {}
        self.row = 0

    def style(self, **properties: object) -> object:
        key = tuple(properties.items())
        if key not in self.styles:
            self.styles[key] = self.workbook.add_format(properties)
        return self.styles[key]

    def write_text(self, y: int, x: int, text: str, runs: list[Run], look: dict[str, object]) -> None:
        # A cell can have one link. `write_url` returns an error code for a link that exceeds Excel's limits.
        link = next((run.link for run in runs if run.link and SHEET_LINK.match(run.link)), None)
        linked = look | {"font_color": "blue", "underline": 1}
        if not link or self.sheet.write_url(y, x, link, self.style(**linked), text):
            self.sheet.write_string(y, x, text, self.style(**look))

    def add_paragraph(self, paragraph: Paragraph) -> None:
        whole, room = paragraph_text(paragraph), sum(self.widths)
        look: dict[str, object] = {"num_format": "@", "valign": "top", "bold": paragraph.role == "heading"}
        for start in range(0, len(whole), MAX_CELL_CHARACTERS):
            text = whole[start : start + MAX_CELL_CHARACTERS]
            if "\t" in text:
                for x, part in enumerate(text.split("\t")):
                    self.write_text(self.row, x, part.strip(), [], look)
            else:
                # A short text runs on into the empty cells beside it. A long one would run off the screen.
                if shown_width(text) > 1.3 * max(room, NARROWEST_TEXT) or "\n" in text:
                    added = max(ceil((NARROWEST_TEXT - room) / 9), 0)
                    look["text_wrap"], last = True, len(self.widths) + added - 1
                    if last:
                        self.sheet.merge_range(self.row, 0, self.row, last, "", self.style(**look))
                    height = LINE_HEIGHT * _count_lines(text, 1.1 * (room + 9 * added))
                    self.sheet.set_row(self.row, min(height, TALLEST_ROW))
                self.write_text(self.row, 0, text, [], look)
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


def write_sheet(request: Request) -> dict[str, Any]:
    content = sheet_content(read_document(request, with_pictures=False))
    tables = [item for item in content if isinstance(item, JoinedTable)]
    if not content:
        raise no_text()
    if sum(len(table.rows) + 2 for table in tables) + len(content) > MAX_ROWS:
        raise Refusal("limit_exceeded", f"A sheet holds {MAX_ROWS:,} rows, and this file has more. Choose fewer pages.")
    prose = "\n".join(paragraph_text(item) for item in content if isinstance(item, Paragraph))
    values, ambiguous = type_tables(tables, prose, request["conventions"])
    # Rows can be written straight to the file only if no cell reaches into a later row.
    is_streamed = not any(cell.row_span > 1 for table in tables for row in table.rows for cell in row)
    with xlsxwriter.Workbook("tables.xlsx", {"tmpdir": ".", "constant_memory": is_streamed}) as workbook:
        sheet, remaining, first_row = _Sheet(workbook, _column_widths(tables)), iter(values), 0
        for before, item in zip([None, *content], content, strict=False):
            # An empty row lets sorting and filtering find where a table ends.
            if before and (isinstance(before, JoinedTable) or isinstance(item, JoinedTable)):
                sheet.row += 1
            if isinstance(item, JoinedTable):
                first_row = sheet.row
                sheet.add_table(item, next(remaining))
            else:
                sheet.add_paragraph(item)
        sheet.set_up(tables, first_row)
    warnings = ([] if tables else ["pdf_no_tables"]) + unknown_letters("tables.xlsx", "xlsx")
    return {"files": ["tables.xlsx"], "warnings": warnings, "ambiguous": ambiguous}
