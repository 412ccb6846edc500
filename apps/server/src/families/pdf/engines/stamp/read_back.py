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


def _missing_mark(document: pymupdf.Document, marks: list[dict[str, Any]]) -> str | None:
    @cache
    def read(number: int) -> tuple[list[Any], list[pymupdf.Rect]]:
        page = pymupdf.TextPage(document[number - 1].get_displaylist().get_textpage(pymupdf.TEXT_PRESERVE_IMAGES))
        return page.extractWORDS(), [pymupdf.Rect(each["bbox"]) for each in page.extractIMGINFO()]

    for mark in marks:
        words, pictures = read(mark["page"])
        left, top, width, height = (mark["box"][key] for key in ("left", "top", "width", "height"))
        size = document[mark["page"] - 1].rect
        area = pymupdf.Rect(left, top, left + width, top + height) * pymupdf.Matrix(size.width, size.height)
        area += (-SLACK, -SLACK, SLACK, SLACK)
        if not mark.get("text"):
            if not any(area.contains(each) for each in pictures):
                return f"the picture is missing on page {mark['page']}"
        elif _letters(mark["text"]) - _letters("".join(word[4] for word in words if area.intersects(word[:4]))):
            return f"the text is missing on page {mark['page']}"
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
