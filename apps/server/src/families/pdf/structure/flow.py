"""The document as one stream of blocks, for formats that have no pages or columns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, count

from build_paragraphs import append_wrapped, text_of_lines
from kept_text import KeptText
from line_breaks import SOFT_HYPHEN
from model import Block, Column, Document, Footnote, Page, Paragraph, Table
from walk import blocks_of, columns_of
from wrapped_lines import LEADER

DOTS = re.compile(r" ?(?:\. ?){4,}")
# In ems.
TIGHT_STEP = 1.5


@dataclass
class FlowPage:
    """What starts on one page."""

    number: int
    blocks: list[Block] = field(default_factory=list)
    footnotes: list[Footnote] = field(default_factory=list)


def is_tight(before: Block | None, block: Block) -> bool:
    """Whether a single line stands right below another, as in an address."""
    if not (isinstance(before, Paragraph) and isinstance(block, Paragraph)):
        return False
    is_plain = before.role == block.role == "body" and before.level == block.level == 0
    step = block.lines[0].origin[1] - before.lines[-1].origin[1]
    tag = block.lines[0].tag
    reach = (2 if tag and tag.element and tag == before.lines[-1].tag else TIGHT_STEP) * block.lines[0].size
    return is_plain and len(before.lines) == len(block.lines) == 1 and 0 < step < reach


def _join_paragraph(last: Paragraph, rest: Paragraph, page: Page) -> None:
    lines = [line for block in blocks_of(page) if isinstance(block, Paragraph) for line in block.lines]
    if last.lines[-1].text.endswith(SOFT_HYPHEN):
        last.runs[-1] = replace(last.runs[-1], text=last.runs[-1].text[:-1] + SOFT_HYPHEN)
    append_wrapped(last.runs, rest.runs, text_of_lines(last.lines + lines))
    last.lines += rest.lines


def _with_short_leader(block: Block) -> Block:
    """The row of dots before a page number fills a line only in the PDF."""
    if isinstance(block, Paragraph) and block.role != "code" and LEADER.search(block.lines[-1].text[-20:]):
        block.runs = [replace(run, text=DOTS.sub(" … ", run.text)) for run in block.runs]
    return block


def _is_same_heading(last: Paragraph, paragraph: Paragraph) -> bool:
    """A title is often broken into lines by hand."""
    above, line = last.lines[-1], paragraph.lines[0]
    is_alike = last.role == paragraph.role == "heading" and last.level == paragraph.level and above.size == line.size
    return is_alike and 0 < line.origin[1] - above.origin[1] < 1.35 * line.size and not line.text[0].isdigit()


def _joined_note(note: Footnote, page: Page) -> Footnote:
    paragraphs: list[Paragraph] = []
    for paragraph in note.paragraphs:
        if paragraph.is_continuation and paragraphs:
            _join_paragraph(paragraphs[-1], paragraph, page)
        else:
            paragraphs.append(paragraph)
    return Footnote(note.label, paragraphs)


def _label_uniquely(page: Page, used: set[str]) -> None:
    """Many documents start their labels again on each page or in each chapter."""
    labels = {}
    for note in page.footnotes:
        name = note.label if note.label.isalnum() else "note"
        labels[note.label] = next(each for each in chain([name], (f"{name}-{n}" for n in count(2))) if each not in used)
        note.label = labels[note.label]
        used.add(note.label)
    for block in blocks_of(page) if labels else []:
        cells = block.cells if isinstance(block, Table) else []
        for paragraph in (
            [block] if isinstance(block, Paragraph) else [each for cell in cells for each in cell.paragraphs]
        ):
            for run in paragraph.runs:
                run.footnote = run.footnote and labels.get(run.footnote)


class _Joiner:
    """Remembers the paragraph and the table that may go on."""

    def __init__(self) -> None:
        self._paragraph: Paragraph | None = None
        self._table: Table | None = None
        self._interrupted: Paragraph | None = None

    def new_blocks(self, column: Column, page: Page) -> Iterator[Block]:
        """Appends the others to the blocks that they continue."""
        resumed, self._interrupted = self._interrupted, self._paragraph if column.interrupts else None
        self._paragraph = resumed or self._paragraph
        for block in column.blocks:
            last = self._paragraph
            if isinstance(block, Table) and block.is_continuation and self._table:
                self._table.rest.append(block)
            elif (
                isinstance(block, Paragraph)
                and last
                and (resumed or block.is_continuation or _is_same_heading(last, block))
            ):
                _join_paragraph(last, block, page)
            else:
                self._paragraph = block if isinstance(block, Paragraph) and block.role != "caption" else last
                self._table = block if isinstance(block, Table) else self._table
                yield _with_short_leader(block)
            resumed = None


def flow_of(document: Document, *, joins_pages: bool = True, has_unique_labels: bool = True) -> list[FlowPage]:
    """Joins what continues, and leaves out running text. It reuses the document's blocks, and changes them."""
    running, joiner, labels = KeptText(document.pages), _Joiner(), set[str]()
    flow: list[FlowPage] = []
    footers: list[Block] = []
    for page in document.pages:
        if has_unique_labels:
            _label_uniquely(page, labels)
        joiner = joiner if joins_pages else _Joiner()
        blocks = list(running.kept(page.header))
        blocks += (block for column in columns_of(page) for block in joiner.new_blocks(column, page))
        blocks += running.notes(page)
        # A footer that is kept would interrupt the text, so it waits for the end.
        (footers if joins_pages else blocks).extend(running.kept(page.footer))
        flow.append(FlowPage(page.number, blocks, [_joined_note(note, page) for note in page.footnotes]))
    flow[-1].blocks += footers
    return flow
