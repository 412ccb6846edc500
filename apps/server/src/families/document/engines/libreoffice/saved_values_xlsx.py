"""Saved values in an XLSX."""

import re
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from package_links import linked_parts
from saved_values import Errors, copy_package

FORMULA = re.compile(rb">([^<]+)</(?:\w+:)?(?:f|definedName)>")
CELL = re.compile(
    rb"<(?:\w+:)?c\b(?P<cell>[^>]*)>\s*(?P<formula><(?:\w+:)?f\b(?P<kind>[^>]*?)(?:/>|>(?P<text>[^<]*)</(?:\w+:)?f>))"
    rb"\s*(?:<(?:\w+:)?v\b[^>]*?(?:/>|>(?P<value>[^<]*)))?"
)
# Strings, sheet names and table column names may contain any characters.
NOT_CODE = re.compile(rb'"[^"\n]*"|&quot;.*?&quot;|\'[^\'\n]*\'|\[[^\]\n]*\]')
CALL = re.compile(rb"(?<![\w.\x80-\xff])([A-Za-z_\x80-\xff][\w.\x80-\xff]*)\(")
NAME = re.compile(rb"[\w.\x80-\xff]+")
ADDRESS, SHARED = re.compile(rb"""\br=["'](\w+)"""), re.compile(rb"""\bsi=["'](\d+)""")
NEWER = re.compile(rb"_XLFN\.|_XLWS\.")
OOXML, ALL_SYMBOLS = 5, 0x7FFFFFFF


def known_functions(services: Any) -> set[bytes]:
    mapper = services.createInstance("com.sun.star.sheet.FormulaOpCodeMapper")
    return {NEWER.sub(b"", entry.Name.upper().encode()) for entry in mapper.getAvailableMappings(OOXML, ALL_SYMBOLS)}


class XlsxSavedValues:
    """`has_placeholders` is for a workbook whose writer calculated nothing, and saved 0 for each formula."""

    def __init__(self, path: Path, functions: set[bytes], allows_newer: bool, has_placeholders: bool) -> None:
        self._path, self._functions = path, functions
        self._allows_newer, self._has_placeholders = allows_newer, has_placeholders
        self._unknown_names: set[bytes] = set()

    def _is_unknown(self, formulas: bytes) -> bool:
        code = NOT_CODE.sub(b" ", formulas).upper()
        calls = set(CALL.findall(code))
        if not self._allows_newer and any(map(NEWER.match, calls)):
            return True
        if any(NEWER.sub(b"", call) not in self._functions for call in calls):
            return True
        return bool(self._unknown_names) and not self._unknown_names.isdisjoint(NAME.findall(code))

    def _has_value(self, cell: re.Match[bytes]) -> bool:
        if re.search(rb"""\bt=["']e["']""", cell["cell"]):
            return False
        if cell["value"]:
            return not (self._has_placeholders and cell["value"] == b"0")
        return not self._has_placeholders and bool(re.search(rb"""\bt=["']str["']""", cell["cell"]))

    def _without_formulas(self, sheet: bytes, errors: set[str]) -> tuple[bytes, list[str]]:
        if not errors and not self._is_unknown(b"\n".join(FORMULA.findall(sheet))):
            return sheet, []
        addresses: list[str] = []
        # Only the first cell of a shared formula contains its text. If that is removed, the others must be too.
        removed_groups: set[bytes] = set()

        def rewritten(cell: re.Match[bytes]) -> bytes:
            address = place[1].decode() if (place := ADDRESS.search(cell["cell"])) else ""
            group = shared[1] if (shared := SHARED.search(cell["kind"])) else None
            is_unsupported = address in errors or self._is_unknown(cell["text"] or b"")
            if group not in removed_groups and not (is_unsupported and self._has_value(cell)):
                return cell[0]
            if group and cell["text"]:
                removed_groups.add(group)
            addresses.append(address)
            return cell[0].replace(cell["formula"], b"", 1)

        return CELL.sub(rewritten, sheet), addresses

    def remove_formulas(self, output: Path, errors: Errors) -> list[str]:
        replaced: list[str] = []
        with ZipFile(self._path) as package:
            if "xl/workbook.xml" not in package.NameToInfo:
                return []
            workbook = ElementTree.fromstring(package.read("xl/workbook.xml"))
            for name in workbook.iterfind("{*}definedNames/*"):
                if self._is_unknown((name.text or "").encode()):
                    self._unknown_names.add(name.get("name", "").encode().upper())
            changed = {}
            for title, part in sheet_parts(package, workbook):
                sheet, addresses = self._without_formulas(package.read(part), errors.get(title, set()))
                if addresses:
                    changed[part] = sheet
                    replaced += [f"{title}!{address}" for address in addresses]
            if changed:
                copy_package(package, output, changed)
        return replaced


def sheet_parts(package: ZipFile, workbook: ElementTree.Element) -> list[tuple[str, str]]:
    targets = linked_parts(package, "xl/workbook.xml")
    return [
        (sheet.get("name", ""), targets[value])
        for sheet in workbook.iterfind("{*}sheets/*")
        for key, value in sheet.items()
        if key.endswith("}id") and value in targets
    ]
