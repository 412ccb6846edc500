"""Finds where a page's soft masks and patterns lie. They can hold a picture, or the shadow of a word."""

from collections.abc import Iterator
from typing import Any

import pikepdf
import pymupdf
from page_content import is_form, resources_of
from pdf_objects import entry, items_of
from pikepdf import Stream

MAX_DEPTH = 30
# In points. A pattern with a smaller cell repeats, so a hole in it would show all over the page.
MIN_PICTURE_CELL = 100


def _matrix(numbers: list[Any]) -> pymupdf.Matrix:
    return pymupdf.Matrix(*map(float, numbers)) if len(numbers) == 6 else pymupdf.Matrix(1, 1)


def _own_matrix(stream: Stream) -> pymupdf.Matrix:
    return _matrix(items_of(entry(stream.stream_dict, "/Matrix")))


def _is_one_picture(pattern: Stream, matrix: pymupdf.Matrix) -> bool:
    cell = (
        pymupdf.Rect(0, 0, *(abs(float(entry(pattern.stream_dict, key) or 0)) for key in ("/XStep", "/YStep"))) * matrix
    )
    return bool(max(cell.width, cell.height) >= MIN_PICTURE_CELL and cell.get_area() >= MIN_PICTURE_CELL**2)


def paints_on(
    holder: Any, resources: Any, base: pymupdf.Matrix, depth: int = 0
) -> Iterator[tuple[Stream, pymupdf.Matrix]]:
    """Each with the matrix from its own coordinates to the page's."""
    matrix, saved = base, []
    for operands, operator in pikepdf.parse_content_stream(holder, "q Q cm gs scn Do"):
        name, last = str(operator), str(operands[-1]) if operands else ""
        if name == "q":
            saved.append(matrix)
        elif name == "Q" and saved:
            matrix = saved.pop()
        elif name == "cm":
            matrix = _matrix(list(operands)) * matrix
        elif name == "gs" and is_form(mask := entry(resources, "/ExtGState", last, "/SMask", "/G")):
            yield mask, _own_matrix(mask) * matrix
        elif (
            name == "scn" and last.startswith("/") and isinstance(pattern := entry(resources, "/Pattern", last), Stream)
        ):
            if _is_one_picture(pattern, _own_matrix(pattern) * base):
                yield pattern, _own_matrix(pattern) * base
        elif name == "Do" and depth < MAX_DEPTH and is_form(form := entry(resources, "/XObject", last)):
            yield from paints_on(form, resources_of(form, resources), _own_matrix(form) * matrix, depth + 1)
