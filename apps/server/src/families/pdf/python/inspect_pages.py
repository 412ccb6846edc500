"""Reads the facts of a PDF or an XPS document."""

import zipfile
from typing import Any

import pymupdf
from filewright_worker import serve
from page_survey import spread, survey
from pdf_file import damaged, mapped, open_pdf, refuse_if_content_was_lost

PAGES_SURVEYED = 12
SIGNATURES_EXIST = 1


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
            raise damaged()
        indexes = range(count) if document.is_repaired else spread(count, PAGES_SURVEYED)
        pages = [survey(document[index]) for index in indexes]
        refuse_if_content_was_lost()
        signed = is_signed(document)
        has_text = any(page.has_text for page in pages)
        return {
            "pages": count,
            # A sample must not be why a file is called textless.
            "hasText": has_text or any(page.get_fonts() and page.get_text().strip() for page in document),
            "hasPictures": any(page.has_pictures for page in pages),
            "hasScans": any(page.is_scan for page in pages),
            # A signature is a field too, but makes no form.
            "hasForm": document.is_form_pdf > signed,
            "hasAttachments": document.embfile_count() > 0,
            "signed": signed,
            "tagged": document.xref_get_key(document.pdf_catalog(), "StructTreeRoot/K")[0] != "null",
            "encrypted": bool(document.metadata["encryption"]),
        }


def inspect_xps() -> dict[str, object]:
    with zipfile.ZipFile("file") as package:
        relations = [name for name in package.namelist() if name.lstrip("/").startswith("_rels/.rels")]
        is_open_xps = any(b"schemas.openxps.org" in package.open(name).read(65_536) for name in relations)
    with pymupdf.open("file", filetype="xps") as document:
        if document.page_count == 0:
            raise damaged("XPS")
        return {"format": "oxps" if is_open_xps else "xps", "pages": document.page_count}


def inspect(request: dict[str, Any]) -> dict[str, object]:
    try:
        return inspect_pdf(request.get("password")) if request["format"] == "pdf" else inspect_xps()
    except (RuntimeError, ValueError, zipfile.BadZipFile, pymupdf.mupdf.FzErrorBase) as error:
        raise damaged(request["format"].upper()) from error


serve(inspect)
