"""Reads the notes that people have put on a PDF's pages."""

import pymupdf
from pdf_file import NOT_COMMENTS


def notes_on(page: pymupdf.Page) -> list[pymupdf.Annot]:
    return [each for each in page.annots() if each.type[0] not in NOT_COMMENTS and each.info["content"]]


def note_texts(document: pymupdf.Document, number: int) -> list[str]:
    """Those of the page with this number, each on one line after its author's name."""
    if not document.page_annot_xrefs(number - 1):
        return []
    page = document[number - 1]
    notes = (": ".join(filter(None, (note.info["title"], note.info["content"]))) for note in notes_on(page))
    return ["".join(letter for letter in " ".join(note.split()) if letter >= " ") for note in notes]
