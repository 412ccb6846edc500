"""The rows of text along the top or the bottom of a page, where running text may lie."""

from dataclasses import dataclass, field

from line_rows import rows_of
from page_parts import PageParts
from text_lines import Line

# Fractions of the page's height: where running text may lie, and where little else does.
MARGIN, OUTER_MARGIN = 0.15, 0.075
MAX_ROWS = 6


@dataclass
class Edge:
    """Depths are measured from the edge."""

    page: PageParts
    is_top: bool
    # From the outside in.
    rows: list[list[Line]] = field(default_factory=list)
    # The white space after each row, and after the one that follows them.
    gaps: list[float] = field(default_factory=list)
    # The size of the text after each row, or 0 if none follows.
    next_sizes: list[float] = field(default_factory=list)

    def depth(self, top: float, bottom: float) -> tuple[float, float]:
        return (top, bottom) if self.is_top else (self.page.height - bottom, self.page.height - top)

    def middle(self, line: Line) -> float:
        middle: float = (line.box.y0 + line.box.y1) / 2
        return middle if self.is_top else self.page.height - middle

    def is_outside(self, line: Line) -> bool:
        return self.middle(line) < OUTER_MARGIN * self.page.height


def edge_of(page: PageParts, *, is_top: bool) -> Edge:
    edge = Edge(page, is_top)
    tables = min([page.height, *(edge.depth(table.box[1], table.box[3])[0] for table in page.tables)])
    limit, inward = min(MARGIN * page.height, tables), sorted(page.lines, key=edge.middle)
    count = next((at for at, line in enumerate(inward) if edge.middle(line) >= limit), len(inward))
    rows = rows_of(inward[: count + MAX_ROWS], False)[:: 1 if is_top else -1][: MAX_ROWS + 2] if count else []
    depths = [edge.depth(min(line.box.y0 for line in row), max(line.box.y1 for line in row)) for row in rows]
    starts = [*(start for start, _ in depths[1:]), page.height]
    edge.gaps = [min(start, tables) - end for (_, end), start in zip(depths, starts, strict=False)]
    edge.next_sizes = [*(row[0].size for row in rows[1:]), 0]
    edge.rows = [row for row in rows[:MAX_ROWS] if edge.middle(row[0]) < limit]
    return edge
