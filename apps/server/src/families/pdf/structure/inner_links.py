"""Links within the document, such as those of a table of contents. Their address names a place on a page."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import pymupdf
from model import Page, Paragraph
from walk import blocks_of

# Word hides bookmarks whose names start with an underscore.
PREFIX = "#_Page"


def inner_links(page: pymupdf.Page) -> list[dict[str, Any]]:
    """In the shape of PyMuPDF's `get_links`."""
    found, link = [], page.first_link
    while link:
        number, *point = (-1,) if link.is_external else page.parent.resolve_link(link.uri)
        if number >= 0:
            x, y = (round(min(max(each, 0), 99999)) if math.isfinite(each) else 0 for each in point)
            found.append({"from": link.rect, "uri": f"{PREFIX}{number + 1}_{x}_{y}"})
        link = link.next
    return found


def place_bookmarks(pages: list[Page], links: Iterable[str | None]) -> set[str]:
    """Marks the paragraph that each link leads to. Returns the links whose page is part of the result."""
    by_number, placed = {page.number: page for page in pages}, set()
    for link in sorted({each for each in links if each and each.startswith(PREFIX)}):
        number, x, y = map(int, link.removeprefix(PREFIX).split("_"))
        blocks = blocks_of(by_number[number]) if number in by_number else []
        if paragraphs := [block for block in blocks if isinstance(block, Paragraph) and block.runs]:
            runs = min(paragraphs, key=lambda each: abs(each.box[1] - y) + abs(each.box[0] - x) / 8).runs
            runs[0] = replace(runs[0], bookmarks=(*runs[0].bookmarks, link[1:]))
            placed.add(link)
    return placed
