"""Reads a PDF into the document model."""

import re

from body_style import body_style, mark_code
from build_paragraphs import box_paragraphs
from captions import mark_captions
from continuations import mark_continuations
from continued_tables import mark_continued_tables
from each_page import INPUT, MAX_PROCESSES, Request, map_pages
from filewright_worker import progress
from footnotes import take_footnotes
from headings import Bookmark, mark_headings
from lay_out_page import lay_out, running_blocks
from lists import mark_lists
from model import Document, Page
from packed_cells import CellPacker
from page_notes import note_texts
from page_parts import PageParts, read_parts
from page_text import clean
from pdf_file import open_pdf
from regions import load_model
from running_text import take_running_text

# Each process that runs the layout model needs up to 200 MB.
MAX_MODEL_PROCESSES = 3
# The rest of the time goes to putting the pages together and writing the result.
READING_SHARE = 0.85
LANGUAGE = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{1,8})*")


def _read_pages(request: Request, with_pictures: bool, with_artwork: bool) -> list[PageParts]:
    """Plain pages are read first. The layout model is loaded only if some page turns out to need it."""
    numbers: list[int] = request["pages"]
    found: dict[int, PageParts] = {}
    packer = CellPacker()

    def read(positions: list[int], *, with_model: bool, max_processes: int) -> None:
        results = map_pages(
            {**request, "pages": [numbers[at] for at in positions]},
            lambda page, _: read_parts(
                page, with_pictures=with_pictures, with_artwork=with_artwork, with_model=with_model
            ),
            max_processes=max_processes,
        )
        for at, parts in zip(positions, results, strict=True):
            if parts:
                found[at] = parts
                for table in parts.tables:
                    packer.add(table)
                progress(READING_SHARE * len(found) / len(numbers))

    read(list(range(len(numbers))), with_model=False, max_processes=MAX_PROCESSES)
    if waiting := [at for at in range(len(numbers)) if at not in found]:
        load_model()
        read(waiting, with_model=True, max_processes=MAX_MODEL_PROCESSES)
    return [found[at] for at in range(len(numbers))]


def read_document(request: Request, *, with_pictures: bool, with_artwork: bool = False) -> Document:
    """With `with_pictures`, each figure is saved as a file in the job's folder.

    `with_artwork` is for a writer that keeps the pages' look. It adds shapes, labels and links within the document.
    """
    all_parts = _read_pages(request, with_pictures, with_artwork)
    lines = [line for parts in all_parts for line in parts.lines]
    mark_code(lines)
    body = body_style(lines)
    headers = take_running_text(all_parts, body.size, is_top=True)
    footers = take_running_text(all_parts, body.size, is_top=False)

    pages: list[Page] = []
    for parts, header, footer in zip(all_parts, headers, footers, strict=True):
        footnotes = take_footnotes(parts, body.size, pages[-1].footnotes if pages else [])
        page = Page(parts.number, parts.width, parts.height, lay_out(parts, body.size), footnotes)
        page.header, page.footer = running_blocks(header), running_blocks(footer)
        page.margin_notes = [paragraph for line in parts.margin_notes for paragraph in box_paragraphs([line])]
        page.is_recognised = parts.is_recognised
        page.shapes, page.backdrops = parts.shapes, parts.backdrops
        mark_captions(page)
        pages.append(page)

    with open_pdf(INPUT, request.get("password")) as pdf:
        for page in pages:
            page.comments = note_texts(pdf, page.number)
        bookmarks = [Bookmark(*entry) for entry in pdf.get_toc()]
        title, language = (pdf.metadata or {}).get("title") or "", pdf.xref_get_key(pdf.pdf_catalog(), "Lang")
    mark_headings(pages, body, bookmarks)
    mark_continuations(pages)
    mark_lists(pages)
    mark_continued_tables(pages)
    return Document(
        pages, clean(title).strip(), language[1] if language[0] == "string" and LANGUAGE.fullmatch(language[1]) else ""
    )
