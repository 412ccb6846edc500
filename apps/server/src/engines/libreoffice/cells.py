"""Looks through a sheet's cells."""

from typing import Any

import uno

SEARCH_FORMULAS, SEARCH_VALUES = 0, 1
FORMULA_CELLS = 16
LOGICAL_FORMAT = 1024
TRUTH_VALUE = r"^=(TRUE|FALSE)\(\)$"


def _search(cells: Any, pattern: str, within: int) -> Any:
    search = cells.createSearchDescriptor()
    search.SearchString, search.SearchRegularExpression, search.SearchType = pattern, True, within
    return search


def has_match(sheet: Any, pattern: str) -> bool:
    """Numbers are searched without their formats, and formulas by their results."""
    return sheet.findFirst(_search(sheet, pattern, SEARCH_VALUES)) is not None


def show_truth_values(document: Any) -> None:
    """Calc reads Excel's TRUE and FALSE as formulas, and shows those without a format as 1 and 0."""
    formats = document.NumberFormats
    logical = formats.getStandardFormat(LOGICAL_FORMAT, uno.createUnoStruct("com.sun.star.lang.Locale"))
    for sheet in document.Sheets:
        if not sheet.queryContentCells(FORMULA_CELLS).Count:
            continue
        if sheet.findFirst(_search(sheet, TRUTH_VALUE, SEARCH_FORMULAS)) is None:
            continue
        for alike in sheet.UniqueCellFormatRanges:
            is_unformatted = formats.getByKey(alike.NumberFormat).FormatString == "General"
            if is_unformatted and (found := alike.findAll(_search(alike, TRUTH_VALUE, SEARCH_FORMULAS))):
                found.NumberFormat = logical
