"""Reads the facts of a PDF or an XPS document."""

import zipfile
from typing import Any

import pymupdf
from filewright_worker import damaged_file, serve
from page_survey import spread, survey
from pdf_file import mapped, open_pdf, refuse_if_content_was_lost

PAGES_SURVEYED = 12
SIGNATURES_EXIST = 1
# Their words, if they have any, show on the page or are no one's remark.
NOT_COMMENTS = (pymupdf.PDF_ANNOT_LINK, pymupdf.PDF_ANNOT_WIDGET, pymupdf.PDF_ANNOT_FREE_TEXT)


def holds(document: pymupdf.Document, xref: int, path: str) -> bool:
    return document.xref_get_key(xref, path)[1] not in ("null", "false", "[]", "")


def has_comments(document: pymupdf.Document) -> bool:
    annotations = (each for index in range(document.page_count) for each in document.page_annot_xrefs(index))
    return any(xref and kind not in NOT_COMMENTS and holds(document, xref, "Contents") for xref, kind, _ in annotations)


def is_signed(document: pymupdf.Document) -> bool:
    if document.get_sigflags() < SIGNATURES_EXIST:
        return False
    with mapped(document.name) as data:
        return data.find(b"/ByteRange") >= 0


def inspect_pdf(password: str | None) -> dict[str, object]:
    with open_pdf("file", password) as document:
        if document.is_encrypted:
            return {"locked": True}
        count = document.page_count
        if count == 0:
            raise damaged_file("PDF")
        indexes = range(count) if document.is_repaired else spread(count, PAGES_SURVEYED)
        pages = [survey(document[index]) for index in indexes]
        refuse_if_content_was_lost()
        signed = is_signed(document)
        has_text = any(page.has_text for page in pages)
        root = document.pdf_catalog()
        # A signature is a field too, but makes no form.
        has_form = document.is_form_pdf > signed
        has_logic = any(holds(document, root, path) for path in ("AcroForm/XFA", "AcroForm/CO", "Names/JavaScript"))
        return {
            "pages": count,
            # A sample must not be why a file is called textless.
            "hasText": has_text or any(page.get_fonts() and page.get_text().strip() for page in document),
            "hasPictures": any(page.has_pictures for page in pages),
            "hasScans": any(page.is_scan for page in pages),
            "hasForm": has_form,
            "hasFormLogic": has_form and has_logic,
            "isDynamicForm": holds(document, root, "NeedsRendering") and holds(document, root, "AcroForm/XFA"),
            "hasComments": has_comments(document),
            "hasAttachments": document.embfile_count() > 0,
            "signed": signed,
            "tagged": holds(document, root, "StructTreeRoot/K"),
            "encrypted": bool(document.metadata["encryption"]),
        }


def inspect_xps() -> dict[str, object]:
    with zipfile.ZipFile("file") as package:
        relations = [name for name in package.namelist() if name.lstrip("/").startswith("_rels/.rels")]
        is_open_xps = any(b"schemas.openxps.org" in package.open(name).read(65_536) for name in relations)
    with pymupdf.open("file", filetype="xps") as document:
        if document.page_count == 0:
            raise damaged_file("XPS")
        return {"format": "oxps" if is_open_xps else "xps", "pages": document.page_count}


def inspect(request: dict[str, Any]) -> dict[str, object]:
    try:
        return inspect_pdf(request.get("password")) if request["format"] == "pdf" else inspect_xps()
    except (RuntimeError, ValueError, zipfile.BadZipFile, pymupdf.mupdf.FzErrorBase) as error:
        raise damaged_file(request["format"].upper()) from error


serve(inspect)
