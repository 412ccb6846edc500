"""Turns an HTML table into Pandoc's, with each cell in the column where a browser puts it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from dom import Element, whole_number
from filewright_worker import Refusal
from nodes import Node, attributes, node

ALIGNMENTS = {"center": "AlignCenter", "right": "AlignRight"}
MAX_COLUMN_SPAN = 1000
MAX_CELLS = 5_000_000


@dataclass
class Cell:
    element: Element
    column: int
    columns: int
    rows: int


def is_layout(table: Element) -> bool:
    """Mail and old pages use tables to place their text."""
    if table.get("role") in ("presentation", "none"):
        return True
    if table.xpath("caption | thead | tr/th | */tr/th"):
        return False
    rows = table.xpath("tr | */tr")
    return len(table.xpath("tr/td | */tr/td")) <= 1 or (
        table.find(".//table") is not None and (len(rows) == 1 or any(len(row) == 1 for row in rows))
    )


def place_cells(rows: list[Element], is_hidden: Callable[[Element], bool]) -> list[list[Cell]]:
    # For each column, the first row that no cell from above reaches.
    free_from: dict[int, int] = {}
    left_in_group = Counter(row.getparent() for row in rows)
    placed = []
    for index, row in enumerate(rows):
        cells, column, left = [], 0, left_in_group[row.getparent()]
        left_in_group[row.getparent()] -= 1
        for element in (one for one in row if one.tag in ("td", "th") and not is_hidden(one)):
            while free_from.get(column, 0) > index:
                column += 1
            wanted = min(max(whole_number(element.get("colspan"), 1), 1), MAX_COLUMN_SPAN)
            columns = next((span for span in range(1, wanted) if free_from.get(column + span, 0) > index), wanted)
            height = min(max(whole_number(element.get("rowspan"), 1) or left, 1), left)
            cells.append(Cell(element, column, columns, height))
            free_from |= dict.fromkeys(range(column, column + columns), index + height)
            column += columns
        placed.append(cells)
    return placed


def build_table(
    table: Element,
    is_hidden: Callable[[Element], bool],
    read_cell: Callable[[Element, bool], tuple[list[Node], str]],
) -> list[Node]:
    """`read_cell` is told whether a cell is in the head, and gives its blocks and its alignment."""
    rows = [
        row
        for path in ("thead/tr", "tr | tbody/tr", "tfoot/tr")
        for row in table.xpath(path)
        if not is_hidden(row) and (row.getparent() is table or not is_hidden(row.getparent()))
    ]
    placed = place_cells(rows, is_hidden)
    width = max((cell.column + 1 for cells in placed for cell in cells), default=0)
    if not width:
        return []
    if width * len(rows) > MAX_CELLS:
        raise Refusal("limit_exceeded", f"A table in this file has more than {MAX_CELLS:,} cells. Split it up.")
    head = 0
    while head < len(rows) - 1 and placed[head]:
        if rows[head].getparent().tag != "thead" and any(cell.element.tag != "th" for cell in placed[head]):
            break
        head += 1
    if rows[0].getparent().tag == "thead":
        head = max(head, 1)
    # A cell cannot reach from the head into the body.
    if any(index + cell.rows > head for index in range(head) for cell in placed[index]):
        head = 0

    votes: list[Counter[str]] = [Counter() for _ in range(width)]
    filled = [0] * len(rows)
    built = []
    for index, cells in enumerate(placed):
        row = []
        for cell in cells:
            blocks, side = read_cell(cell.element, index < head)
            alignment, columns = ALIGNMENTS.get(side, "AlignDefault"), min(cell.columns, width - cell.column)
            if blocks and columns == 1:
                votes[cell.column][alignment] += 1 if index < head else 2
            for covered in range(index, index + cell.rows):
                filled[covered] += columns
            row.append([attributes(), node(alignment), cell.rows, columns, blocks])
        row += [[attributes(), node("AlignDefault"), 1, 1, []]] * (width - filled[index])
        built.append([attributes(), row])
    specs = [[node(max(vote, key=vote.__getitem__, default="AlignDefault")), node("ColWidthDefault")] for vote in votes]
    parts = [attributes(), built[:head]], [[attributes(), 0, [], built[head:]]], [attributes(), []]
    return [node("Table", attributes(), [None, []], specs, *parts)]
