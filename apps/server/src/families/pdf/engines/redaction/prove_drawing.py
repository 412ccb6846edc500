"""Checks with PDFium that no shape and no pixel is left where MuPDF has erased them."""

import ctypes
from collections.abc import Iterator
from typing import Any

import pypdfium2
from marks import Box, Point, corners_of
from PIL import Image, ImageDraw
from pypdfium2 import PdfMatrix, raw

# The tag of the black boxes, which the proof looks under.
BOXES_TAG = "Redaction"
# In points. A cut line ends at the area's edge.
EDGE = 0.5
# A JPEG that is encoded again lets its tones run a little into the blank part.
EDGE_PIXELS = 2
LARGEST_RIPPLE = 96


def is_box(item: Any) -> bool:
    name, length = (raw.FPDF_WCHAR * 32)(), ctypes.c_ulong()
    for index in range(raw.FPDFPageObj_CountMarks(item.raw)):
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(item.raw, index), name, ctypes.sizeof(name), length)
        if bytes(name)[: length.value - 2] == BOXES_TAG.encode("utf-16-le"):
            return True
    return False


def _objects(items: Iterator[Any], outer: PdfMatrix) -> Iterator[tuple[Any, PdfMatrix]]:
    """Each with its matrix on the page."""
    for item in items:
        if item.type == raw.FPDF_PAGEOBJ_FORM:
            inner = item.page.get_objects(max_depth=1, form=item.raw)
            yield from _objects(inner, item.get_matrix().multiply(outer))
        elif item.type == raw.FPDF_PAGEOBJ_IMAGE or (item.type == raw.FPDF_PAGEOBJ_PATH and not is_box(item)):
            yield item, item.get_matrix().multiply(outer)


def _points(path: Any) -> Iterator[Point]:
    """Those that lie on the path. A curve's control points do not."""
    x, y, curve_points = ctypes.c_float(), ctypes.c_float(), 0
    for index in range(raw.FPDFPath_CountSegments(path.raw)):
        segment = raw.FPDFPath_GetPathSegment(path.raw, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        curve_points += kind == raw.FPDF_SEGMENT_BEZIERTO
        if curve_points % 3 == 0 and kind != raw.FPDF_SEGMENT_MOVETO:
            raw.FPDFPathSegment_GetPoint(segment, x, y)
            yield x.value, y.value


def _is_inside(point: Point, areas: list[Box]) -> bool:
    """Where areas overlap, a cut at the edge of one can lie in the other."""
    x, y = point
    depths = [min(x - left, right - x, y - low, high - y) for left, low, right, high in areas]
    return max(depths) > EDGE and all(abs(depth) > EDGE for depth in depths)


def _has_detail(image: Any, matrix: PdfMatrix, boxes: list[Box]) -> bool:
    """Reads the picture as it is stored, so also a part that the page crops or covers."""
    left, low, right, high = matrix.on_rect(0, 0, 1, 1)
    boxes = [box for box in boxes if box[0] < right and box[2] > left and box[1] < high and box[3] > low]
    a, b, c, d, e, f = matrix.get()
    if not boxes or not (scale := a * d - b * c):
        return False
    picture = image.get_bitmap().to_pil().convert("L")
    for box in boxes:
        shares = [
            ((d * (x - e) - c * (y - f)) / scale, (a * (y - f) - b * (x - e)) / scale) for x, y in corners_of(box)
        ]
        corners = [(across * picture.width, (1 - up) * picture.height) for across, up in shares]
        mask = Image.new("1", picture.size)
        drawing = ImageDraw.Draw(mask)
        drawing.polygon(corners, fill=1)
        drawing.line([*corners, corners[0]], fill=0, width=2 * EDGE_PIXELS + 1)
        tones = [tone for tone, count in enumerate(picture.histogram(mask)) if count]
        if tones and tones[-1] - tones[0] > LARGEST_RIPPLE:
            return True
    return False


def pages_with_remains(path: str, erased: dict[int, tuple[list[Box], list[Box]]]) -> Iterator[int]:
    """`erased` has each page's areas, and all the boxes in which its pictures were blanked."""
    with pypdfium2.PdfDocument(path) as document:
        for index, (areas, blanked) in erased.items():
            for item, matrix in _objects(document[index].get_objects(max_depth=1), PdfMatrix()):
                if item.type == raw.FPDF_PAGEOBJ_IMAGE:
                    remains = _has_detail(item, matrix, blanked)
                else:
                    remains = bool(areas) and any(_is_inside(matrix.on_point(*each), areas) for each in _points(item))
                if remains:
                    yield index
                    break
