"""The warm worker that reads Markdown, HTML, EPUB and PPTX, and writes Pandoc's tree to `tree.json`."""

import gc
import json
import subprocess
import sys
from pathlib import Path
from typing import TypedDict
from zipfile import ZipFile

from block_readers import BLOCK_READERS, read_page_mark
from builder import Builder
from dom import text_of
from embedded import Pictures
from epub_book import Book
from filewright_worker import Refusal, serve
from front_matter import split_front_matter
from inline_readers import INLINE_READERS
from markup import parse_html, parse_xhtml
from nodes import Node, attributes, node, words
from optional_keys import NotRequired
from page import Page
from read_markdown import MARKDOWN

INPUT = Path("input")
READERS = BLOCK_READERS | INLINE_READERS
EMPTY_TREE = json.loads(subprocess.run(["pandoc", "--to=json"], input=b"", capture_output=True, check=True).stdout)
# Old pages leave hundreds of tags open.
sys.setrecursionlimit(10_000)
# A tree has millions of small objects that all stay alive, so frequent garbage collection only wastes time.
gc.set_threshold(100_000)

Document = tuple[dict[str, list[str]], list[Node]]


class Request(TypedDict):
    source: str
    target: str
    pages: NotRequired[list[int]]
    page_marks: NotRequired[bool]


def read_markdown(target: str) -> Document:
    metadata, table, markdown = split_front_matter(INPUT.read_text("utf-8"))
    page = Page(parse_html(f"<!doctype html><body>{table}{MARKDOWN.render(markdown)}"))
    return metadata, Builder([page], "md", target, Pictures(), READERS).build()


def read_html(target: str) -> Document:
    markup = INPUT.read_text("utf-8")
    page = Page(parse_xhtml(markup) if markup.startswith("<?xml") else parse_html(markup))
    titles = [text_of(title) for title in page.root.iterfind("head/title")]
    metadata = {"title": titles[:1], "lang": [page.root.get("lang", "")], "dir": [page.root.get("dir", "")]}
    blocks = Builder([page], "html", target, Pictures(), READERS).build()
    if not blocks and page.root.find(".//script") is not None:
        message = (
            "This page shows nothing without its scripts, which is unsupported. Capture it by its address instead."
        )
        raise Refusal("unsupported_conversion", message)
    return metadata, blocks


def read_epub(target: str) -> Document:
    with ZipFile(INPUT) as package:
        book = Book(package)
        pictures = Pictures(book.picture)
        pages = [Page(chapter.root, chapter.path, book.text) for chapter in book.chapters()]
        blocks = Builder(pages, "epub", target, pictures, READERS).build()
        cover = book.cover()
        if cover and cover not in pictures.addresses and (address := pictures.from_book(cover)):
            blocks.insert(0, node("Para", [node("Image", attributes(), [], [address, ""])]))
        direction = pages[-1].root.xpath("string(@dir | body/@dir)")
        return {"title": [book.metadata("title")], "lang": [book.metadata("language")], "dir": [direction]}, blocks


def read_slides(request: Request) -> Document:
    # Loaded on first use, since python-pptx is slow to load.
    from slides.slides import read_presentation

    pictures, target = Pictures(), request["target"]
    root = read_presentation(INPUT, pictures.save, request.get("pages"), request.get("page_marks", False))
    if not text_of(root) and (target == "txt" or root.find(".//img") is None):
        message = "These slides have no text, which is unsupported. To read their pictures, convert to PDF and run OCR."
        raise Refusal("unsupported_conversion", message)
    return {}, Builder([Page(root)], "pptx", target, pictures, READERS | {"page-mark": read_page_mark}).build()


def meta_value(values: list[str]) -> Node:
    lines = [node("MetaInlines", words(value)) for value in values]
    return lines[0] if len(lines) == 1 else node("MetaList", lines)


def write_tree(request: Request) -> None:
    read = {"md": read_markdown, "html": read_html, "epub": read_epub}.get(request["source"])
    try:
        metadata, blocks = read(request["target"]) if read else read_slides(request)
        meta = {key: meta_value(values) for key, values in metadata.items() if any(values)}
        Path("tree.json").write_text(json.dumps(EMPTY_TREE | {"meta": meta, "blocks": blocks}, separators=(",", ":")))
    except RecursionError as error:
        raise Refusal("limit_exceeded", "This file's tags are nested too deeply. Close those left open.") from error


serve(write_tree)
