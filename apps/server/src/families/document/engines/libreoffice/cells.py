"""Checks and changes the cells of a workbook before it is exported."""

from bisect import bisect_left, bisect_right
from typing import Any

import uno
from com.sun.star.sheet.GeneralFunction import COUNT
from filewright_worker import Refusal
from page_setup import used_range, visible_sheets
from shifted_text import shifted

XLS_ROWS, XLS_COLUMNS = 65_536, 256
SEARCH_FORMULAS = 0
NUMBER_CELLS, FORMULA_CELLS = 1 | 2, 16
NUMBER_RESULTS = 1
# Cells whose text has several lines or mixed formatting.
RICH_CELLS = 512
LOGICAL_FORMAT = 1024
BOOLEAN_FORMULA = r"^=(TRUE|FALSE)\(\)$"


class VisibleCells:
    """The rows and the columns that are neither hidden nor filtered out."""

    def __init__(self, used: Any) -> None:
        areas = used.queryVisibleCells().RangeAddresses
        self.rows = sorted({row for span in {(one.StartRow, one.EndRow + 1) for one in areas} for row in range(*span)})
        spans = {(one.StartColumn, one.EndColumn + 1) for one in areas}
        self.columns = sorted({column for span in spans for column in range(*span)})

    def within(self, area: Any) -> tuple[range, range]:
        """The visible rows and columns of an area, counted without the hidden ones."""
        return (
            range(bisect_left(self.rows, area.StartRow), bisect_right(self.rows, area.EndRow)),
            range(bisect_left(self.columns, area.StartColumn), bisect_right(self.columns, area.EndColumn)),
        )

    def only(self, texts: list[list[str]]) -> list[list[str]]:
        """Takes the cells of the whole sheet."""
        rows = [texts[row] for row in self.rows if row < len(texts)]
        return [[row[column] for column in self.columns[: bisect_left(self.columns, len(row))]] for row in rows]


def has_hidden_cells(used: Any) -> bool:
    return bool(used.queryVisibleCells().RangeAddresses != (used.RangeAddress,))


def boolean_search(cells: Any) -> Any:
    search = cells.createSearchDescriptor()
    search.SearchString, search.SearchRegularExpression, search.SearchType = BOOLEAN_FORMULA, True, SEARCH_FORMULAS
    return search


def count_cells(document: Any) -> int:
    """Counts the non-empty cells of the visible sheets."""
    return sum(int(sheet.computeFunction(COUNT)) for sheet in visible_sheets(document))


def check_xls_limits(document: Any) -> None:
    for sheet in document.Sheets:
        used = used_range(sheet).RangeAddress
        if used.EndRow >= XLS_ROWS or used.EndColumn >= XLS_COLUMNS:
            message = f"XLS holds {XLS_ROWS:,} rows and {XLS_COLUMNS} columns, and this sheet has more. Choose XLSX."
            raise Refusal("limit_exceeded", message)


def show_booleans(document: Any) -> None:
    """Calc reads Excel's TRUE and FALSE as formulas, and shows those without a format as 1 and 0."""
    formats = document.NumberFormats
    logical = formats.getStandardFormat(LOGICAL_FORMAT, uno.createUnoStruct("com.sun.star.lang.Locale"))
    for sheet in document.Sheets:
        if not sheet.queryContentCells(FORMULA_CELLS).Count or sheet.findFirst(boolean_search(sheet)) is None:
            continue
        for same_format in sheet.UniqueCellFormatRanges:
            is_unformatted = formats.getByKey(same_format.NumberFormat).FormatString == "General"
            if is_unformatted and (found := same_format.findAll(boolean_search(same_format))):
                found.NumberFormat = logical


def scripts_to_unicode(document: Any) -> None:
    """Replaces superscripts and subscripts with Unicode, because the CSV and HTML filters write 10⁶ as 106."""
    for sheet in visible_sheets(document):
        for cell in list(sheet.queryContentCells(RICH_CELLS).Cells):
            runs = [run for paragraph in cell for run in paragraph if run.CharEscapement]
            for run in reversed(runs):
                run.String = shifted(run.String, is_raised=run.CharEscapement > 0)


def shrink_wide_numbers(document: Any) -> None:
    """A date or an amount that is too wide for its column would print as ###. Those that fit do not change."""
    formats = document.NumberFormats
    for sheet in visible_sheets(document):
        for cells in list(sheet.UniqueCellFormatRanges):
            if formats.getByKey(cells.NumberFormat).FormatString not in ("General", "@"):
                for numbers in (cells.queryContentCells(NUMBER_CELLS), cells.queryFormulaCells(NUMBER_RESULTS)):
                    if numbers.Count:
                        numbers.ShrinkToFit = True


def remove_comments(document: Any) -> None:
    """The HTML filter would write comments into the source, where anyone can read them."""
    for sheet in document.Sheets:
        comments = sheet.Annotations
        for index in reversed(range(comments.Count)):
            comments.removeByIndex(index)
