"""Reads WordprocessingML."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from package import Package, attribute, link_id, name_of
from reading import Reading, Role
from word_numbers import ListNumbers

# A word processor shows the saved text of these fields. It recalculates the others, such as page numbers.
STATIC_FIELD = re.compile(r"\s*(MERGEFIELD|HYPERLINK|FORMTEXT|ADDIN|CITATION|QUOTE|FILLIN|SEQ|REF)\b", re.I)
# These have no saved text, and show a part of their code.
SHOWN_CODE = re.compile(r"\s*(EQ|MACROBUTTON)\b", re.I)
SYMBOL_FONT = re.compile(r"symbol$|wingdings|webdings|dingbats|mt extra", re.I)
WITH_HEADERS = {"pdf", "docx", "doc", "odt", "rtf", "dotx", "ott", "fodt"}
SKIPPED = {"pPr", "rPr", "tblPr", "tblGrid", "trPr", "tcPr", "sectPr", "sdtPr", "sdtEndPr", "Fallback"}
ROLES = {"del": Role.HIDDEN, "moveFrom": Role.HIDDEN, "oMath": Role.OPTIONAL, "rt": Role.OPTIONAL}
SPACES = {"tab", "ptab", "br", "cr", "noBreakHyphen", "sym", "footnoteRef", "endnoteRef"}
OFF = ("0", "false", "off")

RunStyle = dict[str, str]


@dataclass
class Field:
    code: str = ""
    has_result: bool = False


def is_on(switch: Any) -> bool:
    return switch is not None and attribute(switch, "val") not in OFF


def run_style_of(properties: Any) -> RunStyle:
    """The run properties that decide whether and how text is seen."""
    run_style = {}
    for one in properties if properties is not None else ():
        name = name_of(one)
        if name in ("vanish", "vertAlign", "position", "rStyle"):
            run_style[name] = attribute(one, "val") or "1"
        elif name == "rFonts" and (font := attribute(one, "ascii")):
            run_style["font"] = font
    return run_style


class WordReader:
    def __init__(self, package: Package, reading: Reading) -> None:
        self.package, self.reading = package, reading
        self.main = package.main_part()
        self.links = package.links(self.main)
        self.styles = {attribute(one, "styleId"): one for one in self._children_of("styles")}
        self.resolved_styles: dict[str | None, RunStyle] = {}
        self.fields: list[Field] = []
        self.cited: dict[tuple[str, str | None], Role] = {}
        # A PDF has as plain text what Word generates or shows in a picture: numbers, and the labels of charts.
        self.is_from_pages = reading.scope.is_result and reading.scope.source_kind == "pdf"
        self.list_numbers = ListNumbers(self._children_of("numbering") if self.is_from_pages else [])

    def read(self) -> None:
        document = self.package.xml(self.main)
        self._walk(document, Role.SHOWN, {})
        for kind in ("footnote", "endnote"):
            for note in self._children_of(f"{kind}s"):
                self._walk(note, self.cited.get((kind, attribute(note, "id")), Role.OPTIONAL), {})
        if self.is_from_pages:
            self._add_footnote_numbers(document)
        shown = self._first_page_margins(document) if self.reading.scope.target in WITH_HEADERS else []
        for key, (kind, path) in self.links.items():
            if kind in ("header", "footer"):
                self._walk(self.package.xml(path), Role.SHOWN if key in shown else Role.OPTIONAL, {})

    def _add_footnote_numbers(self, document: Any) -> None:
        """Each is shown twice: in the text and before its note."""
        first = int(attribute(document.find(".//{*}footnotePr/{*}numStart"), "val") or 1)
        for reference in document.iter("{*}footnoteReference"):
            if not attribute(reference, "customMarkFollows"):
                self.reading.add(f" {first} {first} ")
                first += 1

    def _children_of(self, kind: str) -> list[Any]:
        return [child for one, path in self.links.values() if one == kind for child in self.package.xml(path)]

    def _first_page_margins(self, document: Any) -> list[str]:
        """Which of the other headers and footers are printed depends on where the pages break."""
        section = document.find(".//{*}sectPr")
        if section is None:
            return []
        title_page = section.find("{*}titlePg")
        kind = "first" if is_on(title_page) else "default"
        return [
            link_id(one) for one in section if name_of(one).endswith("Reference") and attribute(one, "type") == kind
        ]

    def _style(self, name: str | None) -> RunStyle:
        if name not in self.resolved_styles:
            # Set first, since styles may be based on each other.
            self.resolved_styles[name] = {}
            if name and (style := self.styles.get(name)) is not None:
                base = self._style(attribute(style.find("{*}basedOn"), "val"))
                self.resolved_styles[name] = base | run_style_of(style.find("{*}rPr"))
        return self.resolved_styles[name]

    def _walk(self, parent: Any, role: Role, run_style: RunStyle) -> None:
        for element in parent:
            name = name_of(element)
            if name == "r":
                self._run(element, role, run_style)
            elif name == "p":
                self.reading.start()
                self.reading.add(f"{self.list_numbers.next_label(element)} " if self.is_from_pages else None)
                self._walk(element, role, self._style(attribute(element.find("{*}pPr/{*}pStyle"), "val")))
                self.reading.start()
            elif name == "docPr" and self.is_from_pages:
                self.reading.add(f" {attribute(element, 'descr') or ''} ")
            elif name == "txbxContent":
                self.reading.enter_aside()
                self._walk(element, role, {})
                self.reading.leave_aside()
            elif name not in SKIPPED:
                self._walk(element, max(role, self._role_of(element, name)), run_style)

    def _role_of(self, element: Any, name: str) -> Role:
        if name == "fldSimple" and not STATIC_FIELD.match(attribute(element, "instr") or ""):
            return Role.OPTIONAL
        # A bound control shows its data, which may be newer than its saved text.
        if name == "sdt" and element.xpath(
            "*[local-name()='sdtPr']/*[contains('showingPlcHdr dataBinding docPartObj date', local-name())]"
        ):
            return Role.OPTIONAL
        if name == "tr" and (element.find("{*}trPr/{*}del") is not None or is_on(element.find("{*}trPr/{*}hidden"))):
            return Role.HIDDEN
        if name in ("inline", "anchor") and attribute(element.find("{*}docPr"), "hidden") in ("1", "true"):
            return Role.HIDDEN
        if name == "tc" and (merge := element.find("{*}tcPr/{*}vMerge")) is not None:
            return Role.SHOWN if attribute(merge, "val") == "restart" else Role.OPTIONAL
        return ROLES.get(name, Role.SHOWN)

    def _run(self, run: Any, role: Role, inherited: RunStyle) -> None:
        own = run_style_of(run.find("{*}rPr"))
        styled = self._style(own.get("rStyle"))
        # A character style that hides text shows it in a paragraph whose style hides it.
        is_reversed = all(one.get("vanish", "0") not in OFF for one in (inherited, styled))
        run_style = inherited | styled | ({"vanish": "0"} if is_reversed else {}) | own
        if run_style.get("vanish", "0") not in OFF:
            role = Role.HIDDEN
        elif "font" in run_style and SYMBOL_FONT.search(run_style["font"]):
            role = max(role, Role.OPTIONAL)
        is_raised = run_style.get("vertAlign", "baseline") != "baseline" or run_style.get("position", "0") != "0"
        for element in run:
            name = name_of(element)
            # A picture in the line parts the words beside it, and its description may take its place.
            if name == "drawing" and element.find("{*}inline") is not None:
                self.reading.add(" ", role)
            if name in ("t", "delText"):
                self._text(f" {element.text or ''} " if is_raised else element.text, role)
            elif name == "fldChar":
                self._field_mark(attribute(element, "fldCharType"))
            elif name == "instrText" and self.fields:
                self.fields[-1].code += element.text or ""
                if SHOWN_CODE.match(self.fields[-1].code):
                    self.reading.add(element.text, max(role, Role.OPTIONAL))
            elif name in ("footnoteReference", "endnoteReference"):
                self.cited[name.removesuffix("Reference"), attribute(element, "id")] = role
                self.reading.add(" ", role)
            elif name not in SKIPPED:
                self.reading.add(" " if name in SPACES else None, role)
                self._walk(element, role, inherited)

    def _text(self, text: str | None, role: Role) -> None:
        is_static = all(field.has_result and STATIC_FIELD.match(field.code) for field in self.fields)
        self.reading.add(text, role if is_static else max(role, Role.OPTIONAL))

    def _field_mark(self, kind: str | None) -> None:
        if kind == "begin":
            self.fields.append(Field())
        elif self.fields and kind == "separate":
            self.fields[-1].has_result = True
        elif self.fields:
            self.fields.pop()


def read(path: Path, reading: Reading) -> None:
    with Package(path) as package:
        WordReader(package, reading).read()
