"""The document as one stream of blocks, for formats that have no pages or columns."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, count

from build_paragraphs import append_wrapped, text_of_lines
from heading_looks import letters_of
from line_breaks import SOFT_HYPHEN
from model import Block, Document, Figure, Footnote, Page, Paragraph, Table
from text_lines import Run, raw_text
from walk import blocks_of, paragraphs_of
from wrapped_lines import LEADER

# With fewer pages than this, text that repeats may as well be a letterhead.
MIN_RUNNING_PAGES = 3
YEAR = re.compile(r"(?:19|20)\d\d")
LONGEST_PREFIX = 9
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


def _words(block: Block) -> str:
    """What a piece of running text says, apart from the page number."""
    if not isinstance(block, Paragraph):
        return ""
    text = "".join("\0" if run.is_page_number else run.text for run in block.runs)
    return " ".join(sorted(re.sub(r"\0\s*(?:/|[^\W\d]{2,4})\s*\d+|\0", " ", text).split()))


def _is_worth_keeping(band: list[Block], block: Paragraph, pages: int) -> bool:
    """Running text is left out, unless it may say what the body does not: an address, a reference, a date."""
    words = _words(block)
    has_figures = any(not YEAR.fullmatch(number) for number in re.findall(r"\b\d+", words))
    rows = sum(len(_words(each)) > len("page of") for each in band)
    if any(run.is_page_number for run in block.runs):
        return has_figures or (pages == 1 and len(words) > len("page of"))
    return has_figures or rows > 1 or pages < MIN_RUNNING_PAGES


class _RunningText:
    """Gives each piece of running text that is worth keeping once, where it first appears."""

    def __init__(self, pages: list[Page]) -> None:
        self._seen: set[str] = set()
        headings = (each for _, _, each in paragraphs_of(pages) if each.role == "heading")
        self._headings = {letters for each in headings if len(letters := letters_of(raw_text(each.runs))) > 3}
        self._pages = Counter(_words(block) for page in pages for block in page.header + page.footer)

    def _names_heading(self, block: Paragraph, pages: int) -> bool:
        letters = letters_of(raw_text(block.runs))
        # It may have "Chapter" before it.
        return any(letters[start:] in self._headings for start in range(LONGEST_PREFIX if pages > 1 else 1)) and bool(
            letters
        )

    def _is_new(self, key: str) -> bool:
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def kept(self, band: list[Block]) -> Iterator[Block]:
        for block in band:
            if isinstance(block, Paragraph):
                pages = self._pages[_words(block)]
                if (
                    _is_worth_keeping(band, block, pages)
                    and not self._names_heading(block, pages)
                    and self._is_new(_words(block))
                ):
                    yield replace(block, runs=_without_page_number(block.runs), role="body")
            elif isinstance(block, Figure) and self._is_new(block.path or str(block.box)):
                yield block

    def notes(self, page: Page) -> list[Block]:
        """Line numbers are left out, and a watermark is given once."""
        texts = ((note, raw_text(note.runs)) for note in page.margin_notes)
        repeated = {text for _, text in texts if text in self._seen}
        kept = [note for note in page.margin_notes if raw_text(note.runs) not in repeated and not _is_line_number(note)]
        self._seen.update(raw_text(note.runs) for note in kept)
        return list(kept)


def _is_line_number(note: Paragraph) -> bool:
    return note.lines[0].direction == (1, 0) and raw_text(note.runs).isdecimal()


def _without_page_number(runs: list[Run]) -> list[Run]:
    """In "Page 1 of 3" it stays, since the words around it would make no sense."""
    is_apart = [
        run.is_page_number
        and all(
            each.text[edge] == "\t"
            for each, edge in [*((x, -1) for x in runs[:at][-1:]), *((x, 0) for x in runs[at + 1 : at + 2])]
        )
        for at, run in enumerate(runs)
    ]
    return [run for run, is_dropped in zip(runs, is_apart, strict=True) if not is_dropped]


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


def _join_table(last: Table, rest: Table) -> None:
    shift = len(last.row_edges) - 1 - rest.header_rows
    for cell in rest.cells:
        end = cell.row + cell.row_span
        if end > rest.header_rows:
            start = max(cell.row, rest.header_rows)
            last.cells.append(replace(cell, row=start + shift, row_span=end - start))
    last.row_edges += rest.row_edges[rest.header_rows + 1 :]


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


def flow_of(document: Document, *, joins_pages: bool = True, has_unique_labels: bool = True) -> list[FlowPage]:
    """Joins what continues, and leaves out running text. It reuses the document's blocks, and changes them."""
    running, labels = _RunningText(document.pages), set[str]()
    flow: list[FlowPage] = []
    footers: list[Block] = []
    paragraph: Paragraph | None = None
    table: Table | None = None
    for page in document.pages:
        if has_unique_labels:
            _label_uniquely(page, labels)
        if not joins_pages:
            paragraph = table = None
        blocks = list(running.kept(page.header))
        for block in blocks_of(page):
            if (
                isinstance(block, Paragraph)
                and paragraph
                and (block.is_continuation or _is_same_heading(paragraph, block))
            ):
                _join_paragraph(paragraph, block, page)
            elif isinstance(block, Table) and block.is_continuation and table:
                _join_table(table, block)
            else:
                blocks.append(_with_short_leader(block))
                paragraph = block if isinstance(block, Paragraph) and block.role != "caption" else paragraph
                table = block if isinstance(block, Table) else table
        blocks += running.notes(page)
        # A footer that is kept would interrupt the text, so it waits for the end.
        (footers if joins_pages else blocks).extend(running.kept(page.footer))
        flow.append(FlowPage(page.number, blocks, [_joined_note(note, page) for note in page.footnotes]))
    flow[-1].blocks += footers
    return flow
