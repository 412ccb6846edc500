"""Turns a sheet's rows into records. Dotted columns become nested maps, and numbered ones lists."""

from dataclasses import dataclass, field
from itertools import islice

from column_names import keys_of, name_of
from column_types import PREAMBLE_ROWS, Ambiguity, Conventions, find_heading_row
from flatten import cell_of
from json_data import json_text
from text_columns import NUMBER, TextColumns
from values import MAX_DEPTH, LongList, Value, too_deep, unique
from xlsxwriter.utility import xl_col_to_name


@dataclass
class Records:
    values: LongList
    # The text of the rows above the header.
    titles: list[str]
    ambiguous: list[Ambiguity]


@dataclass
class Branch:
    column: int | None = None
    children: dict[str, "Branch"] = field(default_factory=dict)
    is_list: bool = False

    def settle(self) -> None:
        for child in self.children.values():
            child.is_list = bool(child.children) and list(child.children) == [*map(str, range(len(child.children)))]
            child.settle()

    def is_empty(self, row: list[Value]) -> bool:
        is_own_empty = self.column is None or row[self.column] is None
        return is_own_empty and all(child.is_empty(row) for child in self.children.values())

    def members(self, row: list[Value]) -> dict[str, Value]:
        members: dict[str, Value] = {}
        for key, child in self.children.items():
            if not child.children:
                members[key] = row[child.column or 0]
            elif child.column is None or row[child.column] is None:
                members[key] = child.nested(row)
            else:
                # With both `price` and `price.currency`, the key cannot hold a map too.
                members[key] = row[child.column]
                members |= {f"{key}.{inner}": one for inner, one in child.members(row).items() if one is not None}
        return members

    def nested(self, row: list[Value]) -> Value:
        members = self.members(row)
        if not self.is_list or len(members) > len(self.children):
            return members
        length = max((int(key) + 1 for key, child in self.children.items() if not child.is_empty(row)), default=0)
        return list(members.values())[:length]


def text_of(cell: Value) -> str:
    return cell if isinstance(cell, str) else "" if cell is None else json_text(cell_of(cell))


def heading_row_of(start: list[list[str]]) -> int:
    filled = [sum(map(bool, row)) for row in start]
    # A header may lack the name of its first column. Sparse rows under it must not make it look like a title.
    is_header = filled[0] * 3 > max(filled) * 2 or (not start[0][0] and len(start[0]) >= max(map(len, start)))
    if is_header:
        return 0
    # Empty rows are gone, so a block of names and values is known by being narrower than all that follows.
    widest = next(y for y, count in enumerate(filled) if count == max(filled))
    is_narrow = all(len(row) <= 2 for row in start[:widest]) and filled[widest] > 3
    return widest if is_narrow and not any(map(NUMBER.fullmatch, start[widest])) else find_heading_row(start)


def tree_of(names: dict[int, str]) -> Branch:
    root = Branch()
    taken: set[str] = set()
    numbers: dict[str, int] = {}
    for column, name in names.items():
        keys = keys_of(unique(name_of(keys_of(name)), taken, numbers))
        if len(keys) > MAX_DEPTH:
            raise too_deep()
        taken.add(name_of(keys))
        branch = root
        for key in keys:
            branch = branch.children.setdefault(key, Branch())
        branch.column = column
    root.settle()
    return root


def records_of(rows: LongList, conventions: Conventions, separator: str | None, is_text: bool) -> Records:
    first_row = next(iter(rows))
    # In `port, zip`, the space belongs to the separator.
    if is_text and len(first_row) > 1 and all(text_of(cell).startswith(" ") for cell in first_row[1:]):
        rows = LongList([cell and (cell.removeprefix(" ") or None) for cell in row] for row in rows)
    start = [[text_of(cell).strip() for cell in row] for row in islice(rows, PREAMBLE_ROWS)]
    heading_row = heading_row_of(start)
    titles = [" ".join(filter(None, row)) for row in start[:heading_row]]
    filled = {x for row in islice(rows, heading_row, None) for x, cell in enumerate(row) if cell is not None}
    width = max(filled) + 1
    header = start[heading_row] + [""] * (width - len(start[heading_row]))
    # A first row of nothing but numbers is data, so the rows stay lists.
    has_header = not all(NUMBER.fullmatch(name) for name in header if name)
    first = heading_row + has_header
    columns = TextColumns(header, islice(rows, first, None), conventions, separator, is_text)
    typed = (columns.typed(row) + [None] * (width - len(row)) for row in islice(rows, first, None))
    tree = tree_of({x: header[x] or f"column {xl_col_to_name(x)}" for x in sorted(filled)})
    return Records(LongList(map(tree.members, typed) if has_header else typed), titles, columns.ambiguous)
