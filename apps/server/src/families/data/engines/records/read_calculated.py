"""Reads the flat OpenDocument file that LibreOffice saves after it has calculated a workbook's formulas."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse

from flatten import Table
from hidden_cells import HiddenCells
from read_sheets import rows_of
from values import Value

OFFICE, STYLE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
SPACES = {f"{TEXT}s": " ", f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}


def shown_text(element: Element) -> str:
    if element.tag in SPACES:
        return SPACES[element.tag] * int(element.get(f"{TEXT}c", "1"))
    return (element.text or "") + "".join(shown_text(child) + (child.tail or "") for child in element)


def cell_value(cell: Element) -> Value:
    kind, shown = cell.get(f"{OFFICE}value-type"), "\n".join(map(shown_text, cell.iterfind(f"{TEXT}p")))
    if kind == "boolean":
        return cell.get(f"{OFFICE}boolean-value") == "true"
    if kind == "date":
        return cell.get(f"{OFFICE}date-value")
    if kind == "time":
        return re.sub(r"PT(\d+)H(\d+)M([\d.]+)S", r"\1:\2:\3", cell.get(f"{OFFICE}time-value", ""))
    number = cell.get(f"{OFFICE}value")
    # A number that is shown with leading zeros is a code.
    return shown if kind == "string" or not number or re.fullmatch(r"0\d[\d -]*", shown) else number.encode()


def shown_value(cell: Element, hidden: HiddenCells) -> Value:
    value = cell_value(cell)
    return value if value == "" or any(map(shown_text, cell.iterfind(f"{TEXT}p"))) else hidden.masked(value)


def is_hidden(row_or_column: Element) -> bool:
    return row_or_column.get(f"{TABLE}visibility", "visible") != "visible"


def cells_of(row: Element, hidden: HiddenCells) -> list[Value]:
    runs = [(shown_value(cell, hidden), int(cell.get(f"{TABLE}number-columns-repeated", "1"))) for cell in row]
    while runs and runs[-1][0] == "":
        runs.pop()
    return [value for value, count in runs for _ in range(count)]


def rows_in_table(events: Iterator[tuple[str, Element]], hidden: HiddenCells) -> Iterator[list[Value]]:
    columns, hidden_columns = range(0), set[int]()
    for event, element in events:
        if event == "end" and element.tag == f"{TABLE}table":
            return
        if event == "end" and element.tag == f"{TABLE}table-column":
            columns = range(columns.stop, columns.stop + int(element.get(f"{TABLE}number-columns-repeated", "1")))
            hidden_columns.update(columns if is_hidden(element) else ())
        if event == "end" and element.tag == f"{TABLE}table-row":
            if cells := hidden.shown(cells_of(element, hidden), is_hidden(element), hidden_columns):
                yield from [cells] * int(element.get(f"{TABLE}number-rows-repeated", "1"))
            element.clear()


def read_calculated(path: str, hidden: HiddenCells) -> Iterator[Table]:
    hidden_styles = set()
    events = iterparse(path, ("start", "end"))
    for event, element in events:
        if event == "end" and element.find(f"{STYLE}table-properties[@{TABLE}display='false']") is not None:
            hidden_styles.add(element.get(f"{STYLE}name"))
        elif event == "start" and element.tag == f"{TABLE}table":
            is_shown = element.get(f"{TABLE}style-name", "") not in hidden_styles
            rows = rows_of(rows_in_table(events, hidden if is_shown else HiddenCells(are_kept=True)))
            if is_shown:
                yield Table(element.get(f"{TABLE}name", ""), None, rows)
