"""Reads all that a page says, with MuPDF: its glyphs, their replacement texts, and its pictures and outlines."""

from collections.abc import Iterator
from typing import Any

import pymupdf
from content_filter import read_glyphs
from mark_lines import Line, lines_of
from marks import Mark, Point, is_garbled, mark_of
from pdf_file import open_pdf
from picture_text import MIN_SIDE, PictureReader, zoom_for
from PIL import Image, ImageChops
from pymupdf import mupdf

# A drawing with fewer curved or short strokes than this cannot spell a word.
MIN_OUTLINE_STROKES = 8
# A picture is also read on its own if the page shows this share of it differently.
HIDDEN_SHARE = 0.002
COMPARED_SIDE = 200


def page_matrix(page: pymupdf.Page) -> pymupdf.Matrix:
    """From the page's own coordinates to those that a viewer shows. PyMuPDF's matrices are wrong on some pages."""
    matrix = mupdf.FzMatrix()
    mupdf.pdf_page_transform(mupdf.pdf_page_from_fz_page(page.this), mupdf.FzRect(), matrix)
    return pymupdf.Matrix(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f)


def _replacement_marks(page: pymupdf.Page) -> list[Mark]:
    """The text as it is copied, where ActualText stands in for glyphs."""
    back = ~page_matrix(page)
    text_page = mupdf.FzStextPage(page.this, mupdf.FzStextOptions(pymupdf.TEXT_INHIBIT_SPACES))
    marks = []
    for line in (line for block in text_page if block.m_internal.type == 0 for line in block):
        for character in (each.m_internal for each in line):
            quad, size = character.quad, character.size
            origin, left, right = (
                pymupdf.Point(each.x, each.y) * back for each in (character.origin, quad.ll, quad.lr)
            )
            along = pymupdf.Point(line.m_internal.dir.x, line.m_internal.dir.y) * size * back - pymupdf.Point() * back
            matrix = (along.x, along.y, -along.y, along.x, origin.x, origin.y)
            marks.append(mark_of(chr(character.c), matrix, abs(right - left) / (abs(along) or 1)))
    return marks


def _may_have_outlines(page: pymupdf.Page) -> bool:
    strokes = 0
    for path in page.get_cdrawings(extended=True):
        items = path.get("items", [])
        lines = [item for item in items if item[0] == "l"]
        slanted = sum(start[0] != end[0] and start[1] != end[1] for _, start, end in lines)
        strokes += sum(item[0] == "c" for item in items) + (
            len(lines) if len(lines) > 5 and path["type"] != "s" else slanted
        )
    return strokes >= MIN_OUTLINE_STROKES


def _grey(pixels: pymupdf.Pixmap) -> Image.Image:
    return Image.frombytes("L", (pixels.width, pixels.height), pixels.samples)


def _drawn_alone(image: Any, matrix: pymupdf.Matrix, size: tuple[int, int]) -> Image.Image:
    pixels = pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, *size), False)
    pixels.clear_with(255)
    device = mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixels.this)
    placed = mupdf.FzMatrix(*matrix)
    if has_mask := bool(image.m_internal.mask):
        mupdf.fz_clip_image_mask(device, image.mask(), placed, mupdf.FzRect(0, 0, *size))
    mupdf.fz_fill_image(device, image, placed, 1, mupdf.FzColorParams())
    if has_mask:
        mupdf.fz_pop_clip(device)
    mupdf.fz_close_device(device)
    return _grey(pixels)


def _hidden_pictures(images: list[Any], seen: Image.Image, zoom: float) -> Iterator[tuple[Image.Image, pymupdf.Matrix]]:
    """Pictures of which the page crops or covers a part. Each comes with the matrix from its pixels to the page's."""
    for block in images:
        image, placed = block.i_image(), block.i_transform()
        matrix = pymupdf.Matrix(placed.a, placed.b, placed.c, placed.d, placed.e, placed.f) * pymupdf.Matrix(zoom, zoom)
        box = (pymupdf.Rect(0, 0, 1, 1) * matrix).irect
        if image.m_internal.imagemask or min(image.w(), image.h()) < MIN_SIDE or box.is_empty:
            continue
        scale = zoom_for(box.width / zoom, box.height / zoom) / zoom
        to_own = pymupdf.Matrix(scale, 0, 0, scale, -box.x0 * scale, -box.y0 * scale)
        alone = _drawn_alone(
            image, matrix * to_own, (max(1, round(box.width * scale)), max(1, round(box.height * scale)))
        )
        if scale >= 1:
            # Cropping fills with black outside the picture, which is paper once it is inverted again.
            shown = ImageChops.invert(ImageChops.invert(seen).crop(tuple(box)))
            step = max(3, max(alone.size) // COMPARED_SIDE)
            differing = sum(
                ImageChops.difference(alone.reduce(step), shown.resize(alone.size).reduce(step)).histogram()[24:]
            )
            if differing * step**2 < HIDDEN_SHARE * alone.width * alone.height:
                continue
        yield alone, ~to_own


class PageReader:
    def __init__(self, path: str, password: str | None, pictures: PictureReader) -> None:
        self.pictures = pictures
        # The second copy loses its text as it is read, so that OCR sees only pictures and outlines.
        self.whole, self.textless = open_pdf(path, password), open_pdf(path, password)
        for document in (self.whole, self.textless):
            document.xref_set_key(document.pdf_catalog(), "OCProperties", "null")

    def _page_of(self, document: pymupdf.Document, index: int) -> pymupdf.Page:
        xref = document.page_xref(index)
        document.xref_set_key(xref, "CropBox", "[-99999 -99999 99999 99999]")
        return document[index]

    def _picture_lines(self, page: pymupdf.Page, is_forced: bool) -> list[Line]:
        has_pictures = any(kind in ("fill-image", "fill-imgmask") for kind, _ in page.get_bboxlog())
        if not (is_forced or has_pictures or _may_have_outlines(page)):
            return []
        text_page = mupdf.FzStextPage(page.this, mupdf.FzStextOptions(pymupdf.TEXT_PRESERVE_IMAGES))
        images = [block for block in text_page if has_pictures and block.m_internal.type == mupdf.FZ_STEXT_BLOCK_IMAGE]
        zoom = zoom_for(page.rect.width, page.rect.height)
        back = ~(page_matrix(page) * pymupdf.Matrix(zoom, zoom))
        seen = _grey(page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY, annots=False))

        def read(picture: Image.Image, matrix: pymupdf.Matrix) -> list[Line]:
            def to_page(point: Point) -> Point:
                x, y = pymupdf.Point(point) * matrix
                return x, y

            return self.pictures.lines_in(picture, page.number, to_page)

        hidden = [line for alone, matrix in _hidden_pictures(images, seen, zoom) for line in read(alone, matrix * back)]
        return read(seen, back) + hidden

    def read(self, index: int, has_replacements: bool) -> tuple[list[Mark], list[Line]]:
        """The page's glyphs, and the lines to search."""
        textless = self._page_of(self.textless, index)
        glyphs = read_glyphs(textless, removes=True)
        lines = lines_of(glyphs, index)
        if has_replacements:
            lines += lines_of(_replacement_marks(self._page_of(self.whole, index)), index)
        if not is_garbled(glyphs):
            return glyphs, lines + self._picture_lines(textless, False)
        self.pictures.garbled_pages.add(index)
        return glyphs, lines + self._picture_lines(self._page_of(self.whole, index), True)
