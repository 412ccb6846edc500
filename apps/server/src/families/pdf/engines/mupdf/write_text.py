"""Writes a PDF as plain text."""

from collections.abc import Iterator

from each_page import Request
from flow import flow_of, is_tight
from model import Block, Cell, Document, Figure, Paragraph, Table
from raised_text import spell
from read_document import read_document
from text_file import grid_of, label_runs, save_text
from text_lines import plain_text

INDENT = "  "


def _paragraph(paragraph: Paragraph) -> str:
    if paragraph.marker:
        return f"{INDENT * (paragraph.level - 1)}{paragraph.marker.text} {plain_text(paragraph.runs)}"
    return plain_text(paragraph.runs) if paragraph.role == "code" else plain_text(paragraph.runs).strip()


def _cell(cell: Cell, _row: int) -> str:
    return " ".join(word for paragraph in cell.paragraphs for word in _paragraph(paragraph).split())


def _block(block: Block) -> str:
    if isinstance(block, Table):
        return "\n".join("\t".join(row).rstrip() for row in grid_of(block, _cell))
    return plain_text(label_runs(block)).strip() if isinstance(block, Figure) else _paragraph(block)


def _parts(document: Document) -> Iterator[str]:
    before: Block | None = None
    for page in flow_of(document, has_unique_labels=False):
        for block in page.blocks:
            if text := _block(block):
                is_in_list = all(isinstance(each, Paragraph) and each.marker for each in (before, block))
                yield ("\n" if is_in_list or is_tight(before, block) else "\n\n") + text
                before = block
        for note in page.footnotes:
            yield f"\n\n{spell(note.label, 1)} " + "\n".join(map(_paragraph, note.paragraphs))
            before = None


def write_text(request: Request) -> list[str]:
    return save_text(_parts(read_document(request, with_pictures=False)))
