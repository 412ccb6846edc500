"""Reads SpreadsheetML."""

import re
from pathlib import Path
from typing import Any

from cell_values import add_number, column_name, sheet_role
from lxml import etree
from package import Package, link_id
from reading import Reading, Role

BUILT_IN_FORMATS = {"0": "General", "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"}
ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
ON = ("1", "true")
MAX_MERGED_CELLS = 10_000


def text_of(string: Any) -> str:
    """Without the phonetic guides, which Excel does not show."""
    if len(string) == 1 and len(string[0]) == 0:
        text = string[0].text or ""
    else:
        text = "".join(
            f" {one.text or ''} " if one.getparent().find("{*}rPr/{*}vertAlign") is not None else one.text or ""
            for one in (*string.iterfind("{*}t"), *string.iterfind("{*}r/{*}t"))
        )
    return ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text


def number_formats(styles: Any) -> list[str]:
    own = {one.get("numFmtId"): one.get("formatCode") for one in styles.iterfind("{*}numFmts/{*}numFmt")}
    codes = BUILT_IN_FORMATS | own
    return [codes.get(one.get("numFmtId", "0"), "?") for one in styles.iterfind("{*}cellXfs/{*}xf")]


def cells_in(area: str) -> list[str]:
    corners = re.findall(r"([A-Z]+)(\d+)", area)
    left, right = (sum(26**power * (ord(one) - 64) for power, one in enumerate(corners[at][0][::-1])) for at in (0, -1))
    rows = range(int(corners[0][1]), int(corners[-1][1]) + 1)[:MAX_MERGED_CELLS]
    return [f"{column_name(column)}{row}" for column in range(left - 1, right)[:100] for row in rows]


class SheetReader:
    def __init__(self, package: Package, reading: Reading, parts: dict[str, str]) -> None:
        self.package, self.reading = package, reading
        self.strings = [text_of(one) for one in package.xml(parts["sharedStrings"])] if "sharedStrings" in parts else []
        self.formats = number_formats(package.xml(parts["styles"])) if "styles" in parts else []

    def read(self, part: str, title: str, role: Role) -> None:
        data = self.package.read(part)
        # Merged cells are listed after the rows, which are read as a stream.
        merged = re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', data[data.rfind(b"sheetData") :])
        unseen = {cell for area in merged for cell in cells_in(area.decode())[1:]}
        hidden_columns: set[str] = set()
        rows = etree.iterparse(self.package.open(part), tag=("{*}row", "{*}col"), resolve_entities=False)
        for _, line in rows:
            is_hidden = line.get("hidden") in ON or line.get("ht", line.get("width")) == "0"
            if line.get("min") and is_hidden:
                hidden_columns.update(map(column_name, range(int(line.get("min")) - 1, int(line.get("max")))))
            for cell in line:
                if len(cell):
                    address = cell.get("r", "")
                    is_unseen = is_hidden or address in unseen or address.rstrip("0123456789") in hidden_columns
                    place = f"cell {title}!{address}"
                    self._cell(cell, place, max(role, Role.OPTIONAL) if is_unseen else role, unseen)
            line.clear()

    def _cell(self, cell: Any, place: str, role: Role, unseen: set[str]) -> None:
        first, kind = cell[0], cell.get("t", "n")
        value = first.text
        if first.tag.endswith("}f"):
            # A formula may be recalculated, as TODAY() is. Its errors are counted separately.
            role = max(role, Role.OPTIONAL)
            unseen.update(cells_in(first.get("ref")) if first.get("t") == "array" and first.get("ref") else ())
            value = cell.findtext("{*}v")
            self.reading.has_unsaved_values |= not value and kind != "str"
        style = int(cell.get("s", "0"))
        code = self.formats[style] if style < len(self.formats) else "General"
        if code.replace('""', "").startswith(";;"):
            role = max(role, Role.OPTIONAL)
        if kind == "inlineStr" and (string := cell.find("{*}is")) is not None:
            self.reading.add_passage(place, text_of(string), role)
        elif not value or value.isspace():
            return
        elif kind == "n":
            add_number(self.reading, place, float(value), code, role)
        elif kind == "s":
            self.reading.add_passage(place, self.strings[int(value)], role)
        elif kind == "b":
            self.reading.add_passage(place, "TRUE" if value in ON else "FALSE", max(role, Role.OPTIONAL))
        else:
            self.reading.unread_cells += kind == "d"
            self.reading.error_places += [place] if kind == "e" else []
            self.reading.add_passage(place, value, role if kind == "str" else max(role, Role.OPTIONAL))


def read(path: Path, reading: Reading) -> None:
    with Package(path) as package:
        main = package.main_part()
        workbook, links = package.xml(main), package.links(main)
        reading.has_unsaved_values = any(one.get("fullCalcOnLoad") in ON for one in workbook.iterfind("{*}calcPr"))
        reader = SheetReader(package, reading, dict(links.values()))
        # Calc prints only the sheets that have a print area, if any has one.
        has_print_area = workbook.find("{*}definedNames/*[@name='_xlnm.Print_Area']") is not None
        for sheet in workbook.iterfind("{*}sheets/{*}sheet"):
            kind, part = links.get(link_id(sheet), ("", ""))
            if kind == "worksheet":
                is_hidden = sheet.get("state", "visible") != "visible"
                reader.read(part, sheet.get("name"), sheet_role(reading, is_hidden, has_print_area))
