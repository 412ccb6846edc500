"""Finds the tables that continue from the previous column or page."""

import re
from bisect import bisect
from itertools import pairwise, product
from statistics import median

from model import Block, Cell, Page, Paragraph, Table
from phrases import FIGURE
from spans import middle
from table_areas import CAPTION
from text_lines import plain_text
from walk import blocks_of, columns_of

CONTINUED = re.compile(
    r"\b(?:cont(?:inued|'d|’d|d|\.|inuación|inuação|inua)|fortsetzung|suite|segue|vervolg)(?!\w)|续|続き", re.IGNORECASE
)
PAGE_LABEL = re.compile(r"\b(page|sheet|seite|blatt|feuillet|p[aá]gina|hoja|folha)\W+(?:no\W+)?\d+", re.IGNORECASE)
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


def _matching_columns(last: Table, table: Table) -> list[int] | None:
    """For each column of `table`, the column of `last` in which its text lies. A column may be empty on one page."""
    # Facing pages have different margins, and the next column of a page is further to the right.
    for shift in (0, table.box[0] - last.box[0]):
        columns = []
        for at in range(len(table.column_edges) - 1):
            cells = [cell for cell in table.cells if cell.column == at and cell.column_span == 1]
            boxes = [paragraph.box for cell in cells for paragraph in cell.paragraphs] or [cell.box for cell in cells]
            x = median(middle(box)[0] for box in boxes) - shift if boxes else -1
            column = bisect(last.column_edges, x) - 1
            columns.append(len(last.column_edges) - 2 - column if last.is_right_to_left else column)
        is_in_order = all(one < other for one, other in pairwise([-1, *columns, len(last.column_edges) - 1]))
        if is_in_order and len(columns) > (len(last.column_edges) - 1) / 2:
            return columns
    return None


def _add_empty_columns(last: Table, table: Table, columns: list[int]) -> None:
    count, xs, ys = len(last.column_edges) - 1, last.column_edges, table.row_edges
    if len(columns) == count:
        return
    for cell in table.cells:
        end = columns[cell.column + cell.column_span - 1] + 1
        cell.column, cell.column_span = columns[cell.column], end - columns[cell.column]
    taken = {
        (cell.row + y, cell.column + x)
        for cell in table.cells
        for y in range(cell.row_span)
        for x in range(cell.column_span)
    }
    for row, column in product(range(len(ys) - 1), range(count)):
        if (row, column) not in taken:
            table.cells.append(Cell(row, column, table.box, []))
    for cell in table.cells:
        start = count - cell.column - cell.column_span if last.is_right_to_left else cell.column
        cell.box = xs[start], ys[cell.row], xs[start + cell.column_span], ys[cell.row + cell.row_span]
    table.cells.sort(key=lambda cell: (cell.row, cell.column))
    table.column_edges, table.box = list(xs), (xs[0], ys[0], xs[-1], ys[-1])


def _has_own_header(last: Table, table: Table) -> bool:
    """The first row of a page counts as a header only if it differs from the rows that ended the previous one."""
    if not table.header_rows:
        return False
    ending, first = len(last.row_edges) - 2, [cell for cell in table.cells if cell.row == 0]
    pairs = zip(_texts(last, ending), _texts(table, 0), strict=False)
    names_figures = any(FIGURE.fullmatch(above) and re.search(r"[^\W\d]{3}", text) for above, text in pairs)
    is_bold = all(run.bold for cell in first for paragraph in cell.paragraphs for run in paragraph.runs)
    return bool(names_figures or is_bold)


def _wording(block: Block) -> str:
    """Pictures have none, so a logo repeats like the rest of a letterhead."""
    return PAGE_LABEL.sub(r"\1", plain_text(block.runs)) if isinstance(block, Paragraph) else ""


def _is_stationery(between: list[Block], before: Page, page: Page) -> bool:
    """Whether both pages have all of this text, as each sheet of a statement has the address and the small print."""
    on_both = set(map(_wording, blocks_of(before))) & set(map(_wording, blocks_of(page)))
    wordings = set(map(_wording, between))
    return before is not page and any(wordings) and wordings <= on_both


def _mark(first: Table, last: Table, table: Table, *, is_cut: bool, is_stationery: bool, between: list[Block]) -> None:
    texts = [plain_text(block.runs) for block in between if isinstance(block, Paragraph)]
    is_announced = any(CONTINUED.search(text) for text in texts if len(text) < 300)
    repeated = _count_repeated_rows(first, table) if len(table.column_edges) == len(last.column_edges) else 0
    is_titled = any(
        isinstance(block, Paragraph) and (block.role in ("heading", "caption") or CAPTION.match(plain_text(block.runs)))
        for block in between
    )
    is_next = not is_titled and len("".join(texts)) < 120 and (is_cut or not between)
    if repeated and (is_announced or is_stationery or is_next):
        table.is_continuation, table.header_rows = True, repeated
        first.header_rows = max(first.header_rows, repeated)
    elif is_cut and (is_announced or not between) and not _has_own_header(last, table):
        columns = _matching_columns(last, table)
        if columns:
            _add_empty_columns(last, table, columns)
            table.is_continuation, table.header_rows = True, 0


def mark_continued_tables(pages: list[Page]) -> None:
    """Sets `is_continuation`. The header rows of such a table are then exactly the repeated ones."""
    first: Table | None = None
    last: tuple[Table, Page] | None = None
    between: list[Block] = []
    for page in pages:
        for column in columns_of(page):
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
                            is_stationery = _is_stationery(between, its_page, page)
                            _mark(first, before, block, is_cut=is_cut, is_stationery=is_stationery, between=between)
                first, last, between = first if block.is_continuation else block, (block, page), []
