"""Merges the positions of a grid into cells, and gives each cell its text, borders and fill."""

from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import pairwise

from cell_text import cell_paragraphs
from drawn_rules import WHITE, Rule, between, covered
from model import Cell, Table
from phrases import Phrase
from table_grid import Grid
from table_rows import reads_on


@dataclass(eq=False)
class Area:
    """The rows and the columns of one cell. Both ends are included."""

    top: int
    bottom: int
    first: int
    last: int
    phrases: list[Phrase] = field(default_factory=list)


class _Merger:
    def __init__(self, grid: Grid) -> None:
        self.grid, self.xs, self.ys = grid, grid.column_edges, grid.row_edges
        self.down = [between(grid.drawing.down, x - 3, x + 3) for x in self.xs]
        # By column edge and row: whether a rule is there.
        self.walls = [[covered(rules, *row) > 0.6 for row in pairwise(self.ys)] for rules in self.down]
        self.rows = [self._merge_across(y) for y in range(len(grid.rows))]

    def _is_open(self, x: int, y: int) -> bool:
        """Whether a rule that other rows have is left out here."""
        walls = self.walls[x]
        if y < self.grid.header_rows:
            return not walls[y] and any(walls[y + 1 :])
        body = walls[self.grid.header_rows :]
        return not walls[y] and sum(body) >= max(1, 0.4 * len(body))

    def _merge_across(self, y: int) -> list[Area]:
        phrases = [phrase for line in self.grid.rows[y] for phrase in line]
        crossed = {x for phrase in phrases for x in range(phrase.first + 1, phrase.last + 1) if not self.walls[x][y]}
        areas: list[Area] = []
        for x in range(len(self.xs) - 1):
            if x not in crossed:
                areas.append(Area(y, y, x, x))
            areas[-1].last = x
        for phrase in phrases:
            near = [area for area in areas if area.first <= phrase.last and phrase.first <= area.last]
            next((area for area in near if phrase.centre < self.xs[area.last + 1]), near[-1]).phrases.append(phrase)
        merged = areas[:1]
        # A row of figures keeps its empty cells, even if it is drawn without rules.
        has_figures = (
            y >= self.grid.header_rows and sum(area.phrases[0].is_figure for area in areas if area.phrases) > 1
        )
        is_unruled = has_figures and not any(walls[y] for walls in self.walls[1:-1])
        for area in areas[1:]:
            is_blank = (
                not area.phrases and not merged[-1].phrases and not any(r.is_drawn for r in self.down[area.first])
            )
            if (
                self._is_open(area.first, y)
                and not (area.phrases and merged[-1].phrases)
                and not is_unruled
                and not is_blank
            ):
                merged[-1].last = area.last
                merged[-1].phrases += area.phrases
            else:
                merged.append(area)
        return merged

    def _continues_down(self, above: Area, area: Area) -> bool:
        rules = self.grid.row_rules[area.top]
        left, right = self.xs[area.first], self.xs[area.last + 1]
        if covered(rules, left, right) > 0.4 or area.top == self.grid.header_rows:
            return False
        if area.top < self.grid.header_rows:
            return True
        is_boxed = any(self.walls[x][area.top] and self.walls[x][area.top - 1] for x in (area.first, area.last + 1))
        if not any(rule.is_drawn for rule in rules):
            return False
        inner = self.grid.row_rules[self.grid.header_rows + 1 : -1]
        is_ruled_elsewhere = any(covered(each, left, right) > 0.4 for each in inner)
        if not above.phrases or not area.phrases:
            return is_boxed and is_ruled_elsewhere
        last, first = above.phrases[-1], area.phrases[0]
        is_one_text = reads_on(last, first) or (is_ruled_elsewhere and first.baseline - last.baseline < 2 * first.size)
        return is_boxed and is_one_text and not (last.is_value and first.is_value)

    def areas(self) -> list[Area]:
        areas: list[Area] = []
        latest: dict[tuple[int, int], Area] = {}
        for row in self.rows:
            for area in row:
                above = latest.get((area.first, area.last))
                if above and above.bottom == area.top - 1 and self._continues_down(above, area):
                    above.bottom = area.bottom
                    above.phrases += area.phrases
                else:
                    latest[area.first, area.last] = area
                    areas.append(area)
        return areas

    def cell(self, area: Area) -> Cell:
        left, right = self.xs[area.first], self.xs[area.last + 1]
        top, bottom = self.ys[area.top], self.ys[area.bottom + 1]

        def is_drawn(rules: list[Rule], start: float, end: float) -> bool:
            return covered([rule for rule in rules if rule.is_drawn], start, end) > 0.6

        fill = self.grid.drawing.shading.at((left + right) / 2, (top + bottom) / 2)
        return Cell(
            row=area.top,
            column=len(self.xs) - 2 - area.last if self.grid.is_right_to_left else area.first,
            box=(left, top, right, bottom),
            paragraphs=cell_paragraphs(area.phrases, right - left),
            row_span=area.bottom - area.top + 1,
            column_span=area.last - area.first + 1,
            fill=None if fill == WHITE else fill,
            borders=(
                is_drawn(self.grid.row_rules[area.top], left, right),
                is_drawn(self.down[area.last + 1], top, bottom),
                is_drawn(self.grid.row_rules[area.bottom + 1], left, right),
                is_drawn(self.down[area.first], top, bottom),
            ),
        )


def table_of(grid: Grid) -> Table:
    merger, xs = _Merger(grid), grid.column_edges
    cells = sorted(map(merger.cell, merger.areas()), key=lambda cell: (cell.row, cell.column))
    # A row in which no cell starts is part of the row above it.
    starts = sorted({cell.row for cell in cells})
    for cell in cells:
        first = bisect_left(starts, cell.row)
        cell.row, cell.row_span = first, bisect_left(starts, cell.row + cell.row_span) - first
    ys = [*(grid.row_edges[row] for row in starts), grid.row_edges[-1]]
    header_rows = bisect_left(starts, grid.header_rows)
    return Table((xs[0], ys[0], xs[-1], ys[-1]), cells, xs, ys, header_rows, grid.is_right_to_left)
