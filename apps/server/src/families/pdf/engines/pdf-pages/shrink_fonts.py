"""Cuts a PDF's fonts down to the letters in use."""

import hashlib
import logging
import re
import zlib
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import pymupdf
from compare_pages import PAGES_COMPARED, has_same_letters
from font_files import trim_cff, type1_as_cff, without_hints
from font_survey import FontSurvey
from letters.font_tables import FILE_KEYS
from letters.glyph_names import Usage
from page_survey import sample_pages
from shrink_objects import object_numbers

logging.getLogger("fontTools").setLevel(logging.CRITICAL)


class Descriptor(NamedTuple):
    xref: int
    key: str
    file: int


def _descriptors(document: pymupdf.Document) -> list[Descriptor]:
    named = (xref for xref in object_numbers(document) if document.xref_get_key(xref, "FontName")[0] == "name")
    entries = ((xref, key[1:], document.xref_get_key(xref, key[1:])) for xref in named for key in FILE_KEYS)
    return [Descriptor(xref, key, int(value.split()[0])) for xref, key, (kind, value) in entries if kind == "xref"]


def _rewrite(document: pymupdf.Document, file: int, change: Callable[[bytes], bytes]) -> bool:
    data = document.xref_stream(file) or b""
    try:
        changed = change(data)
    except Exception:
        # Fonts in PDFs break many rules that viewers forgive, and fontTools raises many kinds of error for them.
        return False
    if len(zlib.compress(changed)) >= len(zlib.compress(data)):
        return False
    document.update_stream(file, changed)
    return True


def _mark_as_subsets(document: pymupdf.Document, descriptors: list[Descriptor]) -> None:
    """The tag tells programs that join PDFs not to take this font for the whole one."""
    tags = {}
    for xref, _, file in descriptors:
        digest = hashlib.sha256(document.xref_stream(file)).digest()
        tags[f"{xref} 0 R"] = "".join(chr(ord("A") + byte % 26) for byte in digest[:6])
        document.xref_set_key(xref, "CharSet", "null")
    for xref in object_numbers(document) if tags else ():
        for key, descriptor in (
            ("FontName", f"{xref} 0 R"),
            ("BaseFont", document.xref_get_key(xref, "FontDescriptor")[1]),
        ):
            if descriptor in tags and re.fullmatch(r"/[\w,.-]+", name := document.xref_get_key(xref, key)[1], re.ASCII):
                document.xref_set_key(xref, key, f"/{tags[descriptor]}+{name[1:]}")


def _trim_type1(document: pymupdf.Document, descriptors: list[Descriptor], survey: FontSurvey) -> None:
    trimmed = set()

    # A joined PDF repeats its fonts, and reading one is slow.
    @cache
    def trim(key: str, codes: frozenset[int], names: frozenset[str], data: bytes) -> bytes:
        return (type1_as_cff if key == "FontFile" else trim_cff)(data, Usage(set(codes), set(names)))

    for file, key in {each.file: each.key for each in descriptors}.items():
        used = survey.usage[file]
        if _rewrite(document, file, partial(trim, key, frozenset(used.codes), frozenset(used.names))):
            trimmed.add(file)
            for name, value in {"Subtype": "/Type1C", "Length1": "null", "Length2": "null", "Length3": "null"}.items():
                document.xref_set_key(file, name, value)
    changed = [each for each in descriptors if each.file in trimmed]
    for xref, key, file in changed:
        document.xref_set_key(xref, key, "null")
        document.xref_set_key(xref, "FontFile3", f"{file} 0 R")
    _mark_as_subsets(document, changed)


def shrink_fonts(document: pymupdf.Document, survey: FontSurvey | None, keeps_hints: bool) -> None:
    descriptors = _descriptors(document)
    if not survey or survey.for_forms - {each.file for each in descriptors}:
        if not document.is_form_pdf:
            document.subset_fonts()
        return
    # MuPDF cuts down every font that it finds, so the ones that it must leave alone are hidden from it.
    hidden = [each for each in descriptors if each.file in survey.for_forms or each.file in survey.usage]
    for xref, key, _ in hidden:
        document.xref_set_key(xref, key, "null")
    document.subset_fonts()
    for xref, key, file in hidden:
        document.xref_set_key(xref, key, f"{file} 0 R")
    _trim_type1(document, [each for each in hidden if each.file not in survey.for_forms], survey)
    for file in () if keeps_hints else {each.file for each in descriptors if each.key == "FontFile2"}:
        if _rewrite(document, file, without_hints):
            document.xref_set_key(file, "Length1", str(len(document.xref_stream(file))))


def letters_look_alike(original: pymupdf.Document, result: pymupdf.Document) -> bool:
    """Compares a sample of the pages pixel by pixel, so their pictures must be unchanged."""
    pages = (index for index in sample_pages(original.page_count, PAGES_COMPARED) if original[index].get_fonts())
    pairs = ((original[index], result[index]) for index in pages)
    return all(has_same_letters(*pair) and pair[0].get_text().split() == pair[1].get_text().split() for pair in pairs)
