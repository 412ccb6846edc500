"""Reads the rows of delimited text and of workbooks. An empty cell is None, and empty rows are skipped."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import IO, Any

from flatten import Table
from hidden_cells import HiddenCells, hidden_in_xlsx
from read_delimited import read_delimited
from values import LongList, Value

WHOLE_CHARACTERS = 2**21
# A format such as 00000 or 000-0000 shows a number as a code.
CODE_FORMAT = re.compile(r"0[0 -]*0")
ESCAPE = re.compile(r"_x(00[01][0-9A-F])_")


def rows_of(rows: Iterable[Iterable[Value]]) -> LongList:
    kept = LongList()
    for row in rows:
        cells = [None if cell == "" else cell for cell in row]
        while cells and (cells[-1] is None or (isinstance(cells[-1], str) and cells[-1].isspace())):
            cells.pop()
        if cells:
            kept.append(cells)
    return kept


def read_text_rows(file: IO[str], source: str, separator: str | None, mark: str | None) -> tuple[LongList, str | None]:
    """Returns the rows and their separator. A large file is streamed if its start shows that it follows RFC 4180."""
    start = file.read(WHOLE_CHARACTERS)
    if len(start) == WHOLE_CHARACTERS:
        lines = start[: len(start) // 16].split("\n")[:-1]
        quotes = sum(line.count('"') for line in lines)
        # The sample may not end inside a quoted cell.
        while lines and quotes % 2:
            quotes -= lines.pop().count('"')
        rows, found = read_delimited(sample := "\n".join(lines) + "\n", source, separator, mark)
        with suppress(csv.Error):
            if lines and rows == list(csv.reader(io.StringIO(sample), delimiter=found or "\0", strict=True)):
                file.seek(0)
                return rows_of(csv.reader(file, delimiter=found or "\0", strict=True)), found
        file.seek(0)
        start = file.read()
    rows, found = read_delimited(start.rstrip("\0\x1a"), source, separator, mark)
    return rows_of(rows), found


def clock(value: datetime | time) -> str:
    return value.isoformat(timespec="milliseconds" if value.microsecond else "seconds")


def value_of(cell: Any) -> Value:
    value = cell.value
    if isinstance(value, str):
        return ESCAPE.sub(lambda match: chr(int(match[1], 16)), value) if "_x" in value else value
    if value is None or isinstance(value, bool):
        return value
    shown = re.sub(r'["\\]|\[\$[^\]]*\]', "", cell.number_format or "")
    if isinstance(value, datetime):
        return clock(value) if value.time() != time() or "h" in shown.lower() else value.date().isoformat()
    if isinstance(value, time):
        return clock(value)
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if value >= 0 and value == int(value) and CODE_FORMAT.fullmatch(shown):
        digits = iter(f"{int(value):0{shown.count('0')}}")
        return "".join(next(digits) if mark == "0" else mark for mark in shown) + "".join(digits)
    # A sum such as 0.1 + 0.2 is stored with an error in its 17th digit, which Excel does not show.
    rounded = f"{value:.15g}"
    return (rounded if isinstance(value, float) and len(rounded) < 14 else repr(value)).encode()


def is_masked(cell: Any) -> bool:
    """Whether its number format shows nothing. The fourth section of a format is for text."""
    code = (cell.number_format or "").replace('""', "")
    return code == ";;;" or (code in (";;", ";;;@") and not isinstance(cell.value, str))


def shown_rows(sheet: Any, hidden: HiddenCells) -> Iterator[list[Value]]:
    with sheet._get_source() as markup:
        rows, columns = hidden_in_xlsx(markup)
    # Some programs state a wrong size.
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.rows):
        values = [hidden.masked(value_of(cell)) if is_masked(cell) else value_of(cell) for cell in row]
        yield hidden.shown(values, number in rows, columns)


def read_workbook(path: str, hidden: HiddenCells) -> Iterator[Table]:
    import openpyxl

    with open(path, "rb") as file:
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets:
            if sheet.sheet_state == "visible":
                yield Table(sheet.title, None, rows_of(shown_rows(sheet, hidden)))
