"""Gives types to columns of text. A column has numbers, booleans or lists only if all its cells do."""

import re
from collections.abc import Callable, Iterable

from column_types import (
    PLACEHOLDERS,
    Ambiguity,
    Conventions,
    Evidence,
    choose_convention,
    is_code_heading,
    usual_mark,
)
from json_data import DECODER
from numbers_in_text import EXACT_DIGITS, read_number
from values import Value

# JSON's numbers, without codes such as 12E3.
NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+(?:[eE][+-]?[0-9]{1,4})?|[eE][+-][0-9]{1,4})?")
# An amount with a unit stays text, since a number would lose the unit.
FIGURE = re.compile(r"[-−(]?[0-9.,'’ \u00a0\u202f]+[-)]?")
BOOLEANS = {"true": True, "false": False}


def parsed(text: str) -> Value:
    """Returns None unless the text is a list or a map in JSON."""
    try:
        return DECODER.decode(text) if text[0] in "[{" else None
    except ValueError:
        return None


def number_of(text: str, mark: str) -> bytes:
    if mark == "." and NUMBER.fullmatch(text):
        return text.encode()
    whole, _, decimals = text.rstrip("-)").partition(mark)
    sign = "-" if text[0] in "-−(" or text[-1] == "-" else ""
    return f"{sign}{re.sub('[^0-9]', '', whole) or 0}{'.' * bool(decimals)}{decimals}".encode()


class TextColumn:
    def __init__(self, name: str, reads_figures: bool) -> None:
        self.name, self.marks = name, Evidence()
        self.kinds = {"nested", "boolean", "number"} if reads_figures else {"nested"}
        self.has_values = False

    def is_number(self, text: str) -> bool:
        if text.removeprefix("-").isdigit():
            # Most programs that read JSON would round a longer one.
            return bool(NUMBER.fullmatch(text)) and len(text.removeprefix("-")) <= EXACT_DIGITS
        if NUMBER.fullmatch(text) and not re.fullmatch(r"-?[1-9][0-9]{0,2}\.[0-9]{3}", text):
            self.marks.proven.add(".")
            return True
        return bool(FIGURE.fullmatch(text)) and self.marks.add(text, read_number, ".", ",")

    def add(self, text: str) -> None:
        if text.lower() in PLACEHOLDERS:
            return
        self.has_values = True
        if "number" in self.kinds and self.is_number(text):
            self.kinds = {"number"}
        else:
            self.kinds &= {"boolean"} if text.lower() in BOOLEANS else set() if parsed(text) is None else {"nested"}

    def reader(self, mark: str | None) -> Callable[[str], Value] | None:
        if not self.has_values or not self.kinds:
            return None
        if "number" not in self.kinds:
            return parsed if "nested" in self.kinds else lambda text: BOOLEANS[text.lower()]
        if is_code_heading(self.name) or len(self.marks.proven) > 1 or (not mark and self.marks.ambiguous_cell):
            return None
        mark = mark or "."
        return lambda text: number_of(text, mark)


class TextColumns:
    """Without `reads_figures`, as for a workbook, whose cells have types already, only lists and maps are read."""

    def __init__(
        self,
        header: list[str],
        rows: Iterable[list[Value]],
        conventions: Conventions,
        separator: str | None,
        reads_figures: bool,
    ) -> None:
        columns = [TextColumn(name, reads_figures) for name in header]
        for row in rows:
            for column, cell in zip(columns, row, strict=False):
                if column.kinds and isinstance(cell, str):
                    column.add(cell.strip())
        numbers = [column for column in columns if column.kinds == {"number"}]
        neighbours = {mark for column in numbers for mark in column.marks.proven}
        self.ambiguous: list[Ambiguity] = []
        self._readers = []
        for index, column in enumerate(columns):
            example = column.marks.ambiguous_cell or ""
            mark = choose_convention(
                column.marks, conventions.get("decimal_mark"), neighbours, usual_mark(example, separator)
            )
            if reader := column.reader(mark):
                self._readers.append((index, reader))
            elif example and not mark and column.kinds == {"number"}:
                self.ambiguous.append(Ambiguity(column=f"“{column.name[:40]}”", example=example))

    def typed(self, row: list[Value]) -> list[Value]:
        row = list(row)
        for index, reader in self._readers:
            if (
                index < len(row)
                and isinstance(row[index], str)
                and (text := row[index].strip()).lower() not in PLACEHOLDERS
            ):
                row[index] = reader(text)
        return row
