"""Finds the fonts that a document's text asks for and this machine lacks."""

import re
from collections.abc import Iterator
from typing import Any

from text_walk import drawn_texts, portions, writer_paragraphs

# Free fonts in which every letter is as wide as in the original. Symbols have no widths that matter.
TWINS = {
    "liberation sans": ("arial", "arialmt", "helvetica", "albany", "arimo"),
    "liberation serif": ("times new roman", "timesnewromanpsmt", "times", "thorndale", "tinos"),
    "liberation mono": ("courier new", "courier", "cumberland", "cousine"),
    "liberation sans narrow": ("arial narrow",),
    "carlito": ("calibri",),
    "caladea": ("cambria",),
    "gelasio": ("georgia",),
    "opensymbol": ("symbol", "starsymbol", "wingdings", "wingdings 2", "wingdings 3", "webdings"),
}
GENERIC = {"", "serif", "sans-serif", "sans", "monospace"}
# RTF names a font once for each code page.
CODE_PAGE = re.compile(r" (CE|Cyr|Greek|Tur|Baltic|\((Hebrew|Arabic|Vietnamese|Body|Headings)\))$", re.I)
ASIAN = "\u1100-\u11ff\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
COMPLEX = "\u0590-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc"
# A run has a font for each of three groups of scripts.
SCRIPTS = {
    "CharFontName": re.compile(rf"[^\W{ASIAN}{COMPLEX}]"),
    "CharFontNameAsian": re.compile(f"[{ASIAN}]"),
    "CharFontNameComplex": re.compile(f"[{COMPLEX}]"),
}
NUMBERS_AND_FORMULAS, TEXTS = 1 | 2 | 16, 4


def drawn_runs(shapes: Any) -> Iterator[tuple[Any, str]]:
    for shape in drawn_texts(shapes):
        yield from ((portion, portion.String) for paragraph in shape for portion in paragraph)


def sheet_runs(sheet: Any) -> Iterator[tuple[Any, str]]:
    for alike in sheet.UniqueCellFormatRanges:
        if alike.queryContentCells(NUMBERS_AND_FORMULAS).Count:
            yield alike, "0"
        for area in alike.queryContentCells(TEXTS):
            yield alike, "".join(str(cell) for row in area.DataArray for cell in row)


def runs_of(document: Any) -> Iterator[tuple[Any, str]]:
    """Each piece of text, after the object that has its font."""
    if document.supportsService("com.sun.star.text.GenericTextDocument"):
        yield from ((one, one.String) for paragraph in writer_paragraphs(document) for one in portions(paragraph))
        yield from drawn_runs(document.DrawPage)
    elif document.supportsService("com.sun.star.sheet.SpreadsheetDocument"):
        for sheet in document.Sheets:
            if sheet.IsVisible:
                yield from sheet_runs(sheet)
                yield from drawn_runs(sheet.DrawPage)
    else:
        for page in document.DrawPages:
            if getattr(page, "Visible", True):
                yield from drawn_runs(page)


def used_fonts(document: Any) -> list[str]:
    names = dict.fromkeys(
        run.getPropertyValue(font)
        for run, text in runs_of(document)
        for font, script in SCRIPTS.items()
        if script.search(text)
    )
    return list(dict.fromkeys(CODE_PAGE.sub("", name.split(";")[0].strip()) for name in names if name))


class Fonts:
    def __init__(self, services: Any) -> None:
        self._toolkit = services.createInstance("com.sun.star.awt.Toolkit")
        self._installed = self._available()

    def _available(self) -> set[str]:
        device = self._toolkit.createScreenCompatibleDevice(1, 1)
        names = {font.Name.lower() for font in device.FontDescriptors}
        return GENERIC | names | {name for twin, originals in TWINS.items() if twin in names for name in originals}

    def replaced_in(self, document: Any) -> list[str]:
        missing = [name for name in used_fonts(document) if name.lower() not in self._installed]
        # The document may have brought its own fonts along.
        available = self._available() if missing else set()
        return [name for name in missing if name.lower() not in available]
