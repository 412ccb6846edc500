"""The content of a document as a sheet holds it: whole tables, and the paragraphs between them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from model import Block, Cell, Document, Figure, Page, Paragraph, Table
from pdf_file import no_text
from phrases import FIGURE
from table_areas import CAPTION
from text_lines import Run, plain_text
from walk import blocks_of


@dataclass
class JoinedTable:
    # The cells that start in each row.
    rows: list[list[Cell]]
    column_count: int
    header_rows: int
    is_right_to_left: bool

    def extend(self, rows: list[list[Cell]]) -> None:
        """Text with no label or figure beside it is the rest of a row that the page's end cut in two."""
        ends = {cell.column: cell for cell in self.rows[-1] if cell.paragraphs and cell.column}
        rest = [cell for row in rows[:1] for cell in row if cell.paragraphs]
        is_cut = all(cell.column in ends and not FIGURE.fullmatch(text_of(cell)) for cell in rest)
        if rest and is_cut and all(cell.row_span == cell.column_span == 1 for cell in rows[0]):
            for cell in rest:
                ends[cell.column].paragraphs += cell.paragraphs
            rows = rows[1:]
        self.rows += rows

    def headings(self) -> list[str]:
        """One name for each column, with the headings above it in front."""
        names: list[list[str]] = [[] for _ in range(self.column_count)]
        for cell in (cell for row in self.rows[: self.header_rows] for cell in row):
            # A title across the table names no column.
            if cell.column_span < self.column_count:
                for column in range(cell.column, cell.column + cell.column_span):
                    names[column] += text_of(cell).split()
        return [" ".join(words) for words in names]


Item = JoinedTable | Paragraph


def text_of(cell: Cell) -> str:
    return "\n".join(plain_text(paragraph.runs) for paragraph in cell.paragraphs)


def paragraph_text(paragraph: Paragraph) -> str:
    return (f"{paragraph.marker.text} " if paragraph.marker else "") + plain_text(paragraph.runs)


def fields_of(text: str) -> list[str]:
    """A label and its value get a cell each. A gap after the number of a caption or a section parts nothing."""
    fields = [field.strip() for field in text.split("\t")]
    is_numbered = len(fields) == 2 and not re.search(r"\d", fields[1][-3:]) and re.search(r"[\d)]\W?$", fields[0])
    return [" ".join(fields)] if is_numbered or CAPTION.match(text) else fields


def _labels_of(figure: Figure) -> list[Paragraph]:
    """The labels of a chart mean little without it, so they share one paragraph."""
    text = " ".join(word for paragraph in figure.paragraphs for word in paragraph_text(paragraph).split())
    return [Paragraph([Run(text)], [], figure.box)] if text else []


def _rows_of(table: Table) -> list[list[Cell]]:
    rows: list[list[Cell]] = [[] for _ in table.row_edges[1:]]
    for cell in table.cells:
        rows[cell.row].append(cell)
    return rows


def _once(blocks: Iterable[Block], seen: set[str]) -> Iterator[Block]:
    """A running header may hold an account's number, so it is kept once. Page numbers are not."""
    for block in blocks:
        if isinstance(block, Paragraph):
            text = plain_text([run for run in block.runs if not run.is_page_number]).strip()
            is_page_number = len(text) < 12 and any(run.is_page_number for run in block.runs)
            if text in seen or is_page_number:
                continue
            seen.add(text)
        yield block


def _blocks(page: Page, pages: list[Page], seen: set[str]) -> Iterator[Block]:
    yield from _once(page.header, seen)
    yield from blocks_of(page)
    for note in page.footnotes:
        for at, paragraph in enumerate(note.paragraphs):
            yield paragraph if at else replace(paragraph, runs=[Run(f"{note.label} "), *paragraph.runs])
    yield from _once(page.margin_notes, seen)
    if page is pages[-1]:
        yield from _once((block for each in pages for block in each.footer), seen)


def sheet_content(document: Document) -> list[tuple[int, list[Item]]]:
    """By page number. A table is on the page where it starts, so text between two of its parts follows it."""
    pages: list[tuple[int, list[Item]]] = []
    seen: set[str] = set()
    latest: JoinedTable | None = None
    for page in document.pages:
        items: list[Item] = []
        for block in _blocks(page, document.pages, seen):
            if isinstance(block, Figure):
                items += _labels_of(block)
            elif isinstance(block, Paragraph):
                items.append(block)
            elif block.is_continuation and latest:
                latest.extend(_rows_of(block)[block.header_rows :])
            else:
                count = len(block.column_edges) - 1
                items.append(latest := JoinedTable(_rows_of(block), count, block.header_rows, block.is_right_to_left))
        pages += [(page.number, items)] if items else []
    if not pages:
        raise no_text()
    return pages
