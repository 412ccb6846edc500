"""Joins the printed parts into one PDF, with the book's links, bookmarks and metadata."""

import hashlib
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from book_links import INNER_LINK, OUTER_LINK
from contents import Bookmark
from pikepdf import Array, Dictionary, Name, ObjectStreamMode, OutlineItem, Pdf, Stream, StreamDecodeLevel

# Destinations, by the number of their target.
Places = dict[int, Array]
DEEPEST_BOOKMARK = 12


def _append(book: Pdf, part: Pdf, targets: dict[str, list[int]]) -> Places:
    pages = {page.objgen: book.copy_foreign(page.obj) for page in part.pages}
    book.pages.extend(part.pages)
    recorded = {unquote(name[1:]): place for name, place in part.Root.get("/Dests", {}).items()}
    places: Places = {}
    for id, numbers in targets.items():
        page, *view = recorded.get(id, [part.pages[0].obj, Name.Fit])
        places |= dict.fromkeys(numbers, Array([pages[page.objgen], *view]))
    return places


def _link(page: Any, places: Places) -> None:
    kept = []
    for annotation in page.get("/Annots", []):
        address = str(annotation.get("/A", {}).get("/URI", ""))
        number = address.removeprefix(INNER_LINK)
        if number.isdigit() and int(number) in places:
            annotation.Dest = places[int(number)]
            del annotation.A
        elif not OUTER_LINK.match(address):
            continue
        kept.append(annotation)
    page.Annots = Array(kept)


def _share_pictures(book: Pdf) -> None:
    """An ornament or a background is embedded in every part, and the book needs it once."""

    def digest(picture: Stream) -> bytes:
        mask = digest(picture.SMask) if "/SMask" in picture else b""
        return hashlib.sha256(b"%d %b %b" % (picture.Width, picture.read_raw_bytes(), mask)).digest()

    seen: dict[bytes, Stream] = {}
    for page in book.pages:
        for name, picture in page.images.items():
            page.Resources.XObject[name] = seen.setdefault(digest(picture), picture)


def _write_bookmarks(book: Pdf, bookmarks: list[Bookmark], places: Places) -> None:
    # A heading without a target of its own leads where the entry after it does.
    items: list[tuple[int, OutlineItem]] = []
    for bookmark in reversed(bookmarks):
        place = None if bookmark["target"] is None else places.get(bookmark["target"])
        if place is None and items and items[-1][0] > bookmark["depth"]:
            place = items[-1][1].destination
        if place is not None:
            items.append((bookmark["depth"], OutlineItem(bookmark["title"], place)))
    with book.open_outline() as outline:
        parents = [(-1, outline.root)]
        for depth, item in reversed(items):
            parents = [parent for parent in parents[:DEEPEST_BOOKMARK] if parent[0] < depth]
            parents[-1][1].append(item)
            parents.append((depth, item.children))
    if items:
        book.Root.PageMode = Name.UseOutlines


def bind(layout: dict[str, Any]) -> None:
    with Pdf.new() as book, ExitStack() as stack:
        places: Places = {}
        for number, part in enumerate(layout["parts"]):
            # A book may have more parts than a process may have open files.
            printed = stack.enter_context(Pdf.open(BytesIO(Path(f"{number}.pdf").read_bytes())))
            places |= _append(book, printed, part["targets"])
        for page in book.pages:
            _link(page.obj, places)
        _share_pictures(book)
        _write_bookmarks(book, layout["bookmarks"], places)
        for name, value in layout["info"].items():
            if value:
                book.docinfo[f"/{name}"] = value
        if layout["language"]:
            book.Root.Lang = layout["language"]
        direction = Name.R2L if layout["is_right_to_left"] else Name.L2R
        book.Root.ViewerPreferences = Dictionary(DisplayDocTitle=True, Direction=direction)
        book.save("output", object_stream_mode=ObjectStreamMode.generate, stream_decode_level=StreamDecodeLevel.none)
