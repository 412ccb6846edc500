"""Searches a whole PDF. A review and a redaction use this same search, so they find the same."""

import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple, TypedDict

import pymupdf
from attachments import AttachmentSearch, Unsearchable
from clean_objects import ObjectCleaner
from line_search import Match, find_matches
from mark_lines import Line
from marks import Box, Mark
from page_reader import PageReader, page_matrix
from pdf_file import open_pdf
from picture_text import PictureReader
from places import Place
from rewrite import open_to_rewrite
from terms import Term
from working_copy import add_stand_ins, protect_line_widths, set_aside


class ShownBox(TypedDict):
    """In fractions of the page as a viewer shows it."""

    left: float
    top: float
    width: float
    height: float


class SearchedPage(NamedTuple):
    number: int
    glyphs: list[Mark]
    # Those that start on this page.
    matches: list[Match]


def search_pages(
    pages: Iterable[tuple[list[Mark], list[Line]]], terms: list[Term], page_count: int
) -> Iterator[SearchedPage]:
    """Holds only two pages at a time. No term runs on into the pages after `page_count`, which are stand-ins."""
    last: tuple[list[Mark], list[Line]] | None = None
    for index, page in enumerate(chain(pages, [([], [])])):
        if last:
            yield SearchedPage(index - 1, last[0], find_matches(last[1], page[1] if index < page_count else [], terms))
        last = page


class DocumentSearch:
    def __init__(self, path: str, password: str | None, terms: list[Term]) -> None:
        self.path, self.password, self.terms = path, password, terms
        self.pictures = PictureReader(terms)
        self.working_path = f"{tempfile.mkdtemp(dir='.')}/working.pdf"
        with open_to_rewrite(path, password) as pdf:
            protect_line_widths(pdf)
            self.layout = add_stand_ins(pdf)
            set_aside(pdf)
            pdf.save(self.working_path, encryption=pdf.is_encrypted, fix_metadata_version=False)
        self.shown = open_pdf(self.working_path, password)
        self.total = len(self.shown)

    def pages(self, only: set[int] | None = None) -> Iterator[SearchedPage]:
        reader = PageReader(self.working_path, self.password, self.pictures)
        read = (
            reader.read(index, index in self.layout.with_replacements) if only is None or index in only else ([], [])
            for index in range(self.total)
        )
        return search_pages(read, self.terms, self.layout.page_count)

    def stand_in_of(self, index: int) -> Place | None:
        return self.layout.stand_ins[index - self.layout.page_count] if index >= self.layout.page_count else None

    def clean_copy(self, attachments: AttachmentSearch | None = None) -> ObjectCleaner:
        """Cleans the objects of a copy that is not saved, to learn where the terms are."""
        with open_to_rewrite(self.path, self.password) as pdf:
            cleaner = ObjectCleaner(pdf, self.terms, attachments or self.attachments())
            cleaner.clean()
        return cleaner

    def attachments(self) -> AttachmentSearch:
        return AttachmentSearch(self.terms, PictureReader(self.terms), _terms_in_attached_pdf)

    def own_box(self, index: int, box: ShownBox) -> Box:
        page = self.shown[index]
        shown = pymupdf.Rect(box["left"], box["top"], box["left"] + box["width"], box["top"] + box["height"])
        left, low, right, high = shown * pymupdf.Matrix(page.rect.width, page.rect.height) * ~page_matrix(page)
        return left, low, right, high

    def shown_box(self, index: int, box: Box) -> ShownBox:
        """It reaches past the edges for text that lies outside the page."""
        page = self.shown[index]
        width, height = page.rect.width, page.rect.height
        left, top, right, bottom = pymupdf.Rect(box) * page_matrix(page)
        return {
            "left": round(left / width, 5),
            "top": round(top / height, 5),
            "width": round((right - left) / width, 5),
            "height": round((bottom - top) / height, 5),
        }


def _terms_in_attached_pdf(path: str, attachments: AttachmentSearch) -> set[Term]:
    search = DocumentSearch(path, None, attachments.terms)
    cleaner = search.clean_copy(attachments)
    found = {term for _, term in cleaner.found} | {match.term for page in search.pages() for match in page.matches}
    # An earlier revision of it is not searched.
    with open(path, "rb") as file:
        has_revisions = file.read().count(b"startxref") > 1 + bool(pymupdf.open(path).is_fast_webaccess)
    if not found and (cleaner.unsearchable_files or has_revisions):
        raise Unsearchable
    return found
