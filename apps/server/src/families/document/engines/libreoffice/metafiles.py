"""Draws an EMF, a WMF or another vector picture as pixels, since only pixels can be cut off."""

import re
import struct
from pathlib import Path
from typing import Any

import uno
from office import Office, nested_properties, properties

# For a picture that fills the width of a page, this is more than 300 dpi.
LONG_SIDE_PIXELS = 2600
MAX_DPI = 600
VECTOR = 2


def is_vector(graphic: Any) -> bool:
    """LibreOffice counts most of them as pixels, since it keeps a preview."""
    return graphic.getType() == VECTOR or bool(re.search("wmf|emf|svg|svm|pdf", graphic.MimeType))


def draw_as_png(office: Office, services: Any, graphic: Any, path: Path) -> None:
    """The graphic provider would draw it at the resolution of a screen, and on white."""
    stated = graphic.Size100thMM
    size = stated if stated.Width and stated.Height else graphic.SizePixel
    scale = LONG_SIDE_PIXELS / max(size.Width, size.Height, 1)
    if size is stated:
        scale = min(scale, MAX_DPI / 2540)
    width, height = (max(1, round(side * scale)) for side in (size.Width, size.Height))
    drawing = office.new_document("sdraw")
    try:
        drawing.DrawPages[0].add(shape := drawing.createInstance("com.sun.star.drawing.GraphicObjectShape"))
        shape.Graphic, shape.Size = graphic, uno.createUnoStruct("com.sun.star.awt.Size", width * 10, height * 10)
        exporter = services.createInstance("com.sun.star.drawing.GraphicExportFilter")
        exporter.setSourceDocument(shape)
        settings = nested_properties(PixelWidth=width, PixelHeight=height, Compression=1)
        exporter.filter(properties(URL=path.resolve().as_uri(), MediaType="image/png", FilterData=settings))
    finally:
        drawing.close(True)


def is_blank(graphic: Any) -> bool:
    """Whether all its pixels have one colour and one opacity."""
    for bitmap in filter(None, (graphic.getDIB().value, graphic.getMaskDIB().value)):
        start, width, height, bits = struct.unpack_from("<10xI4xii2xH", bitmap)
        size = max(bits // 8, 1)
        row, stride = bitmap[start : start + size] * (width * bits // 8 // size), (width * bits + 31) // 32 * 4
        if not all(bitmap.startswith(row, start + stride * number) for number in range(abs(height))):
            return False
    return True
