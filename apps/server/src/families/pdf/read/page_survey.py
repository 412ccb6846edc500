"""Distinguishes pages of text from scans."""

import re
from typing import Any, NamedTuple

import pymupdf
from pymupdf import mupdf
from spans import OCR_FONT

SHOWS_TEXT = re.compile(rb"[)>\]]\s*T[jJ]")
INLINE_PICTURE = re.compile(rb"\bBI\s*/")
# Scanner apps and courts stamp a line of real text on each scanned page.
STAMP_CHARACTERS = 100
# Fractions of the page's area. On a page without text, any picture larger than a logo may be a scan.
SCAN_COVERAGE, LOGO_COVERAGE = 0.4, 0.05
SCAN_PIXELS = 300_000


class Survey(NamedTuple):
    has_text: bool
    has_pictures: bool
    is_scan: bool


def sample_pages(count: int, wanted: int) -> list[int]:
    """Evenly spaced page indexes, including the first and the last."""
    return sorted({round(step * (count - 1) / (wanted - 1)) for step in range(wanted)})


class _PictureFinder(mupdf.FzDevice2):
    def __init__(self) -> None:
        super().__init__()
        self.boxes: list[pymupdf.Rect] = []
        self.use_virtual_fill_image()
        self.use_virtual_fill_image_mask()

    def fill_image(self, _: Any, image: Any, ctm: Any, *paint: Any) -> None:
        clip = mupdf.ll_fz_device_current_scissor(self.m_internal)
        box = mupdf.ll_fz_intersect_rect(mupdf.ll_fz_transform_rect(mupdf.fz_unit_rect, ctm), clip)
        self.boxes.append(pymupdf.Rect(box.x0, box.y0, box.x1, box.y1))

    fill_image_mask = fill_image


def picture_boxes(page: pymupdf.Page) -> list[pymupdf.Rect]:
    """The part of each picture that its crop leaves, in the coordinates of the unrotated page."""
    finder, area = _PictureFinder(), page.rect * page.derotation_matrix
    mupdf.fz_run_page(page.this, finder, mupdf.FzMatrix(*page.derotation_matrix), mupdf.FzCookie())
    mupdf.fz_close_device(finder)
    return [box & area for box in finder.boxes if box.intersects(area)]


def may_show_pictures(page: pymupdf.Page) -> bool:
    content = page.read_contents()
    return (b"Do" in content and bool(page.get_images())) or (b"BI" in content and bool(INLINE_PICTURE.search(content)))


def survey(page: pymupdf.Page) -> Survey:
    # Most pages can be classified by their operators, without loading a font.
    content = page.read_contents()
    if SHOWS_TEXT.search(content):
        pixels = [width * height for _, _, width, height, *_ in page.get_images()] if b"Do" in content else []
        is_small = sum(pixels) < SCAN_PIXELS and not (b"BI" in content and INLINE_PICTURE.search(content))
        if is_small or len(SHOWS_TEXT.findall(content)) > STAMP_CHARACTERS:
            return Survey(has_text=True, has_pictures=bool(pixels), is_scan=False)
    characters = len("".join(page.get_text().split()))
    is_recognised = characters > 0 and any(OCR_FONT in font[3] for font in page.get_fonts())
    if characters > STAMP_CHARACTERS or is_recognised:
        return Survey(has_text=True, has_pictures=bool(page.get_images()), is_scan=False)
    covered = sum(box.get_area() for box in picture_boxes(page)) / page.rect.get_area()
    return Survey(characters > 0, covered > 0, covered > (SCAN_COVERAGE if characters else LOGO_COVERAGE))
