"""What comes before and after OCRmyPDF."""

from typing import Any

import pikepdf
import pymupdf
from page_survey import STAMP_CHARACTERS, picture_boxes
from page_text import OCR_FONT
from pdf_file import open_pdf, refuse_if_content_was_lost

HIDDEN = 3
# In points. Smaller pictures are bullets and rules.
SMALLEST_PICTURE = 14
# Text that was turned into outlines takes many curves.
OUTLINE_CURVES = 100
BEST_DPI = 300
ENOUGH_PIXELS = 2400
# OCRmyPDF will not add to a page's text in a file with a form, although it leaves forms alone.
FORM, FORM_ASIDE = "/AcroForm", "/FormSetAside"


def _characters(page: pymupdf.Page) -> int:
    return len("".join(page.get_text().split()))


def _needs_ocr(page: pymupdf.Page) -> bool:
    spans = page.get_texttrace()
    hidden = [pymupdf.Rect(span["bbox"]) for span in spans if span["type"] == HIDDEN]
    pictures = [box for box in picture_boxes(page) if min(box.width, box.height) > SMALLEST_PICTURE]
    if any(span["font"] == OCR_FONT for span in spans):
        return False
    # Recognised by another program, perhaps in part. A hidden stamp does not count.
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
    """Writes an unprotected copy, and picks the pages that may show text which they do not hold."""
    with open_pdf("file.pdf", request.get("password")) as document:
        pages = [page for page in document if _needs_ocr(page)]
        refuse_if_content_was_lost()
        longest = max((max(page.rect.width, page.rect.height) for page in pages), default=1)
        plan = {
            "pages": [page.number + 1 for page in pages],
            # Tesseract misreads the small letters of a screenshot unless it is enlarged.
            "leastDpi": min(BEST_DPI, round(72 * ENOUGH_PIXELS / longest)),
        }
        password = request["password"] if document.needs_pass else ""
    with pikepdf.open("file.pdf", password=password) as copy:
        _move_key(copy, FORM, FORM_ASIDE)
        copy.save("result.pdf", fix_metadata_version=False)
    return plan


def finish_ocr(_: dict[str, Any]) -> bool:
    """Puts the form back, and tells whether any page gained text."""
    with pikepdf.open("recognised.pdf") as document:
        _move_key(document, FORM_ASIDE, FORM)
        document.save("result.pdf")
    with open_pdf("original.pdf") as original, open_pdf("recognised.pdf") as result:
        return any(_characters(after) > _characters(before) for before, after in zip(original, result, strict=True))
