"""Checks a result with MuPDF, which had no part in writing it."""

import unicodedata
from functools import cache
from typing import Any

import pymupdf
from pdf_file import open_pdf

# In points. A reader's box around a letter may lie a little outside the box in which the letter was drawn.
SLACK = 3


def _letters(text: str) -> set[str]:
    return {each for each in unicodedata.normalize("NFKD", text) if each.isalnum()}


def _words(page: pymupdf.Page) -> list[Any]:
    return list(pymupdf.TextPage(page.get_displaylist().get_textpage(0)).extractWORDS())


def _pictures(page: pymupdf.Page) -> list[pymupdf.Rect]:
    """The text reader skips faint pictures. The drawing log has them, but in the page before it is turned."""
    turn = pymupdf.Matrix(page.rotation)
    corner = (page.rect * ~turn).top_left
    to_view = pymupdf.Matrix(1, 0, 0, 1, corner.x, corner.y) * turn
    return [pymupdf.Rect(box) * to_view for kind, box in page.get_bboxlog() if kind == "fill-image"]


def _missing_mark(document: pymupdf.Document, marks: list[dict[str, Any]]) -> str | None:
    words_of = cache(lambda number: _words(document[number - 1]))
    pictures_of = cache(lambda number: _pictures(document[number - 1]))
    for mark in marks:
        number = mark["page"]
        left, top, width, height = (mark["box"][key] for key in ("left", "top", "width", "height"))
        size = document[number - 1].rect
        area = pymupdf.Rect(left, top, left + width, top + height) * pymupdf.Matrix(size.width, size.height)
        area += (-SLACK, -SLACK, SLACK, SLACK)
        if not mark.get("text"):
            if not any(area.contains(each) for each in pictures_of(number)):
                return f"the picture is missing on page {number}"
        elif _letters(mark["text"]) - _letters(
            "".join(word[4] for word in words_of(number) if area.intersects(word[:4]))
        ):
            return f"the text is missing on page {number}"
    return None


def _wrong_field(document: pymupdf.Document, values: dict[str, object]) -> str | None:
    for widget in (widget for page in document for widget in page.widgets([pymupdf.PDF_WIDGET_TYPE_TEXT])):
        value = values.get(widget.field_name)
        if isinstance(value, str) and _letters(value) != _letters(widget.field_value or ""):
            return f"the field “{widget.field_name}” has another value"
    return None


def find_fault(request: dict[str, Any]) -> str | None:
    with open_pdf("0.pdf", request.get("password")) as document:
        values = request.get("values")
        return _missing_mark(document, request["marks"]) or (_wrong_field(document, values) if values else None)
