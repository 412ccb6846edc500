"""A warm program for the steps before and after OCRmyPDF."""

from collections.abc import Callable
from typing import Any

import pikepdf
import pymupdf
from each_page import map_pages
from filewright_worker import serve
from page_survey import STAMP_CHARACTERS, picture_boxes, survey
from pdf_file import open_pdf, refuse_if_content_was_lost
from spans import OCR_FONT
from straighten import straightening_matrix, transform

HIDDEN = 3
# In points. Smaller pictures are bullets and rules.
SMALLEST_PICTURE = 14
# Text that was turned into outlines takes many curves.
OUTLINE_CURVES = 100
BEST_DPI = 300
ENOUGH_PIXELS = 2400
# If fewer are recognised, the slanting lines were part of a photo or a diagram.
MIN_CHARACTERS = 10
# OCRmyPDF will not add to a page's text in a file with a form, although it leaves forms alone.
FORM, HIDDEN_FORM = "/AcroForm", "/FormSetAside"


def _characters(page: pymupdf.Page) -> int:
    return len("".join(page.get_text().split()))


def _needs_ocr(page: pymupdf.Page) -> bool:
    spans = page.get_texttrace()
    hidden = [pymupdf.Rect(span["bbox"]) for span in spans if span["type"] == HIDDEN]
    pictures = [box for box in picture_boxes(page) if min(box.width, box.height) > SMALLEST_PICTURE]
    if any(span["font"] == OCR_FONT for span in spans):
        return False
    # Another program has recognised this page, perhaps only in part. A hidden stamp does not count.
    if sum(len(span["chars"]) for span in spans if span["type"] == HIDDEN) > STAMP_CHARACTERS:
        return any(not any(box.intersects(text) for text in hidden) for box in pictures)
    if pictures or (not spans and page.get_bboxlog()):
        return True
    return sum(item[0] == "c" for path in page.get_cdrawings() for item in path["items"]) > OUTLINE_CURVES


def _move_key(document: pikepdf.Pdf, old: str, new: str) -> None:
    if old in document.Root:
        document.Root[new] = document.Root[old]
        del document.Root[old]


def prepare_ocr(request: dict[str, Any]) -> dict[str, object]:
    """Writes an unprotected copy with straightened scans, and selects the pages that may need OCR."""
    with open_pdf("file.pdf", request.get("password")) as document:
        numbers = sorted(request.get("pages") or range(1, document.page_count + 1))
        pages = [page for number in numbers if _needs_ocr(page := document[number - 1])]
        scans = [page.number + 1 for page in pages if survey(page).is_scan]
        refuse_if_content_was_lost(document)
        matrices = map_pages({**request, "pages": scans, "target": "pdf"}, lambda page, _: straightening_matrix(page))
        rotations = [(number - 1, matrix) for number, matrix in zip(scans, matrices, strict=True) if matrix]
        longest = max((max(page.rect.width, page.rect.height) for page in pages), default=1)
        plan = {
            "pages": [page.number + 1 for page in pages],
            # Tesseract misreads the small letters of a screenshot unless it is enlarged.
            "minDpi": min(BEST_DPI, round(72 * ENOUGH_PIXELS / longest)),
            "rotations": [(index, tuple(matrix)) for index, matrix in rotations],
        }
        password = request["password"] if document.needs_pass else ""
    with pikepdf.open("file.pdf", password=password) as copy:
        _move_key(copy, FORM, HIDDEN_FORM)
        for index, matrix in rotations:
            transform(copy.pages[index], matrix)
        copy.save("result.pdf", fix_metadata_version=False)
    return plan


def finish_ocr(request: dict[str, Any]) -> bool:
    """Restores the form, and returns whether any page gained text."""
    with open_pdf("original.pdf") as original, open_pdf("recognised.pdf") as result:

        def gain(index: int) -> int:
            return _characters(result[index]) - _characters(original[index])

        # Links, fields and notes do not move, so the page under them is rotated back after OCR.
        undone = [
            (at, matrix)
            for at, matrix in request["rotations"]
            if result.page_annot_xrefs(at) or gain(at) < MIN_CHARACTERS
        ]
        has_gained = any(gain(index) > 0 for index in range(original.page_count))
    with pikepdf.open("recognised.pdf") as document:
        _move_key(document, HIDDEN_FORM, FORM)
        for index, matrix in undone:
            transform(document.pages[index], ~pymupdf.Matrix(matrix))
        document.save("result.pdf")
    return has_gained


def clean_photos(_: dict[str, Any]) -> None:
    # OpenCV is slow to load, and only photos need it.
    from photo_of_page import as_scans

    with open_pdf("file.pdf") as photos, as_scans(photos) as scans:
        scans.save("result.pdf")


TASKS: dict[str, Callable[[dict[str, Any]], object]] = {
    "clean_photos": clean_photos,
    "prepare_ocr": prepare_ocr,
    "finish_ocr": finish_ocr,
}
serve(lambda request: TASKS[request["task"]](request))
