"""Makes a PDF's notes into Word's comments."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import pymupdf
from glyphs import Box
from model import Page, Paragraph, Table
from page_notes import notes_on
from walk import blocks_of

from word.elements import quoted, root, text_of, w

DATE = re.compile(r"D:(\d{4})(0[1-9]|1[0-2])([0-3]\d)([0-2]\d)([0-5]\d)")


class Comment(NamedTuple):
    author: str
    date: str
    text: str


def _paragraphs(page: Page) -> Iterator[Paragraph]:
    for block in blocks_of(page):
        if isinstance(block, Table):
            yield from (paragraph for cell in block.cells for paragraph in cell.paragraphs)
        elif isinstance(block, Paragraph):
            yield block


def _distance(box: Box, note: pymupdf.Rect) -> float:
    """A note in the margin belongs to the text beside it, more than to the text above it."""
    x, y = (note.x0 + note.x1) / 2, (note.y0 + note.y1) / 2
    return float(max(box[1] - y, y - box[3], 0) + max(box[0] - x, x - box[2], 0) / 8)


def place_comments(pdf: pymupdf.Document, pages: list[Page]) -> dict[str, Comment]:
    """Returns them by name. The paragraph nearest to each has that name among its bookmarks."""
    comments: dict[str, Comment] = {}
    paragraphs: list[Paragraph] = []
    for page in pages:
        paragraphs = [each for each in _paragraphs(page) if each.runs] or paragraphs[-1:]
        if not pdf.page_annot_xrefs(page.number - 1):
            continue
        source = pdf[page.number - 1]
        for note in notes_on(source):
            name, place = f"comment {len(comments)}", note.rect * source.rotation_matrix
            comments[name] = Comment(note.info["title"], note.info["modDate"], note.info["content"])
            if paragraphs:
                runs = min(paragraphs, key=lambda each: _distance(each.box, place)).runs
                runs[0] = replace(runs[0], bookmarks=(*runs[0].bookmarks, name))
    return comments


def with_comment(content: str, number: int) -> str:
    reference = w("r", w("commentReference", id=number))
    return w("commentRangeStart", id=number) + content + w("commentRangeEnd", id=number) + reference


def _comment_xml(number: int, comment: Comment) -> str:
    date = found.expand(r' w:date="\1-\2-\3T\4:\5:00"') if (found := DATE.match(comment.date)) else ""
    lines = (w("p", w("r", f'<w:t xml:space="preserve">{text_of(line)}</w:t>')) for line in comment.text.splitlines())
    return f'<w:comment w:id="{number}" w:author={quoted(comment.author)}{date}>{"".join(lines)}</w:comment>'


def comments_xml(comments: dict[str, Comment]) -> str:
    return root("comments", *(_comment_xml(number, each) for number, each in enumerate(comments.values())))
