"""Reads OpenDocument text, sheets, slides and drawings, packaged or flat."""

import re
import zipfile
from pathlib import Path
from typing import Any

from cell_values import column_name, sheet_role
from package import Package, attribute, name_of, parse
from reading import Reading, Role, names

SKIPPED = names("annotation binary-data scripts meta settings forms title desc object tracked-changes")
SPACES = {"s", "tab", "line-break", "p", "h"}
# Text inside any other element of a paragraph is a field, which may be recalculated.
STATIC = {"p", "h", "span", "a", "ruby", "ruby-base", "meta-field", "text-input", "sequence"}
UNSURE = names("notes note-citation number covered-table-cell table-of-content master-styles styles automatic-styles")
PROPERTIES = ("display", "text-position", "visibility")
MAX_REPEATS = 1000
MILLIMETRES = {"cm": 10, "mm": 1, "in": 25.4, "pt": 25.4 / 72}


def length_of(element: Any, name: str) -> float | None:
    match = re.fullmatch(r"(-?\d*\.?\d+)(cm|mm|in|pt)", attribute(element, name) or "")
    return float(match[1]) * MILLIMETRES[match[2]] if match else None


def slide_size(styles: Any) -> list[float | None]:
    name = next((attribute(one, "page-layout-name") for one in styles.iter("{*}master-page")), None)
    layouts = [one[0] for one in styles.iter("{*}page-layout") if attribute(one, "name") == name and len(one)]
    return [length_of(layouts[0], side) if layouts else None for side in ("page-width", "page-height")]


def is_off_the_slide(shape: Any, size: list[float | None]) -> bool:
    sides = zip(("x", "y"), ("width", "height"), size, strict=True)
    spans = [(length_of(shape, start), length_of(shape, length), limit) for start, length, limit in sides]
    return any(start and length and limit and not -length < start < limit for start, length, limit in spans)


class OpenDocumentReader:
    def __init__(self, roots: list[Any], reading: Reading) -> None:
        self.reading = reading
        self.styles = {attribute(one, "name"): one for root in roots for one in root.iterfind("*/{*}style")}
        self.resolved_styles: dict[str | None, dict[str, str]] = {}
        self.deletions = {
            attribute(region, "id"): " ".join("".join(line.itertext()) for line in region.iterfind("{*}deletion/{*}p"))
            for region in roots[-1].iter("{*}changed-region")
        }
        self.place = ""
        self.slides = 0
        self.size = slide_size(roots[0])

    def _properties_of(self, name: str | None) -> dict[str, str]:
        if name not in self.resolved_styles:
            # Set first, since styles may be based on each other.
            self.resolved_styles[name] = {}
            if name and (style := self.styles.get(name)) is not None:
                own = {key: value for part in style for key in PROPERTIES if (value := attribute(part, key))}
                self.resolved_styles[name] = self._properties_of(attribute(style, "parent-style-name")) | own
        return self.resolved_styles[name]

    def _role_of(self, element: Any, name: str, properties: dict[str, str]) -> Role:
        is_hidden = properties.get("display") in ("none", "false") or properties.get("visibility") == "hidden"
        if name in ("p", "h"):
            is_hidden |= any(attribute(mark, "is-hidden") == "true" for mark in element.iter("{*}hidden-paragraph"))
        if is_hidden or (name == "section" and attribute(element, "display") == "none"):
            return Role.HIDDEN
        # A shape may be shown only on screen, only on paper, or not at all.
        is_conditional = attribute(element, "display") in ("condition", "none", "screen", "printer")
        is_conditional |= name in ("p", "h") and element.find("{*}hidden-paragraph") is not None
        is_conditional |= name == "p" and self.slides > 0 and element.find(".//{*}page-number") is not None
        if self.reading.scope.source_kind == "slides" and name_of(element.getparent()) == "page":
            is_conditional |= is_off_the_slide(element, self.size)
        is_field = name not in STATIC and name_of(element.getparent()) in STATIC
        return Role.OPTIONAL if name in UNSURE or is_conditional or (is_field and not len(element)) else Role.SHOWN

    def walk(self, element: Any, role: Role) -> None:
        name = name_of(element)
        if name in SKIPPED or name.endswith("-source"):
            return
        properties = self._properties_of(attribute(element, "style-name"))
        if name == "table" and name_of(element.getparent()) == "spreadsheet":
            self._sheet(element, properties.get("display") == "false")
        elif name == "change":
            self.reading.add(self.deletions.get(attribute(element, "change-id")), Role.HIDDEN)
        elif name == "note" or (attribute(element, "anchor-type") and name_of(element.getparent()) in STATIC):
            self.reading.add(" " if name == "note" else None, role)
            self.reading.enter_aside()
            self._content(element, name, role, properties)
            self.reading.leave_aside()
        else:
            self._content(element, name, role, properties)

    def _content(self, element: Any, name: str, outer: Role, properties: dict[str, str]) -> None:
        if properties.get("display") == "true" and name_of(element.getparent()) == name == "span":
            outer = min(outer, Role.OPTIONAL)
        role = max(outer, self._role_of(element, name, properties))
        if name == "page":
            self.slides += 1
            self.place = f"slide {self.slides}"
        if name in ("p", "h", "page"):
            self.reading.start(self.place)
        is_apart = name in SPACES or not properties.get("text-position", "0").startswith("0")
        self.reading.add(" " if is_apart else None, outer)
        self.reading.add(element.text, role)
        for child in element:
            self.walk(child, role)
            self.reading.add(child.tail, role)
        self.reading.add(" " if is_apart else None, outer)

    def _sheet(self, sheet: Any, is_hidden: bool) -> None:
        is_partly_printed = any(attribute(one, "print-ranges") for one in sheet.getparent())
        role = sheet_role(self.reading, is_hidden, is_partly_printed)
        hidden_columns: list[bool] = []
        for column in sheet.iter("{*}table-column"):
            repeats = int(attribute(column, "number-columns-repeated") or 1)
            hidden_columns += [attribute(column, "visibility") not in (None, "visible")] * min(repeats, 2**14)
        number = 1
        for row in sheet.iter("{*}table-row"):
            repeats = int(attribute(row, "number-rows-repeated") or 1)
            is_unseen = attribute(row, "visibility") not in (None, "visible")
            index = 0
            for cell in row:
                width = int(attribute(cell, "number-columns-repeated") or 1)
                if len(cell):
                    self.place = f"cell {attribute(sheet, 'name')}!{column_name(index)}{number}"
                    is_sure = not (is_unseen or any(hidden_columns[index : index + width]))
                    for _ in range(min(repeats * width, MAX_REPEATS)):
                        self._cell(cell, role if is_sure else max(role, Role.OPTIONAL))
                index += width
            number += repeats

    def _cell(self, cell: Any, role: Role) -> None:
        # The saved text of a number or a date is in the language of whoever saved it.
        is_text = attribute(cell, "value-type") in ("string", None)
        text = "".join(cell.itertext())
        is_plain = attribute(cell, "value") == text
        self.reading.unread_cells += not (is_text or is_plain)
        has_formula = attribute(cell, "formula") is not None
        if has_formula and text.startswith(("#", "Err:")):
            self.reading.error_places.append(self.place)
        self.walk(cell, role if (is_text or is_plain) and not has_formula else max(role, Role.OPTIONAL))


def read(path: Path, reading: Reading) -> None:
    if zipfile.is_zipfile(path):
        with Package(path) as package:
            roots = [package.xml(part) for part in ("styles.xml", "content.xml") if part in package.NameToInfo]
    else:
        roots = [parse(path.read_bytes())]
    reader = OpenDocumentReader(roots, reading)
    for part in (part for root in reversed(roots) for part in root):
        reader.walk(part, Role.SHOWN)
