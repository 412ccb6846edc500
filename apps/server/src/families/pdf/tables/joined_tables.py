"""The content of a document as a sheet holds it: whole tables, and the paragraphs between them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from model import Block, Cell, Document, Figure, Paragraph, Table
from text_lines import Run, plain_text
from walk import blocks_of


@dataclass
class JoinedTable:
    # The cells that start in each row.
    rows: list[list[Cell]]
    column_count: int
    header_rows: int
    is_right_to_left: bool

    def headings(self) -> list[str]:
        """One name for each column, with the headings above it in front."""
        names: list[list[str]] = [[] for _ in range(self.column_count)]
        for cell in (cell for row in self.rows[: self.header_rows] for cell in row):
            # A title across the table names no column.
            if cell.column_span < self.column_count:
                for column in range(cell.column, cell.column + cell.column_span):
                    names[column] += text_of(cell).split()
        return [" ".join(words) for words in names]


def text_of(cell: Cell) -> str:
    return "\n".join(plain_text(paragraph.runs) for paragraph in cell.paragraphs)


def paragraph_text(paragraph: Paragraph) -> str:
    return (f"{paragraph.marker.text} " if paragraph.marker else "") + plain_text(paragraph.runs)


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


def _blocks(document: Document) -> Iterator[Block]:
    seen: set[str] = set()
    for page in document.pages:
        yield from _once(page.header, seen)
        yield from blocks_of(page)
        for note in page.footnotes:
            for at, paragraph in enumerate(note.paragraphs):
                label = [] if at else [Run(f"{note.label} ")]
                yield replace(paragraph, runs=[*label, *paragraph.runs])
        yield from _once(page.margin_notes, seen)
    yield from _once((block for page in document.pages for block in page.footer), seen)


def sheet_content(document: Document) -> list[JoinedTable | Paragraph]:
    """Text that stood between two parts of a table follows the whole table."""
    content: list[JoinedTable | Paragraph] = []
    latest: JoinedTable | None = None
    for block in _blocks(document):
        if isinstance(block, Figure):
            content += block.paragraphs
        elif isinstance(block, Paragraph):
            content.append(block)
        elif block.is_continuation and latest and latest.column_count == len(block.column_edges) - 1:
            latest.rows += _rows_of(block)[block.header_rows :]
        else:
            latest = JoinedTable(
                _rows_of(block), len(block.column_edges) - 1, block.header_rows, block.is_right_to_left
            )
            content.append(latest)
    return content
