"""Finds the codes that a PDF shows in each font, and changes them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from content_streams import drawing_streams, set_content, values_of
from pdf_objects import ObjectId, entry, items_of
from pikepdf import Array, Dictionary, Operator, Pdf, String, parse_content_stream, unparse_content_stream

SHOWS_TEXT = ("Tj", "TJ", "'", '"')


def code_length(font: Any) -> int:
    return 2 if entry(font, "/Subtype") == "/Type0" else 1


def _codes_in(text: String, font: Any) -> list[int]:
    data, length = bytes(text), code_length(font)
    return [int.from_bytes(data[at : at + length], "big") for at in range(0, len(data), length)]


def _contents(pdf: Pdf) -> Iterator[tuple[Any, Any]]:
    return ((each, resources) for each, resources, _ in drawing_streams(pdf) if "/Contents" in each or "/BBox" in each)


def _with_fonts(holder: Any, resources: Any) -> Iterator[tuple[Any, str, Any]]:
    """Each instruction, with its operator and the current font."""
    font, saved = None, list[Any]()
    for instruction in parse_content_stream(holder):
        operands, operator = instruction
        name = str(operator)
        if name == "q":
            saved.append(font)
        elif name == "Q" and saved:
            font = saved.pop()
        elif name == "Tf" and operands:
            font = entry(resources, "/Font", str(operands[0]))
        elif name == "gs" and operands:
            font = next(iter(items_of(entry(resources, "/ExtGState", str(operands[0]), "/Font"))), font)
        yield instruction, name, font if isinstance(font, Dictionary) else None


def codes_shown(pdf: Pdf) -> tuple[dict[ObjectId, set[int]], set[ObjectId]]:
    """Also returns the fonts that may show more: in a field, in a Type 3 glyph, or in a form that inherits its font."""
    codes: dict[ObjectId, set[int]] = defaultdict(set)
    handed_down, is_inherited = set(), False
    for holder, resources in _contents(pdf):
        for (operands, _), name, font in _with_fonts(holder, resources):
            if font is None:
                is_inherited |= name in SHOWS_TEXT
            elif name == "Do":
                handed_down.add(font.objgen)
            elif name in SHOWS_TEXT and operands:
                for text in items_of(operands[-1]):
                    codes[font.objgen].update(_codes_in(text, font) if isinstance(text, String) else [])
    others = []
    for each in pdf.objects:
        for name in re.findall(r"(/[^\s/]+)\s+\S+\s+Tf", str(entry(each, "/DA"))):
            others.append(entry(pdf.Root, "/AcroForm", "/DR", "/Font", name))
        if entry(each, "/CharProcs") is not None:
            others += [font for font in values_of(entry(each, "/Resources", "/Font")) if font.objgen != each.objgen]
    open_ended = {font.objgen for font in others if isinstance(font, Dictionary)}
    return codes, open_ended | (handed_down if is_inherited else set())


def change_codes(pdf: Pdf, new_codes: dict[ObjectId, dict[int, int]]) -> None:
    def changed(item: Any, font: Any) -> Any:
        if isinstance(item, Array):
            return Array([changed(each, font) for each in item])
        if not isinstance(item, String):
            return item
        codes = (new_codes[font.objgen][code] for code in _codes_in(item, font))
        return String(b"".join(code.to_bytes(code_length(font), "big") for code in codes))

    # Pages can share a stream, so all are read before one is written.
    contents = []
    for holder, resources in _contents(pdf):
        written, is_changed = [], False
        for instruction, name, font in _with_fonts(holder, resources):
            written.append(instruction)
            if name in SHOWS_TEXT and font is not None and font.objgen in new_codes:
                written[-1], is_changed = ([changed(each, font) for each in instruction[0]], Operator(name)), True
        if is_changed:
            contents.append((holder, unparse_content_stream(written)))
    for holder, content in contents:
        set_content(pdf, holder, content)
