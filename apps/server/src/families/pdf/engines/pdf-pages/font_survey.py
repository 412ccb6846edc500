"""Finds which letters of a PDF's fonts are in use. It reads all content, so hidden layers and notes count too."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import pikepdf
from filewright_worker import Refusal
from letters.font_tables import FILE_KEYS, read_names
from letters.glyph_names import Usage
from pikepdf import Array, Dictionary, Name, Object, Stream, String
from rewrite import open_to_rewrite


@dataclass
class FontSurvey:
    """Fonts are identified by the object number of their file."""

    # A form's fonts stay whole, because new entries may use other letters.
    for_forms: set[int]
    # Only for Type 1 fonts. MuPDF cuts down the other kinds.
    usage: dict[int, Usage]


class UnknownFont(Exception):
    """Some text takes its font from the content around it."""


def _entries(holder: Object, key: str) -> Object:
    found = holder.get(key)
    return found if isinstance(found, Dictionary) else Dictionary()


def _file_of(font: Object) -> int | None:
    if not isinstance(font, Dictionary):
        return None
    descendants = font.get("/DescendantFonts")
    descriptor = _entries(descendants[0] if isinstance(descendants, Array) else font, "/FontDescriptor")
    return next((int(descriptor[key].objgen[0]) for key in FILE_KEYS if isinstance(descriptor.get(key), Stream)), None)


def _files_in(resources: Object) -> set[int]:
    return {file for _, font in _entries(resources, "/Font").items() if (file := _file_of(font))}


def _is_type1(font: Object) -> bool:
    return isinstance(font, Dictionary) and font.get("/Subtype") in (Name.Type1, Name.MMType1) and bool(_file_of(font))


def _shown_codes(content: Object) -> Iterator[tuple[Object, set[int]]]:
    """Yields each font of a page, form or pattern, with the codes that it shows."""
    resources = _entries(content, "/Resources")
    codes: dict[tuple[str, str], set[int]] = defaultdict(set)
    current: tuple[str, str] | None = None
    saved = []
    states = {name for name, state in _entries(resources, "/ExtGState").items() if "/Font" in state}
    for operands, operator in pikepdf.parse_content_stream(content, "q Q gs Tf Tj TJ ' \""):
        name = str(operator)
        if name == "q":
            saved.append(current)
        elif name == "Q":
            current = saved.pop() if saved else current
        elif name == "Tf":
            current = ("/Font", str(operands[0]))
        elif name == "gs":
            current = ("/ExtGState", str(operands[0])) if str(operands[0]) in states else current
        elif not current:
            raise UnknownFont
        else:
            for text in operands[0] if name == "TJ" else operands:
                if isinstance(text, String):
                    codes[current].update(bytes(text))
    for (kind, name), shown in codes.items():
        if (entry := _entries(resources, kind).get(name)) is None:
            raise UnknownFont
        yield (entry if kind == "/Font" else entry.Font[0]), shown


def _usage(document: pikepdf.Pdf, objects: list[Object]) -> dict[int, Usage]:
    usage = defaultdict(Usage, {file: Usage() for font in objects if _is_type1(font) and (file := _file_of(font))})
    whole: set[int | None] = set()
    forms = [each for each in objects if isinstance(each, Stream) and "/BBox" in each]
    for content in (*(page.obj for page in document.pages), *forms):
        for font, codes in _shown_codes(content):
            if (file := _file_of(font)) and _is_type1(font):
                usage[file].codes |= codes
                usage[file].names |= {str(name)[1:] for code, name in read_names(font).items() if code in codes}
            else:
                # A Type 3 font may draw its letters with other fonts.
                whole |= {file, *_files_in(_entries(font, "/Resources"))}
    return {file: used for file, used in usage.items() if file not in whole}


def survey_fonts(path: str, password: str | None) -> FontSurvey | None:
    """Returns None for a file that is too irregular to tell."""
    try:
        with open_to_rewrite(path, password) as document:
            objects = [each for each in document.objects if isinstance(each, Dictionary | Stream)]
            holders = (_entries(document.Root, "/AcroForm"), *objects)
            takes_text = any(each.get("/FT") in (Name.Tx, Name.Ch) or "/XFA" in each for each in holders)
            for_forms = {file for holder in holders if takes_text for file in _files_in(_entries(holder, "/DR"))}
            # Only faults in the content can hide a letter.
            document.get_warnings()
            try:
                usage = _usage(document, objects) if any(map(_is_type1, objects)) else {}
            except UnknownFont:
                usage = {}
            return FontSurvey(for_forms, {} if document.get_warnings() else usage)
    except (pikepdf.PdfError, Refusal, AttributeError, LookupError, TypeError, ValueError):
        return None
