"""Compares the pages of a result with their originals. It reads with MuPDF, since qpdf wrote the result."""

from typing import NamedTuple
from zlib import crc32

import pymupdf
from filewright_worker import Refusal
from pdf_file import open_pdf, refuse_if_content_was_lost, things_drawn


class PagePrint(NamedTuple):
    content: int
    rotation: int
    sides: tuple[int, ...]


def _print_of(page: pymupdf.Page) -> PagePrint:
    box = pymupdf.mupdf.fz_bound_page(page.this)
    return PagePrint(crc32(page.read_contents()), page.rotation, tuple(sorted(map(round, (box.x1, box.y1)))))


class Original:
    def __init__(self, document: pymupdf.Document) -> None:
        self.document = document
        self._prints: dict[int, PagePrint] = {}

    def read(self, pages: list[int]) -> None:
        """Pages are copied without being parsed, so damage inside them shows only here."""
        pymupdf.TOOLS.reset_mupdf_warnings()
        self._prints |= {page: _print_of(self.document[page]) for page in set(pages) - self._prints.keys()}
        refuse_if_content_was_lost(self.document)

    def print_of(self, page: int, rotate: int) -> PagePrint:
        own = self._prints[page]
        return own._replace(rotation=(own.rotation + rotate) % 360)


def _withheld(fault: str) -> Refusal:
    return Refusal("conversion_failed", f"The result was withheld because {fault}.", reason="file")


def check_pages(path: str, password: str | None, expected: list[tuple[Original, int, int]], draws: bool) -> None:
    """`expected` has each page's original, index and rotation. With `draws`, a page is also drawn from both files."""
    with open_pdf(path, password) as result:
        if result.is_encrypted:
            raise _withheld("its password does not open it")
        if result.page_count != len(expected):
            raise _withheld(f"it has {result.page_count} pages instead of {len(expected)}")
        for index, (original, page, rotate) in enumerate(expected):
            if _print_of(result[index]) != original.print_of(page, rotate):
                raise _withheld(f"its page {index + 1} differs from the original")
        original, page, _ = expected[0]
        if draws and things_drawn(result[0]) != things_drawn(original.document[page]):
            raise _withheld("its first page lacks something that the original shows")
