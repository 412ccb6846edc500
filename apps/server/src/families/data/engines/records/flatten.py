"""Turns records into rows, with a column for each path that has a value in some record."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from column_names import Keys, name_of
from filewright_worker import Refusal
from json_data import json_text
from sheet_limits import MAX_COLUMNS
from values import NESTED, LongList, Value, unique
from write_xml import TEXT

# A longer list of records is one cell of JSON, as a list of plain values is.
MAX_NUMBERED_ITEMS = 20


@dataclass
class Table:
    name: str
    # None for rows that came without names.
    header: list[str] | None
    rows: LongList


def cell_of(value: Value) -> Value:
    return json_text(value) if isinstance(value, NESTED) else value


def has_records(value: Value) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


class Shape:
    """What the records have at one path."""

    def __init__(self, leaves: list[int]) -> None:
        self.members: dict[str, Shape] = {}
        self.items: dict[str, Shape] = {}
        self.has_value = self.has_long_list = False
        self.column: int | None = None
        self._leaves = leaves

    def _child(self, children: dict[str, "Shape"], key: str) -> "Shape":
        self._leaves[0] += bool(children)
        if self._leaves[0] >= MAX_COLUMNS:
            message = f"This data has more than {MAX_COLUMNS:,} different fields, so a table of it is unsupported."
            raise Refusal("unsupported_conversion", message)
        return children.setdefault(key, Shape(self._leaves))

    def observe(self, value: Value) -> None:
        if isinstance(value, dict):
            for key, member in value.items():
                (self if key == TEXT else self.members.get(key) or self._child(self.members, key)).observe(member)
        elif not isinstance(value, NESTED):
            self.has_value |= value is not None
        elif isinstance(value, list) and len(value) <= MAX_NUMBERED_ITEMS and has_records(value):
            for key, item in zip(map(str, range(len(value))), value, strict=True):
                (self.items.get(key) or self._child(self.items, key)).observe(item)
        elif value:
            self.has_value = self.has_long_list = True

    def columns(self, keys: Keys) -> Iterator[tuple[Keys, "Shape"]]:
        if self.has_long_list:
            self.items = {}
        if self.has_value or not (self.members or self.items):
            yield keys, self
        for key, shape in (*self.members.items(), *self.items.items()):
            yield from shape.columns((*keys, key))

    def fill(self, row: list[Value], value: Value) -> None:
        if isinstance(value, dict) and value:
            for key, member in value.items():
                (self if key == TEXT else self.members[key]).fill(row, member)
        elif self.items and isinstance(value, list) and value:
            for shape, item in zip(self.items.values(), value, strict=False):
                shape.fill(row, item)
        elif self.column is not None:
            row[self.column] = cell_of(value)


def flatten(name: str, records: Iterable[Value], plain_name: str = "value") -> Table:
    """`records` is read twice. `plain_name` is for the column of the records that are no maps."""
    root = Shape([0])
    for record in records:
        root.observe(record)
    header: dict[str, None] = {}
    numbers: dict[str, int] = {}
    for keys, shape in root.columns(()):
        shape.column = len(header)
        header[unique(name_of(keys) if keys else plain_name, header, numbers)] = None
    rows = LongList()
    for record in records:
        root.fill(row := [None] * len(header), record)
        rows.append(row)
    return Table(name, list(header), rows)
