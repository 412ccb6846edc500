"""Redacts a PDF, and proves it."""

import shutil
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pymupdf
from annotations import is_covered, reaches_into, remove_annotations
from attachments import AttachmentSearch
from clean_objects import ObjectCleaner
from content_streams import remove_undrawn, share_copies
from document_search import DocumentSearch, SearchedPage, search_pages
from erase import Erasure, erase
from filewright_worker import progress
from letters.shown_text import ShownText
from letters.trim_fonts import FontFiles, trim_fonts
from line_search import Match, Piece
from marked_content import Descriptions
from marks import Box, Quad, box_around, contains, corners_of
from page_content import content_of, is_form, resources_of, set_content
from paints import paints_on
from pdf_file import open_pdf, refuse_if_content_was_lost
from pdf_objects import entry, remove_keys
from picture_text import PictureReader
from pikepdf import Dictionary, Pdf, Stream
from places import place_of_annotation
from prove import read_pages, terms_in_objects
from prove_drawing import BOXES_TAG, pages_with_remains
from rewrite import open_to_rewrite, save_rewritten
from terms import Term
from working_copy import add_stand_ins, put_back, remove_stand_ins, stand_in_indexes

RESULT = "result.pdf"


def _paint(pdf: Pdf, page: Dictionary, quads: list[Quad]) -> None:
    """MuPDF has balanced the page's graphics states, so the boxes are in the page's own coordinates."""
    shapes = (
        "{:.3f} {:.3f} m {:.3f} {:.3f} l {:.3f} {:.3f} l {:.3f} {:.3f} l f".format(*sum(quad, ()))
        for quad in dict.fromkeys(quads)
    )
    boxes = f"\nQ /Artifact BMC /{BOXES_TAG} BMC q 0 g {' '.join(shapes)} Q EMC EMC\n"
    set_content(pdf, page, b"q\n" + content_of(page) + boxes.encode())


def _clean_fonts(original: Pdf, pdf: Pdf) -> None:
    """Changes only the fonts that lost a letter. The objects of both files have the same numbers."""
    before = {identity: use.codes for identity, use in ShownText(original).fonts.items()}
    trim_fonts(pdf, FontFiles(), lambda use: before.get(use.font.objgen) != use.codes)


class Redaction:
    def __init__(self, request: dict[str, Any], terms: list[Term]) -> None:
        self.terms, self.password = terms, request.get("password")
        self.search = search = DocumentSearch("file.pdf", self.password, terms)
        self.areas: dict[int, list[Box]] = defaultdict(list)
        for area in request.get("areas", []):
            self.areas[area["page"] - 1].append(search.own_box(area["page"] - 1, area))
        self.kept: dict[tuple[int, int], list[Box]] = defaultdict(list)
        for each in request.get("keep", []):
            self.kept[each["text"], each["page"] - 1].append(search.own_box(each["page"] - 1, each))
        self.erasures: dict[int, Erasure] = defaultdict(Erasure)
        self.found: set[Term] = set()
        self.proof_pictures = PictureReader(terms, search.pictures)
        self.removed_files = self.removed_notes = 0
        self.drops_xfa = False
        # The indexes of pages on which other text did not stay as it was.
        self.disturbed: set[int] = set()

    def _is_kept(self, match: Match) -> bool:
        pages = {piece.line.page for piece in match.pieces}
        return any(match.is_at(page, box) for page in pages for box in self.kept.get((match.term.index, page), []))

    def _pieces_to_remove(self, page: SearchedPage) -> Iterator[Piece]:
        for match in page.matches:
            self.found.add(match.term)
            if not self._is_kept(match):
                yield from match.pieces + match.repeats

    def plan(self) -> None:
        for index, areas in self.areas.items():
            for area in areas:
                self.erasures[index].add_area(area)
        waiting: list[Piece] = []
        for page in self.search.pages() if self.terms else []:
            waiting += self._pieces_to_remove(page)
            if pieces := [piece for piece in waiting if piece.line.page == page.number]:
                self.erasures[page.number].add_pieces(pieces, page.glyphs)
            waiting = [piece for piece in waiting if piece.line.page > page.number]
            progress(0.5 * (page.number + 1) / self.search.total)
        refuse_if_content_was_lost(self.search.shown)

    def _remove_covered_annotations(self, pdf: Pdf) -> int:
        """Returns the count of notes and fields."""
        subtypes = []
        for index, erasure in self.erasures.items():

            def is_removed(annotation: Dictionary, erasure: Erasure = erasure) -> bool:
                kind, _, box = place_of_annotation(annotation, 0)
                if box is None or entry(annotation, "/Subtype") == "/Popup":
                    return False
                # The link of a name leads to that person, whatever its address says.
                is_on_match = kind == "links" and any(is_covered(box, box_around(quad)) for quad in erasure.painted)
                return is_on_match or any(reaches_into(area, box) for area in erasure.areas)

            subtypes += remove_annotations(pdf, pdf.pages[index].obj, is_removed)
        form = entry(pdf.Root, "/AcroForm")
        # XFA has a copy of each field's value.
        self.drops_xfa = "/Widget" in subtypes and entry(form, "/XFA") is not None
        remove_keys(form, *(["/XFA"] if self.drops_xfa else []))
        return sum(subtype != "/Link" for subtype in subtypes)

    def _extend_to_paints(self) -> None:
        layout = self.search.layout
        if not any(place.kind == "other" for place in layout.stand_ins):
            return
        with open_to_rewrite(self.search.working_path, self.password) as pdf:
            stand_ins = stand_in_indexes(pdf, layout)
            for index in [each for each in self.erasures if each < layout.page_count]:
                page = pdf.pages[index].obj
                for paint, matrix in paints_on(page, resources_of(page), pymupdf.Matrix(1, 1)):
                    if paint.objgen in stand_ins:
                        self.erasures[stand_ins[paint.objgen]].add_from(self.erasures[index], ~matrix, is_form(paint))

    def write(self) -> None:
        self._extend_to_paints()
        shutil.copyfile(self.search.working_path, "erased.pdf")
        with open_pdf("erased.pdf", self.password) as document:
            first_new = document.xref_length()
            self.disturbed = {index for index, erasure in self.erasures.items() if not erase(document[index], erasure)}
            # The objects keep their numbers, so the pages can be compared with the originals.
            document.saveIncr()
        with (
            open_to_rewrite("erased.pdf", self.password) as pdf,
            open_to_rewrite(self.search.working_path, self.password) as original,
        ):
            put_back(pdf)
            descriptions = Descriptions(original, pdf, self.terms)
            copies: dict[bytes, Stream] = {}
            for index, erasure in self.erasures.items():
                page = pdf.pages[index].obj
                descriptions.remove_stale(index, bool(erasure.areas))
                share_copies(entry(page, "/Resources"), copies, first_new)
                stand_in = self.search.stand_in_of(index)
                # A box in a pattern or a mask would repeat itself over other content.
                if erasure.painted and not (stand_in and stand_in.kind == "other"):
                    _paint(pdf, page, erasure.painted)
            self.removed_notes = self._remove_covered_annotations(pdf)
            remove_stand_ins(pdf, self.search.layout, set(self.erasures))
            cleaner = ObjectCleaner(pdf, self.terms, self.search.attachments() if self.terms else None)
            cleaner.clean()
            remove_undrawn(pdf)
            _clean_fonts(original, pdf)
            save_rewritten(pdf, RESULT)
        self.found |= {term for _, term in cleaner.found}
        self.removed_files = cleaner.removed_files + cleaner.unsearchable_files

    def leftovers(self) -> tuple[list[Piece], set[int]]:
        """What the other readers find on the pages: matches, and the indexes of pages with anything under an area."""
        with open_to_rewrite(RESULT, self.password) as pdf:
            layout = add_stand_ins(pdf)
            # PDFium draws only the layers that are on.
            remove_keys(pdf.Root, "/OCProperties")
            pdf.save("proof.pdf")
        first = self.search
        places = {first.stand_in_of(index) for index in first.pictures.turns}
        with_pictures = {index for index in first.pictures.turns if index < layout.page_count}
        with_pictures |= {layout.page_count + index for index, place in enumerate(layout.stand_ins) if place in places}
        pages = read_pages("proof.pdf", None, self.proof_pictures if self.terms else None, with_pictures)
        erased = {
            index: (erasure.areas, [box_around(quad) for quad in erasure.cleared])
            for index, erasure in self.erasures.items()
            if index < layout.page_count
        }
        pieces, uncovered = list[Piece](), set(pages_with_remains("proof.pdf", erased))
        for page in search_pages(pages, self.terms, layout.page_count):
            pieces += self._pieces_to_remove(page)
            areas = self.areas.get(page.number, [])
            if any(
                contains(corners_of(area), glyph.centre)
                for area in areas
                for glyph in page.glyphs
                if glyph.text.strip()
            ):
                uncovered.add(page.number)
            progress(0.6 + 0.35 * min(1, (page.number + 1) / first.total))
        return pieces, uncovered

    def add_leftovers(self, pieces: list[Piece]) -> None:
        """OCR reads a page a little differently each time, so the proof can find a word that the search did not."""
        pages = {piece.line.page for piece in pieces if piece.line.page < self.search.layout.page_count}
        for page in self.search.pages(pages):
            if page.number in pages:
                self.erasures[page.number].add_pieces(
                    [each for each in pieces if each.line.page == page.number], page.glyphs
                )

    def run(self) -> list[int] | None:
        """Returns None if the result is proved. Otherwise the pages, from 1, that failed: none for another place."""
        self.plan()
        self.write()
        pieces, uncovered = self.leftovers()
        if pieces:
            self.add_leftovers(pieces)
            self.write()
            pieces, uncovered = self.leftovers()
        failed = self.disturbed | uncovered | {piece.line.page for piece in pieces}
        if failed or (self.terms and terms_in_objects(RESULT, self.password, self._proof_attachments())):
            return sorted(index + 1 for index in failed if index < self.search.layout.page_count)
        return None

    def _proof_attachments(self) -> AttachmentSearch:
        def search_pdf(path: str, inner: AttachmentSearch) -> set[Term]:
            pages = search_pages(read_pages(path, None, self.proof_pictures, set()), self.terms, 10**6)
            return {match.term for page in pages for match in page.matches} | terms_in_objects(path, None, inner)

        return AttachmentSearch(self.terms, self.proof_pictures, search_pdf)
