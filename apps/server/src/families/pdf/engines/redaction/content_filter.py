"""Lists a page's glyphs and removes single shapes, with MuPDF's content filter.

MuPDF's own redaction removes whatever touches a rectangle, which takes letters of the neighbouring lines too.
The filter also sees text that MuPDF would not draw: on hidden layers, outside the page, or without a size.
"""

import ctypes
from collections.abc import Callable
from typing import Any

import pymupdf
from marks import Box, Mark, mark_of
from pymupdf import mupdf

INVISIBLE_MODES = (3, 7)
# Only a Type 3 font has an em that is so much smaller than its letters.
MAX_ASCENT = 2
CLIPS = range(mupdf.FZ_CULL_CLIP_PATH_DROP, mupdf.FZ_CULL_CLIP_PATH_FILL_STROKE + 1)
NOT_SHAPES = (mupdf.FZ_CULL_GLYPH, mupdf.FZ_CULL_IMAGE)


def _run(page: pymupdf.Page, callbacks: Any, *, is_dry_run: bool = False) -> None:
    class Factory(mupdf.PdfFilterFactory2):
        def filter(self, _context: Any, *arguments: Any) -> Any:
            return mupdf.ll_pdf_new_sanitize_filter(*arguments[:5], callbacks.internal())

    factory = Factory()
    factory.use_virtual_filter()
    options = mupdf.PdfFilterOptions()
    # A form that is drawn in several places is copied for each, so that a change affects only one.
    options.instance_forms = 1
    options.no_update = is_dry_run
    options.add_factory(factory.internal())
    own = mupdf.pdf_page_from_fz_page(page.this)
    mupdf.pdf_filter_page_contents(own.doc(), own, options)


def read_glyphs(page: pymupdf.Page, *, removes: bool = False, is_dry_run: bool = False) -> list[Mark]:
    """Returns all glyphs in drawing order. With `removes`, it leaves the page without them.

    Unless it is a dry run, the page is written anew.
    """
    marks: list[Mark] = []

    class Callbacks(mupdf.PdfSanitizeFilterOptions2):
        def text_filter(
            self, _: Any, codes: Any, count: int, em: Any, ctm: Any, box: Any, mode: int, *alphas: float
        ) -> int:
            text = ctypes.string_at(int(codes), 4 * count).decode("utf-32-le", "replace")
            full = mupdf.ll_fz_concat(em, ctm)
            tall = top if (top := box.y1) > MAX_ASCENT else 1
            matrix = (full.a, full.b, full.c * tall, full.d * tall, full.e, full.f)
            # In vertical writing, the box is that of the whole font.
            advance = 1 if box.x0 else box.x1
            marks.append(mark_of(text, matrix, advance, mode not in INVISIBLE_MODES and alphas[0] > 0, len(marks)))
            return int(removes)

    callbacks = Callbacks()
    callbacks.use_virtual_text_filter()
    _run(page, callbacks, is_dry_run=is_dry_run)
    return marks


def remove_shapes(page: pymupdf.Page, is_removed: Callable[[Box, bool], bool]) -> None:
    """Asks about each part of a path, so one letter can be removed from a line that is drawn as outlines.

    `is_removed` gets its box, and whether it is a clip.
    """

    class Callbacks(mupdf.PdfSanitizeFilterOptions2):
        def culler(self, _: Any, box: Any, kind: int) -> int:
            return int(kind not in NOT_SHAPES and is_removed((box.x0, box.y0, box.x1, box.y1), kind in CLIPS))

    callbacks = Callbacks()
    callbacks.use_virtual_culler()
    _run(page, callbacks)
