"""The warm worker that prepares an EPUB for the browser, and joins the PDFs that the browser printed."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from bind_pdf import bind
from book_files import Files
from book_links import Targets
from chapter_markup import links_pictures, tidy
from contents import read_contents
from epub_book import Book
from filewright_worker import serve
from fixed_pages import with_fixed_pages
from parts import PartWriter

LAYOUT, FILES = Path("layout.json"), Path("files")


def lay_out(request: dict[str, Any]) -> dict[str, object]:
    with ZipFile("input") as package, FILES.open("wb") as output:
        book, files = Book(package), Files(output)
        chapters = book.chapters()
        has_linked_pictures = any(links_pictures(chapter.root) for chapter in chapters)
        chapters = [tidy(book, chapter) for chapter in chapters]
        targets = Targets(book, chapters)
        bookmarks = read_contents(book, chapters, targets)
        for chapter in chapters:
            targets.rewrite_links(chapter)
        files.add_book(book)
        writer = PartWriter(book, files, targets, tuple(request["paper"]), request["is_paper_chosen"])
        writer.write(with_fixed_pages(book, chapters))
    layout = {
        "parts": [asdict(part) for part in writer.parts],
        "files": files.places,
        "bookmarks": bookmarks,
        "info": {
            "Title": book.metadata("title") or request["title"],
            "Author": " & ".join(book.all_metadata("creator")),
            "Keywords": ", ".join(book.all_metadata("subject")),
        },
        "language": book.metadata("language"),
        "is_right_to_left": book.is_right_to_left(),
    }
    LAYOUT.write_text(json.dumps(layout))
    return {"parts": len(writer.parts), "links_pictures": has_linked_pictures}


def handle(request: dict[str, Any]) -> object:
    if request["task"] == "lay_out":
        return lay_out(request)
    bind(json.loads(LAYOUT.read_text()))
    return None


serve(handle)
