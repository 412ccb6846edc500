"""Rearranges a PDF so that everything that draws is a page, and undoes that after the pages have been redacted."""

import re
from dataclasses import dataclass
from typing import Any

from content_streams import drawing_streams
from marks import Box
from page_content import appearances_of, content_of, paints_in, resources_of, set_content
from pdf_objects import ObjectId, dictionaries_in, entry, items_of
from pikepdf import Dictionary, Name, Operator, Page, Pdf, Stream, parse_content_stream, unparse_content_stream
from places import Place, place_of_annotation

STANDS_FOR = "/FilewrightStandsFor"
# MuPDF would delete the notes near a redaction, and cut single letters out of the tags' descriptions.
SET_ASIDE = {"/Annots": "/FilewrightAnnots", "/StructTreeRoot": "/FilewrightStructTreeRoot"}
SHOWS_SOMETHING = re.compile(rb"T[jJ]|Do|BI|['\"]")
STROKED_TEXT = re.compile(rb"[1256]\s+Tr\b")
# A shorter stream has no room for a word in outlines.
MIN_OUTLINE_BYTES = 600


@dataclass
class Layout:
    page_count: int
    # What each of the pages after the real ones stands for.
    stand_ins: list[Place]
    # The indexes of the pages that have ActualText.
    with_replacements: set[int]


def _move(holder: Dictionary, keys: dict[str, str]) -> None:
    for key, other in keys.items():
        if key in holder:
            holder[other] = holder[key]
            del holder[key]


def _stand_in(pdf: Pdf, stream: Stream, resources: Any) -> Page:
    box: Box | list[Any] = items_of(entry(stream.stream_dict, "/BBox"))
    page = Dictionary(
        Type=Name.Page,
        MediaBox=box if len(box) == 4 else [0, 0, 1000, 1000],
        Rotate=0,
        Resources=Dictionary() if resources is None else resources,
        Contents=pdf.make_stream(content_of(stream)),
    )
    page[STANDS_FOR] = stream
    return Page(pdf.make_indirect(page))


def protect_line_widths(pdf: Pdf) -> None:
    """MuPDF's filter drops the line width of stroked text, which Word uses for bold, unless a state sets it."""
    for holder, resources, _ in list(drawing_streams(pdf)):
        is_content = "/Contents" in holder or "/BBox" in holder
        if resources is None or not is_content or not STROKED_TEXT.search(content_of(holder)):
            continue
        if entry(resources, "/ExtGState") is None:
            resources.ExtGState = Dictionary()
        written: list[Any] = []
        for instruction in parse_content_stream(holder):
            written.append(instruction)
            operands, operator = instruction
            if str(operator) == "w" and operands:
                name = Name(f"/LineWidth{operands[0]}")
                resources.ExtGState[name] = Dictionary(LW=operands[0])
                written.append(([name], Operator("gs")))
        set_content(pdf, holder, unparse_content_stream(written))


def add_stand_ins(pdf: Pdf) -> Layout:
    """Appends a page for each appearance of a note or field, each pattern and each soft mask."""
    loose: dict[ObjectId, tuple[Stream, Any, Place]] = {}
    with_replacements = set()
    form_resources = entry(pdf.Root, "/AcroForm", "/DR")
    for holder, resources, index in drawing_streams(pdf):
        if entry(holder, "/Type") == Name.Page or "/BBox" in holder:
            with_replacements |= {index} if b"/ActualText" in content_of(holder) else set()
        for paint in paints_in(resources):
            loose.setdefault(paint.objgen, (paint, resources_of(paint, resources), Place("other", index)))
        for annotation in dictionaries_in(holder, "/Annots"):
            for look in appearances_of(annotation):
                place = place_of_annotation(annotation, index)
                loose.setdefault(look.objgen, (look, resources_of(look, form_resources), place))
    layout = Layout(len(pdf.pages), [], with_replacements)
    for stream, resources, place in loose.values():
        content = content_of(stream)
        if len(content) >= MIN_OUTLINE_BYTES or SHOWS_SOMETHING.search(content):
            pdf.pages.append(_stand_in(pdf, stream, resources))
            layout.stand_ins.append(place)
    return layout


def stand_in_indexes(pdf: Pdf, layout: Layout) -> dict[ObjectId, int]:
    """The index of the page that stands for each stream."""
    return {pdf.pages[index].obj[STANDS_FOR].objgen: index for index in range(layout.page_count, len(pdf.pages))}


def set_aside(pdf: Pdf) -> None:
    for holder in (pdf.Root, *(page.obj for page in pdf.pages)):
        _move(holder, SET_ASIDE)


def put_back(pdf: Pdf) -> None:
    for holder in (pdf.Root, *(page.obj for page in pdf.pages)):
        if "/Annots" in holder:
            del holder["/Annots"]
        _move(holder, {other: key for key, other in SET_ASIDE.items()})


def remove_stand_ins(pdf: Pdf, layout: Layout, changed: set[int]) -> None:
    """Each changed page gives its content to the stream that it stands for."""
    for index in changed:
        if index >= layout.page_count:
            page = pdf.pages[index].obj
            set_content(pdf, page[STANDS_FOR], content_of(page))
            page[STANDS_FOR].Resources = page.Resources
    for _ in layout.stand_ins:
        del pdf.pages[-1]
