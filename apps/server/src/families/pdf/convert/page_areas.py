"""Renders a part of a page as a picture."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import pymupdf
from pdf_file import copy_of

PICTURE_DPI = 150
LONGEST_PICTURE_SIDE = 2400


class Picture(NamedTuple):
    data: bytes
    extension: Literal["png", "jpg"]


def render_area(page: pymupdf.Page, box: pymupdf.Rect) -> Picture:
    """Rendering applies the masks, crops and colour spaces that an extracted picture would lack."""
    zoom = min(PICTURE_DPI / 72, LONGEST_PICTURE_SIDE / max(box.width, box.height))
    pixels = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), clip=box)
    lossless, lossy = pixels.tobytes("png"), pixels.pil_tobytes("JPEG", quality=88)
    return Picture(lossless, "png") if len(lossless) < 1.5 * len(lossy) else Picture(lossy, "jpg")


def remove_text(page: pymupdf.Page, areas: Sequence[tuple[float, ...]] = ()) -> None:
    """Removes the letters that touch the areas, or all of them."""
    for area in areas or [page.rect]:
        page.add_redact_annot(area, fill=False, cross_out=False)
    page.apply_redactions(images=pymupdf.PDF_REDACT_IMAGE_NONE, graphics=pymupdf.PDF_REDACT_LINE_ART_NONE)


def without_text(page: pymupdf.Page, areas: Sequence[tuple[float, ...]] = ()) -> pymupdf.Page:
    bare = copy_of(page)[0]
    remove_text(bare, areas)
    return bare
