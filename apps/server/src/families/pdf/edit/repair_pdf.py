"""Saves the pages of a damaged PDF that can still be read."""

import re
from typing import Any

import pymupdf
from assemble import Assembler, whole
from filewright_worker import Refusal, damaged_file
from pdf_file import MUPDF_ERRORS, is_cut_off
from pdf_objects import entry, items_of, names_in
from pikepdf import Array, Dictionary, Name, Stream
from rewrite import open_to_rewrite, save_rewritten, wrong_password
from surviving_pages import DamagedPdf, open_damaged

# MuPDF's level of garbage collection that drops unused objects. Higher ones take quadratic time.
UNUSED_OBJECTS = 2
FONT_CHOICE = re.compile(rb"/[^\s/]+\s+[-\d.]+\s+Tf\b")


def _replace_lost_fonts(page: Dictionary) -> None:
    """Some viewers show no text at all without its font."""
    streams = [each for each in items_of(entry(page, "/Contents")) if isinstance(each, Stream)]
    page.Contents = Array(streams)
    fonts = page
    for key in ("/Resources", "/Font"):
        if not isinstance(entry(fonts, key), Dictionary):
            fonts[key] = Dictionary()
        fonts = fonts[key]
    for name in names_in(b" ".join(FONT_CHOICE.findall(b" ".join(each.read_bytes() for each in streams)))):
        if entry(fonts, name, "/Subtype") is None:
            fonts[name] = Dictionary(
                Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica, Encoding=Name.WinAnsiEncoding
            )


def _recover(document: pymupdf.Document) -> dict[str, Any]:
    """Writes `recovered.pdf`."""
    damaged = DamagedPdf(document)
    listed = damaged.listed_pages()
    survivors = list(damaged.survivors([page for page in listed if page is not None]))
    if not survivors:
        raise damaged_file("PDF")
    kept = dict.fromkeys(each.xref for each in survivors)
    damaged.list_only(list(kept))
    report = {
        "pages": len(kept),
        "total": len(listed) if damaged.knows_page_count else None,
        "lost": [number for number, page in enumerate(listed, 1) if page not in kept],
        "incomplete": [number for number, each in enumerate(survivors, 1) if not each.is_complete],
        "isRestDamaged": not damaged.mend_the_rest() or (bool(document.is_repaired) and is_cut_off("damaged.pdf")),
        "signed": document.get_sigflags() > 0,
    }
    document.save("recovered.pdf", garbage=UNUSED_OBJECTS, deflate=True, encryption=pymupdf.PDF_ENCRYPT_KEEP)
    return report


def repair(request: dict[str, Any]) -> dict[str, Any]:
    if (document := open_damaged("damaged.pdf")) is None:
        raise damaged_file("PDF")
    with document:
        if document.is_encrypted and not request.get("password"):
            raise Refusal("password_required", "This file is protected. Enter its password and try again.")
        if document.is_encrypted and not document.authenticate(request["password"]):
            raise wrong_password()
        is_protected = bool(document.metadata["encryption"])
        try:
            report = _recover(document)
        except MUPDF_ERRORS as error:
            raise damaged_file("PDF") from error
    with open_to_rewrite("recovered.pdf", request.get("password")) as pdf:
        for number in report["incomplete"]:
            _replace_lost_fonts(pdf.pages[number - 1].obj)
        save_rewritten(pdf, "0.pdf")
    with Assembler([request], 0 if is_protected else None) as assembler:
        pages = whole(assembler.sources[0])
        assembler.read(pages)
        if report["total"] == report["pages"]:
            save_rewritten(assembler.sources[0].pdf, "result.pdf")
        else:
            # This leaves out the bookmarks, links and fields of the lost pages.
            assembler.build(pages, "result.pdf")
        assembler.check(pages, "result.pdf", assembler.password)
    return report
