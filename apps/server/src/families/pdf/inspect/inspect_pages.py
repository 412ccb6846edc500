"""Reads the facts of a PDF or an XPS document."""

import re
import zipfile
from typing import Any

import pymupdf
from filewright_worker import Refusal, damaged_file, serve
from page_survey import may_show_pictures, sample_pages, survey
from pdf_file import (
    MUPDF_ERRORS,
    NOT_COMMENTS,
    damaged_pdf,
    mapped,
    open_pdf,
    refuse_if_content_was_lost,
    refuse_if_page_was_lost,
)
from surviving_pages import can_be_repaired

# These are decoded to refuse a damaged file early. A conversion checks each page that it uses.
PAGES_CHECKED = 12
VIEWER_NOTICE = re.compile(r"Please wait|Adobe (?:Acrobat|Reader)")
SIGNATURES_EXIST = 1


def has_value(document: pymupdf.Document, xref: int, path: str) -> bool:
    return document.xref_get_key(xref, path)[1] not in ("null", "false", "[]", "")


def has_comments(document: pymupdf.Document) -> bool:
    annotations = (each for index in range(document.page_count) for each in document.page_annot_xrefs(index))
    return any(
        xref and kind not in NOT_COMMENTS and has_value(document, xref, "Contents") for xref, kind, _ in annotations
    )


def is_signed(document: pymupdf.Document) -> bool:
    if document.get_sigflags() < SIGNATURES_EXIST:
        return False
    with mapped(document.name) as data:
        return data.find(b"/ByteRange") >= 0


def is_dynamic_form(document: pymupdf.Document, has_fields: bool) -> bool:
    root, is_one_page = document.pdf_catalog(), document.page_count == 1
    if not has_value(document, root, "AcroForm/XFA"):
        return False
    if has_value(document, root, "NeedsRendering"):
        return is_one_page or not has_fields
    # Some writers leave that flag out.
    return is_one_page and not has_fields and bool(VIEWER_NOTICE.search(document[0].get_text()))


def inspect_pdf(password: str | None) -> dict[str, object]:
    with open_pdf("file", password) as document:
        if document.is_encrypted:
            return {"locked": True}
        count = document.page_count
        if count == 0:
            raise damaged_file("PDF")
        indexes = range(count) if document.is_repaired else sample_pages(count, PAGES_CHECKED)
        surveys = {index: survey(document[index]) for index in indexes}
        refuse_if_content_was_lost(document)
        others = (document[index] for index in range(count) if index not in surveys)
        surveys |= {page.number: survey(page) for page in others if may_show_pictures(page)}
        # An index that looked right is found to be broken only when a damaged object is read.
        if document.is_repaired:
            for page in document:
                refuse_if_page_was_lost(page)
        pages = surveys.values()
        signed = is_signed(document)
        has_text = any(page.has_text for page in pages)
        root = document.pdf_catalog()
        # A signature is a field too, but does not make the file a form.
        has_form = document.is_form_pdf > signed
        has_logic = any(has_value(document, root, path) for path in ("AcroForm/XFA", "AcroForm/CO", "Names/JavaScript"))
        return {
            "pages": count,
            "paper": {"width": document[0].rect.width, "height": document[0].rect.height},
            # If the sampled pages have no text, all pages are checked.
            "hasText": has_text or any(page.get_fonts() and page.get_text().strip() for page in document),
            "hasPictures": any(page.has_pictures for page in pages),
            "scannedPages": sorted(index + 1 for index, page in surveys.items() if page.is_scan),
            "hasForm": has_form,
            "hasFormLogic": has_form and has_logic,
            "isDynamicForm": is_dynamic_form(document, has_form),
            "hasComments": has_comments(document),
            "hasAttachments": document.embfile_count() > 0,
            "signed": signed,
            "tagged": has_value(document, root, "StructTreeRoot/K"),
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
    is_pdf, password = request["format"] == "pdf", request.get("password")
    try:
        return inspect_pdf(password) if is_pdf else inspect_xps()
    except (Refusal, zipfile.BadZipFile, *MUPDF_ERRORS) as error:
        if is_pdf and can_be_repaired("file", password):
            raise damaged_pdf() from error
        raise damaged_file(request["format"].upper()) from error


serve(inspect)
