"""Leaves out the cells of a workbook that its author hid or filtered out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

from sheet_limits import MAX_COLUMNS
from values import Value

CHUNK_BYTES = 2**20
ROW_OR_COLUMN = re.compile(rb"<(?:\w+:)?(row|col)\b([^>]*)>")
HIDDEN = re.compile(rb"""\b(?:hidden=["'](?:1|true)|(?:ht|width)=["']0(?:\.0*)?)["']""")
PLACE = re.compile(rb"""\b(r|min|max)=["'](\d+)""")


@dataclass
class HiddenCells:
    are_kept: bool
    were_left_out: bool = False

    def shown(self, row: list[Value], is_hidden: bool, hidden_columns: set[int]) -> list[Value]:
        if self.are_kept or not (is_hidden or hidden_columns):
            return row
        kept = [] if is_hidden else [cell for column, cell in enumerate(row) if column not in hidden_columns]
        self.were_left_out |= count_filled(kept) < count_filled(row)
        return kept

    def masked(self, value: Value) -> Value:
        """For a cell whose number format, such as `;;;`, shows nothing."""
        self.were_left_out |= not self.are_kept and value not in (None, "")
        return value if self.are_kept else None


def count_filled(row: list[Value]) -> int:
    return sum(cell not in (None, "") for cell in row)


def row_and_column_tags(sheet: IO[bytes]) -> Iterator[tuple[bytes, bytes]]:
    rest = b""
    while chunk := sheet.read(CHUNK_BYTES):
        whole, end, rest = (rest + chunk).rpartition(b">")
        yield from ROW_OR_COLUMN.findall(whole + end)


def hidden_in_xlsx(sheet: IO[bytes]) -> tuple[set[int], set[int]]:
    """The rows and the columns, counted from 0. openpyxl does not report them for a sheet that it streams."""
    rows: set[int] = set()
    columns: set[int] = set()
    number = 0
    for name, attributes in row_and_column_tags(sheet):
        place = {key: int(value) for key, value in PLACE.findall(attributes)}
        if name == b"row":
            number = place.get(b"r", number + 1)
            rows.update([number - 1] if HIDDEN.search(attributes) else [])
        elif HIDDEN.search(attributes):
            columns.update(range(place[b"min"] - 1, min(place[b"max"], MAX_COLUMNS)))
    return rows, columns
