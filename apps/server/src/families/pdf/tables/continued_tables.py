"""Finds the tables that continue from the previous column or page."""

import re
from itertools import pairwise

from model import Block, Page, Paragraph, Table
from phrases import FIGURE
from table_areas import CAPTION
from text_lines import plain_text

CONTINUED = re.compile(
    r"\b(?:cont(?:inued|'d|’d|d|\.|inuación|inuação|inua)|fortsetzung|suite|segue|vervolg)(?!\w)|续|続き", re.IGNORECASE
)
# A table that ends higher on its page than this share of the height did not run out of room.
LOWEST_END = 0.7


def _texts(table: Table, row: int) -> list[str]:
    cells = (cell for cell in table.cells if cell.row == row)
    return [" ".join(plain_text(paragraph.runs) for paragraph in cell.paragraphs) for cell in cells]


def _key(table: Table, row: int) -> list[str]:
    return [re.sub(r"\W", "", CONTINUED.sub("", text)).lower() for text in _texts(table, row)]


def _count_repeated_rows(first: Table, table: Table) -> int:
    limit = min(len(first.row_edges), len(table.row_edges)) - 1
    return next((row for row in range(limit) if _key(first, row) != _key(table, row)), min(limit, first.header_rows))


def _has_same_columns(last: Table, table: Table) -> bool:
    """An edge in a gutter moves with the text beside it, so each column is compared by its middle."""
    shift = table.box[0] - last.box[0] if abs(table.box[0] - last.box[0]) > 15 else 0
    columns = zip(pairwise(last.column_edges), pairwise(table.column_edges), strict=True)
    return all(left < (start + end) / 2 - shift < right for (left, right), (start, end) in columns)


def _has_own_header(last: Table, table: Table) -> bool:
    """The first row of a page counts as a header only if it differs from the rows that ended the previous one."""
    if not table.header_rows:
        return False
    ending, first = len(last.row_edges) - 2, [cell for cell in table.cells if cell.row == 0]
    pairs = zip(_texts(last, ending), _texts(table, 0), strict=False)
    names_figures = any(FIGURE.fullmatch(above) and re.search(r"[^\W\d]{3}", text) for above, text in pairs)
    is_bold = all(run.bold for cell in first for paragraph in cell.paragraphs for run in paragraph.runs)
    return bool(names_figures or is_bold)


def _mark(first: Table, last: Table, table: Table, *, is_cut: bool, between: list[Block]) -> None:
    texts = [plain_text(block.runs) for block in between if isinstance(block, Paragraph)]
    is_announced = any(CONTINUED.search(text) for text in texts if len(text) < 300)
    if len(table.column_edges) != len(last.column_edges):
        return
    repeated = _count_repeated_rows(first, table)
    is_titled = any(
        isinstance(block, Paragraph) and (block.role in ("heading", "caption") or CAPTION.match(plain_text(block.runs)))
        for block in between
    )
    if repeated and (is_announced or (not is_titled and len("".join(texts)) < 120 and (is_cut or not between))):
        table.is_continuation, table.header_rows = True, repeated
        first.header_rows = max(first.header_rows, repeated)
    elif (
        (is_announced or not between) and is_cut and _has_same_columns(last, table) and not _has_own_header(last, table)
    ):
        table.is_continuation, table.header_rows = True, 0


def mark_continued_tables(pages: list[Page]) -> None:
    """Sets `is_continuation`. The header rows of such a table are then exactly the repeated ones."""
    first: Table | None = None
    last: tuple[Table, Page] | None = None
    between: list[Block] = []
    for page in pages:
        for column in (column for section in page.sections for column in section.columns):
            for block in column.blocks:
                if not isinstance(block, Table):
                    between.append(block)
                    continue
                if first and last:
                    before, its_page = last
                    is_next_column = its_page is page and block.box[3] > before.box[1] and block.box[1] < before.box[3]
                    if is_next_column or page.number == its_page.number + 1:
                        is_cut = before.box[3] > LOWEST_END * its_page.height
                        if is_cut or not is_next_column:
                            _mark(first, before, block, is_cut=is_cut, between=between)
                first, last, between = first if block.is_continuation else block, (block, page), []
