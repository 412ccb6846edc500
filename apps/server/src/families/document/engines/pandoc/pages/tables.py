"""Turns an HTML table into Pandoc's."""

from collections import Counter
from collections.abc import Callable

from cell_places import place_cells
from dom import Element
from filewright_worker import Refusal
from nodes import Node, attributes, node

ALIGNMENTS = {"center": "AlignCenter", "right": "AlignRight"}
MAX_CELLS = 5_000_000


def is_layout(table: Element) -> bool:
    """Whether the table only positions text, as in mail and old pages."""
    if table.get("role") in ("presentation", "none"):
        return True
    if table.xpath("caption | thead | tr/th | */tr/th"):
        return False
    rows = table.xpath("tr | */tr")
    contains_page = table.xpath(".//table | .//h1 | .//h2 | .//td/p[3]")
    has_one_column = all(len(row) == 1 for row in rows)
    is_strip_of_tables = table.find(".//table") is not None and (len(rows) == 1 or len(rows[0]) == 1)
    return bool(contains_page) and (has_one_column or is_strip_of_tables)


def build_table(
    table: Element,
    is_hidden: Callable[[Element], bool],
    read_cell: Callable[[Element, bool], tuple[list[Node], str]],
) -> list[Node]:
    """`read_cell` takes a cell and whether it is in the head, and returns its blocks and its alignment."""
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
    # A cell cannot span both the head and the body.
    if any(index + cell.rows > head for index in range(head) for cell in placed[index]):
        head = 0

    votes: list[Counter[str]] = [Counter() for _ in range(width)]
    filled = [0] * len(rows)
    built = []
    for index, cells in enumerate(placed):
        row = []
        for cell in cells:
            blocks, side = read_cell(cell.element, index < head)
            alignment, columns = ALIGNMENTS.get(side, "AlignDefault"), cell.columns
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
