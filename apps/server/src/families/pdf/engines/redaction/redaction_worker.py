"""A warm program that searches a PDF for terms, or removes them."""

import errno
from typing import Any

import pikepdf
import pymupdf
from document_search import DocumentSearch
from encoded_text import terms_in
from filewright_worker import Refusal, damaged_file, serve
from line_search import Match
from picture_text import is_readable
from places import Place
from redact import Redaction
from terms import Term

Request = dict[str, Any]


def _unread(search: DocumentSearch) -> list[int]:
    """The terms that OCR cannot look for, if the file has pictures."""
    return [term.index for term in search.terms if search.pictures.turns and not is_readable(term)]


def find(request: Request, terms: list[Term]) -> dict[str, Any]:
    search = DocumentSearch("file.pdf", None, terms)

    def match_reply(match: Match) -> dict[str, Any]:
        boxes = [{"page": each.line.page + 1, **search.shown_box(each.line.page, each.box)} for each in match.pieces]
        is_recognised = match.pieces[0].line.is_recognised
        return {
            "text": match.term.index,
            "page": boxes[0]["page"],
            "boxes": boxes,
            "context": match.context(),
            "recognised": is_recognised,
        }

    def place_reply(place: Place, term: Term) -> dict[str, Any]:
        page = {} if place.page is None else {"page": place.page + 1}
        box = {"box": search.shown_box(place.page, place.box)} if place.box and place.page is not None else {}
        return {"text": term.index, "kind": place.kind, **page, **box}

    cleaner = search.clean_copy()
    matches, places, total = [], cleaner.found, 0
    for page in search.pages():
        if place := search.stand_in_of(page.number):
            places |= {(place, match.term): None for match in page.matches}
        else:
            matches += [match_reply(match) for match in page.matches[: max(0, request["limit"] - total)]]
            total += len(page.matches)
    return {
        "matches": matches,
        "total": total,
        "places": [place_reply(*each) for each in list(places)[: request["limit"]]],
        "unread": _unread(search),
    }


def redact(request: Request, terms: list[Term]) -> dict[str, Any]:
    redaction = Redaction(request, terms)
    search = redaction.search
    return {
        "failedPages": redaction.run(),
        "unmatched": [term.index for term in terms if term not in redaction.found],
        "unread": _unread(search),
        "name": next((name for name in request["names"] if not terms_in(name.removesuffix(".pdf"), terms)), "_.pdf"),
        "pagesWithPictures": sorted(
            index + 1 for index in search.pictures.pages_with_words if index < search.layout.page_count
        ),
        "removedFiles": redaction.removed_files,
        "removedNotes": redaction.removed_notes,
        "dropsXfa": redaction.drops_xfa,
    }


def handle(request: Request) -> dict[str, Any]:
    terms = [
        Term(text, index, request.get("whole_words", False)) for index, text in enumerate(request.get("texts", []))
    ]
    for term in terms:
        if not term.folded.letters.strip("*"):
            raise Refusal(
                "invalid_request",
                f"Text {term.index + 1} has nothing to search for but spaces, hyphens or stars.",
                option="texts",
            )
    try:
        return (find if request["task"] == "find" else redact)(request, terms)
    except (pikepdf.PdfError, pymupdf.mupdf.FzErrorFormat, pymupdf.mupdf.FzErrorSyntax):
        raise damaged_file("PDF") from None
    except Exception as error:
        if isinstance(error, Refusal | MemoryError) or getattr(error, "errno", None) == errno.ENOSPC:
            raise
        # An error's message reaches the log, and may quote a term.
        raise RuntimeError(type(error).__name__).with_traceback(error.__traceback__) from None


serve(handle)
