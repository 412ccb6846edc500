"""Measures pages and texts, and draws stamps where the server has placed them."""

import math
from functools import cache
from typing import Any

from fontTools.misc.transform import Transform
from lettering import Lettering, fill_colour
from overlay import Overlay, form_xobject
from page_view import PageView, Rect
from pdf_standards import allow_transparency
from picture_object import picture_object
from pikepdf import Dictionary, Name, Pdf, Stream
from shaping import Line, paragraphs_of, shape
from text_box import BASELINE, LINE_HEIGHT, FittedText
from typefaces import Style

# Text is drawn at this size and then scaled, since some readers misjudge the spaces in very small text.
DRAWN_SIZE = 10


def style_of(options: dict[str, Any]) -> Style:
    return Style(options.get("font", "sans"), options.get("bold", False))


def _lines(text: str, style: Style) -> list[Line]:
    return [shape(paragraph, style) for paragraph in paragraphs_of(text)]


def _size(lines: list[Line]) -> dict[str, float]:
    return {"width": max(line.width for line in lines), "height": LINE_HEIGHT * len(lines)}


def measure(pdf: Pdf, request: dict[str, Any]) -> dict[str, object]:
    size_of = cache(lambda text: _size(_lines(text, style_of(request))))
    views = [PageView(page.obj) for page in pdf.pages]
    return {
        "pages": [{"width": view.width, "height": view.height} for view in views],
        "texts": [size_of(text) for text in request["texts"]],
    }


def _translucent(pdf: Pdf, xobject: Stream, bounds: Rect, opacity: float) -> Stream:
    """Letters that overlap, as in Arabic, fade as one group, so that their joints are not darker."""
    if xobject.Subtype == Name.Form:
        xobject.Group = Dictionary(S=Name.Transparency)
    resources = Dictionary(XObject=Dictionary(X=xobject), ExtGState=Dictionary(G=Dictionary(ca=opacity, CA=opacity)))
    return form_xobject(pdf, "/G gs /X Do", bounds, resources)


def stamp(pdf: Pdf, request: dict[str, Any]) -> None:
    lettering, overlay = Lettering(pdf), Overlay(pdf)

    @cache
    def content(text: str, align: float, opacity: float) -> tuple[Stream, float, float]:
        if text:
            lines = _lines(text, style_of(request))
            width, height = (side * DRAWN_SIZE for side in _size(lines).values())
            block = FittedText(lines, DRAWN_SIZE, BASELINE * DRAWN_SIZE, True).draw(lettering, 0, height, width, align)
            bounds = Rect(-DRAWN_SIZE, -DRAWN_SIZE, width + DRAWN_SIZE, height + DRAWN_SIZE)
            xobject = form_xobject(pdf, f"{fill_colour(request.get('color'))} {block}", bounds, lettering.resources)
        else:
            width = height = 1
            bounds, xobject = Rect(0, 0, 1, 1), picture_object(pdf, "1.picture")
        return _translucent(pdf, xobject, bounds, opacity) if opacity < 1 else xobject, width, height

    if any(each["opacity"] < 1 for each in request["stamps"]):
        allow_transparency(pdf)
    pages = [page.obj for page in pdf.pages]
    for each in request["stamps"]:
        page = pages[each["page"] - 1]
        view = PageView(page)
        xobject, width, height = content(each["text"], each["align"] if each["text"] else 0, each["opacity"])
        centred = Transform().rotate(math.radians(each["angle"])).scale(each["width"] / width, each["height"] / height)
        centred = centred.translate(-width / 2, -height / 2)
        matrices = [view.to_page.translate(x, view.height - y).transform(centred) for x, y in each["centres"]]
        overlay.draw(page, xobject, matrices, f"/Type /Pagination /Subtype /{request['kind']}")
    overlay.finish()
    lettering.embed()
