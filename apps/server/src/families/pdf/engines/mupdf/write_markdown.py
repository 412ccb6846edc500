"""Writes a PDF as Markdown."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from each_page import Request
from flow import FlowPage, flow_of, is_tight
from markdown_text import escape, fence_for, inline, paragraph_text, pipe_table
from model import Block, Figure, Marker, Paragraph, Table
from pdf_file import no_text
from read_document import read_document
from text_file import data_address, label_runs, save_text
from text_lines import raw_text


@dataclass
class _Item:
    """The open item at one depth of a list."""

    prefix: str
    marker: Marker


def _is_native(marker: Marker) -> bool:
    """Markdown has no letters, Roman numerals or numbers in brackets. Those stay in the text, after a bullet."""
    return marker.style == "bullet" or marker.text[0].isdigit()


def _prefix(marker: Marker, previous: _Item | None) -> str:
    if marker.style == "bullet" or not _is_native(marker):
        return "- "
    delimiter = "."
    if previous and previous.prefix != "- ":
        # Markdown counts a list's items itself. A change of delimiter starts a new list, with a number of its own.
        follows = marker.number == previous.marker.number + 1
        delimiter = "." if (previous.prefix[-2] == ".") == follows else ")"
    return f"{marker.number}{delimiter} "


def _indented(text: str, items: list[_Item]) -> str:
    indent = " " * sum(len(item.prefix) for item in items)
    return "\n".join(indent + line if line else line for line in text.split("\n"))


def _item(paragraph: Paragraph, marker: Marker, items: list[_Item], is_after_item: bool) -> str:
    depth = min(paragraph.level, len(items) + 1)
    previous = items[depth - 1] if depth <= len(items) else None
    prefix = _prefix(marker, previous)
    label = "" if _is_native(marker) else f"{marker.text} "
    text = _indented(prefix + label + paragraph_text(paragraph.runs), items[: depth - 1])
    items[depth - 1 :] = [_Item(prefix, marker)]
    is_same_list = previous.prefix[-2] == prefix[-2] if previous else prefix in ("- ", "1. ")
    return ("\n" if is_after_item and is_same_list else "\n\n") + text


def _paragraph(paragraph: Paragraph) -> str:
    if paragraph.role == "code":
        code = raw_text(paragraph.runs)
        return f"{(fence := fence_for(code, 3))}\n{code}\n{fence}"
    if paragraph.role == "heading":
        is_italic = all(run.italic for run in paragraph.runs)
        runs = [replace(run, italic=run.italic and not is_italic) for run in paragraph.runs]
        text = " ".join(inline(runs, is_bold=True).split())
        return f"{'#' * paragraph.level} {text[:-1]}\\#" if text.endswith("#") else f"{'#' * paragraph.level} {text}"
    marker = f"{escape(paragraph.marker.text)} " if paragraph.marker else ""
    return marker + paragraph_text(paragraph.runs)


def _figure(figure: Figure, pictures: str) -> str:
    parts = [paragraph_text(label_runs(figure))]
    if figure.path:
        address = f"side-file:{figure.path}" if pictures == "files" else data_address(figure.path)
        parts.insert(0, f"![{escape(figure.description)}]({address})")
    return "\n\n".join(part for part in parts if part)


def _parts(flow: list[FlowPage], pictures: str, has_marks: bool) -> Iterator[str]:
    items: list[_Item] = []
    before: Block | None = None
    for page in flow:
        if has_marks:
            yield f"\n\n<!-- page {page.number} -->"
            items, before = [], None
        for block in page.blocks:
            if isinstance(block, Paragraph) and block.marker:
                yield _item(block, block.marker, items, isinstance(before, Paragraph) and before.marker is not None)
            elif isinstance(block, Paragraph):
                del items[0 if block.role == "heading" else block.level :]
                yield ("  \n" if is_tight(before, block) else "\n\n") + _indented(_paragraph(block), items)
            elif text := pipe_table(block) if isinstance(block, Table) else _figure(block, pictures):
                items.clear()
                yield f"\n\n{text}"
            else:
                continue
            before = block
    for note in (note for page in flow for note in page.footnotes):
        yield f"\n\n[^{note.label}]: " + "\n\n".join(map(_paragraph, note.paragraphs)).replace("\n", "\n    ").replace(
            "    \n", "\n"
        )


def write_markdown(request: Request) -> tuple[list[str], list[str]]:
    """Returns the document, and the pictures that lie beside it."""
    pictures, has_marks = request.get("pictures", "embed"), request.get("page_marks", False)
    document = read_document(request, with_pictures=pictures != "omit")
    # With marks, each word stands under the mark of its own page.
    flow = flow_of(document, joins_pages=not has_marks)
    blocks = [block for page in flow for block in page.blocks]
    if all(isinstance(block, Figure) and not (block.path or block.paragraphs) for block in blocks):
        raise no_text()
    paths = dict.fromkeys(block.path for block in blocks if isinstance(block, Figure) and pictures == "files")
    comments = (f"\n\n> {escape(f'[{page.number}] {text}')}" for page in document.pages for text in page.comments)
    return save_text(chain(_parts(flow, pictures, has_marks), comments)), [path for path in paths if path]
