"""Corrects the dates and times that Calc and Excel show differently for the same number.

Excel counts from 31 December 1899 and has a 29 February 1900. Calc starts a day earlier and has no such day, so they
agree only from day 61. Excel also rounds a time to the second, while Calc truncates it.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from cells import FORMULA_CELLS, NUMBER_CELLS, NUMBER_RESULTS
from com.sun.star.lang import Locale
from com.sun.star.uno import RuntimeException

FIRST_COMMON_DAY, LEAP_DAY = 61, 60
DATE, TIME = 2, 4
SECONDS_A_DAY = 86_400
# How Calc reads the short date, with or without a time.
SHORT_DATE = re.compile(r"M/D/YYYY( H:MM)?")
LITERALS = r'"[^"]*"|\\.|\[[^\]]*\]|AM/PM'


def formatted_ranges(document: Any, kinds: int) -> Iterator[tuple[Any, Any]]:
    """Yields each range that has a date or time format, with that format."""
    for sheet in document.Sheets:
        if sheet.queryContentCells(NUMBER_CELLS | FORMULA_CELLS).Count:
            for same_format in list(sheet.UniqueCellFormatRanges):
                number_format = document.NumberFormats.getByKey(same_format.NumberFormat)
                if number_format.Type & kinds:
                    yield same_format, number_format


def set_short_date(document: Any, code: str) -> None:
    """Excel shows its short date as the computer's country writes it. The file does not say which one that was."""
    formats, english = document.NumberFormats, Locale("en", "US", "")
    for cells, number_format in formatted_ranges(document, DATE):
        if SHORT_DATE.fullmatch(number_format.FormatString):
            own = number_format.FormatString.replace("M/D/YYYY", code)
            key = formats.queryKey(own, english, True)
            cells.NumberFormat = key if key >= 0 else formats.addNew(own, english)


def number_areas(cells: Any, with_formulas: bool) -> list[Any]:
    formulas = cells.queryFormulaCells(NUMBER_RESULTS) if with_formulas else ()
    return [*cells.queryContentCells(NUMBER_CELLS), *formulas]


def early_cells(document: Any, with_formulas: bool) -> Iterator[tuple[Any, Any]]:
    if document.NullDate.Year != 1899:
        return
    for cells, number_format in formatted_ranges(document, DATE):
        for area in number_areas(cells, with_formulas):
            for y, row in enumerate(area.DataArray):
                for x, value in enumerate(row):
                    if isinstance(value, float) and value < FIRST_COMMON_DAY:
                        yield area.getCellByPosition(x, y), number_format


def is_independent(cell: Any) -> bool:
    """Whether the cell is a constant that no formula depends on."""
    return (
        not cell.Formula.startswith(("=", "{="))
        and not cell.queryDependents(False).queryContentCells(FORMULA_CELLS).Count
    )


def as_excel_shows(formatter: Any, value: float, number_format: Any) -> str:
    code, day = number_format.FormatString, int(value)
    if day in (0, LEAP_DAY):
        # These days do not exist. Format a day with the same month and weekday, and put the day's number in as text.
        shown_day = 29 if day else 0

        def fixed_day(match: re.Match[str]) -> str:
            return f'"{shown_day:0{len(match[0])}}"' if match[0] in ("D", "DD") else match[0]

        code, value = re.sub(f"{LITERALS}|D+", fixed_day, code), value if day else value + 7
    else:
        value += 1
    return str(formatter.convertNumberToPreviewString(code, value, number_format.Locale, True))


def show_early_dates(document: Any, services: Any) -> None:
    """Shows early dates as Excel does. A cell that others depend on keeps its value, and gets its date as a format."""
    formats, formatter = document.NumberFormats, None
    for cell, number_format in list(early_cells(document, with_formulas=True)):
        value = cell.Value
        if 1 <= value < LEAP_DAY and is_independent(cell):
            cell.Value = value + 1
        elif value >= 0:
            if not formatter:
                formatter = services.createInstance("com.sun.star.util.NumberFormatter")
                formatter.attachNumberFormatsSupplier(document)
            code = f'"{as_excel_shows(formatter, value, number_format)}"'
            key = formats.queryKey(code, number_format.Locale, False)
            with suppress(RuntimeException):
                cell.NumberFormat = key if key >= 0 else formats.addNew(code, number_format.Locale)


def early_dates_to_text(document: Any) -> None:
    """Turns early dates into text, because Excel would show them a day late, or as #### before 1900."""
    for cell, _ in list(early_cells(document, with_formulas=False)):
        if is_independent(cell):
            cell.String = cell.String


def round_times(document: Any) -> None:
    """Rounds times as Excel does. This replaces formulas with values, so it is only for targets without formulas."""
    changes = []
    for cells, number_format in formatted_ranges(document, TIME):
        if re.search(r"S\]?[.,]0", number_format.FormatString):
            continue
        for area in number_areas(cells, with_formulas=True):
            rows = area.DataArray
            if not all(isinstance(value, float) for row in rows for value in row):
                continue
            if any(0.5 <= value * SECONDS_A_DAY % 1 < 0.999999 for row in rows for value in row):
                changes.append((area, [[round(one * SECONDS_A_DAY) / SECONDS_A_DAY for one in row] for row in rows]))
    if changes:
        # Stop recalculation, so that other cells keep their results.
        document.calculate()
        document.enableAutomaticCalculation(False)
    for area, rows in changes:
        # Calc refuses to change a part of an array formula.
        with suppress(RuntimeException):
            area.DataArray = rows
