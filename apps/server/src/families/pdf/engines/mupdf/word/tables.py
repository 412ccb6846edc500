"""Lays out a table with the printed widths, heights, fills and borders."""

from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise

from geometry import contains
from glyphs import Box
from model import Block, Cell, Paragraph, Table

from word.content import Alignment, Border, Item, WordCell, WordParagraph, WordRow, WordTable, height_of, paragraphs_in
from word.geometry import Frame, is_slanted
from word.rows import rows_of

SetColumn = Callable[[list[Block], Frame, float, Cell, Alignment | None], list[Item]]
SetTurned = Callable[[Paragraph], WordParagraph]

# Word's limit.
MOST_COLUMNS = 63
WIDEST_PADDING = 5.4
SIDES = ("top", "right", "bottom", "left")
DIRECTIONS: dict[tuple[float, float], str] = {(0, -1): "btLr", (0, 1): "tbRl"}


def _direction(cell: Cell) -> str | None:
    """Turned text that reaches out of its cell is set apart instead."""
    lines = [line for paragraph in cell.paragraphs for line in paragraph.lines]
    is_alike = all(line.direction == lines[0].direction and contains(cell.box, tuple(line.box)) for line in lines)
    return DIRECTIONS.get(lines[0].direction) if lines and is_alike else None


def _text_boxes(cell: Cell) -> list[Box]:
    return [row.box for each in cell.paragraphs if not is_slanted(each) for row in rows_of(each)]


def _alignments(table: Table, boxes: dict[int, list[Box]]) -> dict[int, Alignment]:
    """A cell is aligned like the other cells of its column with which it shares an edge or its middle."""
    edges: defaultdict[tuple[int, Alignment], list[tuple[float, float]]] = defaultdict(list)
    places: dict[int, dict[Alignment, float]] = {}
    for cell in table.cells:
        for left, _, right, _ in boxes[id(cell)][:1] if cell.column_span == 1 else []:
            places[id(cell)] = {"left": left, "right": right, "center": (left + right) / 2}
            for alignment, place in places[id(cell)].items():
                edges[cell.column, alignment].append((place, right - left))
    found: dict[int, Alignment] = {}
    for cell in table.cells:
        if own := places.get(id(cell)):
            width = own["right"] - own["left"]
            votes = {
                alignment: sum(abs(x - place) < 1 < abs(other - width) for x, other in edges[cell.column, alignment])
                for alignment, place in own.items()
            }
            best = max(votes, key=lambda alignment: votes[alignment])
            if not votes[best]:
                before, after = own["left"] - cell.box[0], cell.box[2] - own["right"]
                best = "center" if abs(before - after) < 3 else "right" if after < before else "left"
            is_mirrored = best != "center" and cell.paragraphs[0].is_right_to_left
            found[id(cell)] = ("left" if best == "right" else "right") if is_mirrored else best
    return found


def _borders(table: Table, cell: Cell) -> dict[str, Border]:
    sides = ("top", "left", "bottom", "right") if table.is_right_to_left else SIDES
    border = Border(table.rule_color, table.rule_width)
    return {side: border for side, is_drawn in zip(sides, cell.borders, strict=True) if is_drawn}


def _place_vertically(written: WordCell, height: float) -> None:
    """The space above the text gives way first, so that a row is no higher than it was printed."""
    first, spare = next(paragraphs_in(written.content)), height - height_of(written.content)
    if first.before > 1 and abs(first.before - spare) < 3 + 0.15 * first.before:
        written.is_centred, first.before = True, 0
    elif spare < 0:
        first.before = max(first.before + spare, 0)
    paragraphs = list(paragraphs_in(written.content))
    if 0 < height < (needed := height_of(paragraphs)) < 1.3 * height:
        for each in paragraphs:
            each.pitch, each.is_pitch_exact = each.pitch * height / needed, True


def shape_table(table: Table, frame: Frame, set_column: SetColumn, set_turned: SetTurned) -> WordTable:
    boxes = {id(cell): _text_boxes(cell) for cell in table.cells}
    gaps = [min(box[0] - cell.box[0], cell.box[2] - box[2]) for cell in table.cells for box in boxes[id(cell)]]
    padding = min(max(round(min(gaps, default=0) - 0.5, 1), 0), WIDEST_PADDING)
    alignments = _alignments(table, boxes)
    heights = [bottom - top for top, bottom in pairwise(table.row_edges)]
    grid: list[dict[int, WordCell]] = [{} for _ in heights]
    rules = [0.0] * len(heights)
    for cell in table.cells:
        rules[cell.row] = max(rules[cell.row], table.rule_width * cell.borders[0])
    for cell in table.cells:
        inner = Frame(cell.box[0] + padding, cell.box[2] - padding)
        top, last = table.row_edges[cell.row] + rules[cell.row], cell.row + cell.row_span
        height = table.row_edges[last] - top
        direction = _direction(cell)
        content = set_column([] if direction else [*cell.paragraphs], inner, top, cell, alignments.get(id(cell)))
        empty = WordParagraph(style="TableText", pitch=min(12, max(height, 1)))
        written = WordCell(content or [empty], cell.column_span, None, cell.fill, _borders(table, cell))
        _place_vertically(written, height)
        heights[last - 1] += max(height_of(written.content) + rules[cell.row] - sum(heights[cell.row : last]), 0)
        if direction:
            written.content = [*map(set_turned, cell.paragraphs)]
            written.direction, written.is_centred = direction, True
        written.merge = "restart" if cell.row_span > 1 else None
        grid[cell.row][cell.column] = written
        for row in range(cell.row + 1, last):
            covered: list[Item] = [WordParagraph(style="Spacer")]
            grid[row][cell.column] = WordCell(covered, cell.column_span, "continue", cell.fill, written.borders)
    rows = [
        WordRow([cells[column] for column in sorted(cells)], heights[at], rules[at], at < table.header_rows)
        for at, cells in enumerate(grid)
    ]
    widths = [right - left for left, right in pairwise(table.column_edges)]
    start, _ = frame.span((table.column_edges[0], 0, table.column_edges[-1], 0), table.is_right_to_left)
    return WordTable(rows, widths[::-1] if table.is_right_to_left else widths, start, padding, table.is_right_to_left)
