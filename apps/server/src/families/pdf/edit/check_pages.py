"""Compares the pages of a result with their originals. It reads with MuPDF, since qpdf wrote the result."""

from typing import NamedTuple
from zlib import crc32

import pymupdf
from compare_pages import has_same_letters
from filewright_worker import Refusal
from pdf_file import open_pdf, refuse_if_content_was_lost, things_drawn
from pymupdf import mupdf


class Fingerprint(NamedTuple):
    content: int
    box: tuple[int, int]
    rotation: int


def _fingerprint(pdf: mupdf.PdfDocument, index: int) -> Fingerprint:
    """Loading a whole page would take several times as long."""
    page = mupdf.ll_pdf_lookup_page_obj(pdf.m_internal, index)
    contents = mupdf.PdfObj(mupdf.ll_pdf_keep_obj(mupdf.ll_pdf_dict_gets(page, "Contents")))
    content = mupdf.fz_read_all(mupdf.pdf_open_contents_stream(pdf, contents), 0)
    box = mupdf.ll_pdf_to_rect(mupdf.ll_pdf_dict_gets_inheritable(page, "MediaBox"))
    rotation = mupdf.ll_pdf_to_int(mupdf.ll_pdf_dict_gets_inheritable(page, "Rotate"))
    return Fingerprint(crc32(content.fz_buffer_extract()), (round(box.x1), round(box.y1)), rotation % 360)


class Original:
    def __init__(self, document: pymupdf.Document) -> None:
        self.document = document
        self._pdf = mupdf.pdf_specifics(document.this)
        self._fingerprints: dict[int, Fingerprint] = {}

    def read(self, pages: list[int]) -> None:
        """Pages are copied without being parsed, so damage inside them shows only here."""
        pymupdf.TOOLS.reset_mupdf_warnings()
        self._fingerprints |= {page: _fingerprint(self._pdf, page) for page in pages if page not in self._fingerprints}
        refuse_if_content_was_lost(self.document)

    def fingerprint(self, page: int, rotate: int) -> Fingerprint:
        content, box, rotation = self._fingerprints[page]
        return Fingerprint(content, box, (rotation + rotate) % 360)


def _withheld(fault: str) -> Refusal:
    return Refusal("conversion_failed", f"The result was withheld because {fault}.", reason="file")


def check_pages(
    path: str,
    password: str | None,
    expected: list[tuple[Original, int, int]],
    draws: bool,
    recoded: dict[int, int] | None = None,
) -> None:
    """`expected` has each page's original, index and rotation. With `draws`, a page is also drawn from both files.

    If fonts were cut down, `recoded` has the checksums of the pages that were written with new codes.
    """
    result = mupdf.PdfDocument(path)
    if not mupdf.pdf_authenticate_password(result, password or "") and mupdf.pdf_needs_password(result):
        raise _withheld("its password does not open it")
    if (count := mupdf.pdf_count_pages(result)) != len(expected):
        raise _withheld(f"it has {count} pages instead of {len(expected)}")
    for index, (original, page, rotate) in enumerate(expected):
        fingerprint = original.fingerprint(page, rotate)
        if recoded and index in recoded:
            fingerprint = fingerprint._replace(content=recoded[index])
        if _fingerprint(result, index) != fingerprint:
            raise _withheld(f"its page {index + 1} differs from the original")
    if draws:
        original, page, _ = expected[0]
        with open_pdf(path, password) as document:
            if things_drawn(document[0]) != things_drawn(original.document[page]):
                raise _withheld("its first page lacks something that the original shows")
            if recoded is None:
                return
            document[0].set_rotation(original.document[page].rotation)
            if not has_same_letters(original.document[page], document[0], with_notes=False):
                raise _withheld("its first page looks different from the original")
