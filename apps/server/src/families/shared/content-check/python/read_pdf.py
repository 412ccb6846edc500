"""Reads a PDF with PDFium or with Poppler. Our converters read text with neither."""

import subprocess
from pathlib import Path

import pypdfium2
from page_furniture import PageFurniture
from plain_pages import plain_pages
from reading import Reading, Role

# For a shorter PDF, opening it with a second library costs more time than it saves.
MIN_PAGES_FOR_FAST_READER = 8
FLOWING_KINDS = ("text", "sheet", "ebook")


def read(path: Path, reading: Reading) -> None:
    scope = reading.scope
    # These hold only a PDF's tables, and we cannot tell here which text is in one.
    if scope.target in ("csv", "tsv"):
        return
    with pypdfium2.PdfDocument(path, password=scope.password) as document:
        is_prose = scope.is_result and scope.source_kind == "text"
        plain = plain_pages(path) if is_prose and len(document) >= MIN_PAGES_FOR_FAST_READER else {}
        furniture = PageFurniture() if not scope.is_result and scope.target_kind in FLOWING_KINDS else None
        for number in scope.pages or range(1, len(document) + 1):
            if number in plain:
                reading.add_passage(f"page {number}", plain[number])
                continue
            page = document[number - 1]
            text = page.get_textpage()
            # Text past the page's edge is lost, unless it ran off its slide in the source too.
            whole = text.get_text_range() if scope.source_kind == "slides" else text.get_text_bounded()
            reading.add_passage(f"page {number}", whole)
            if furniture:
                furniture.add_page(number, page, text, whole)
            page.close()
        reading.add(furniture.text() if furniture else "", Role.OPTIONAL)


def read_with_poppler(path: Path, reading: Reading) -> None:
    if reading.scope.password:
        # A password must not appear on a command line.
        with pypdfium2.PdfDocument(path, password=reading.scope.password) as document:
            document.save(path := Path("unlocked.pdf"), flags=pypdfium2.raw.FPDF_REMOVE_SECURITY)
    printed = subprocess.run(["pdftotext", "-raw", "-cropbox", path, "-"], capture_output=True, check=True).stdout
    pages = printed.decode(errors="replace").split("\f")
    for number in reading.scope.pages or range(1, len(pages)):
        reading.add_passage(f"page {number}", pages[number - 1])
