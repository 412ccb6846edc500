"""Finds the tables of a page, from its rules, the layout model's boxes and text that lines up."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import pymupdf
from cell_words import PageWords
from drawn_rules import Drawing, Rule, between, find_grids, joined, read_drawing
from glyphs import Box
from model import Table
from not_tables import is_aligned_table, is_plausible_table, is_ruled_table
from phrases import TextRow, size_of, text_rows
from scanned_rules import read_scanned_drawing
from spans import bounds, middle
from table_areas import aligned_runs, box_of, grown, split_at_captions, trimmed
from table_cells import table_of
from table_grid import Grid, lay_out
from text_lines import Line

Found = tuple[Table, list[Line]]


def _is_in(box: Box, area: Box) -> bool:
    x, y = middle(box)
    return area[0] <= x <= area[2] and area[1] <= y <= area[3]


def _overlap(box: Box, other: Box) -> bool:
    return box[0] < other[2] and other[0] < box[2] and box[1] < other[3] and other[1] < box[3]


def _with_typed_rules(drawing: Drawing, words: PageWords, lines: list[Line]) -> Drawing:
    """Reports from old programs draw their rules with dashes."""
    dashes = [word for word in words.of(lines) if word.is_filler and word.text[:1] in "-=─━═—"]
    typed = [Rule(word.baseline - 0.3 * word.size, word.left, word.right) for word in dashes]
    return replace(drawing, across=sorted(drawing.across + joined(typed)))


class _Finder:
    def __init__(self, page: pymupdf.Page, lines: list[Line]) -> None:
        # A watermark lies across the page at an angle.
        self.free = [line for line in lines if max(map(abs, line.direction)) > 0.98]
        self.words, self.page_box = PageWords(page), tuple(page.rect)
        is_scan = sum(line.is_hidden for line in lines) > len(lines) / 2
        drawing = read_scanned_drawing(page, lines) if is_scan else read_drawing(page)
        self.drawing = _with_typed_rules(drawing, self.words, self.free)
        self.found: list[Found] = []

    def lines_in(self, box: Box) -> list[Line]:
        return [line for line in self.free if _is_in(tuple(line.box), box)]

    def rows_of(self, lines: list[Line]) -> list[TextRow]:
        return text_rows(self.words.of(lines), self.drawing.down)

    def _outline(self, rows: list[TextRow], frame: Box | None) -> Box:
        """Reaches to the table's outer rules, if it has them."""
        left, top, right, bottom = text = box_of(rows)
        size = size_of(rows)
        near = between(self.drawing.across, top - 1.5 * size, bottom + 1.5 * size)
        rules = [rule for rule in near if rule.share_of(left, right) > 0.5]
        if frame:
            inside = [line.box for line in self.lines_in(frame)]
            has_caption, has_notes = any(box.y1 < top + 1 for box in inside), any(box.y0 > bottom - 1 for box in inside)
            left, right = min(left, frame[0]), max(right, frame[2])
            top, bottom = top if has_caption else min(top, frame[1]), bottom if has_notes else max(bottom, frame[3])
        elif rules:
            start, end = max(rule.start for rule in rules), min(rule.end for rule in rules)
            others = self.lines_in((min(left, start), top, max(right, end), bottom))
            if all(left <= middle(tuple(line.box))[0] <= right for line in others):
                left, right = min(left, start), max(right, end)
        top = min(top, max((rule.at for rule in rules if rule.at < text[1]), default=top - 0.2 * size))
        bottom = max(bottom, min((rule.at for rule in rules if rule.at > text[3]), default=bottom + 0.2 * size))
        return left, top, right, bottom

    def add(self, rows: list[TextRow], is_table: Callable[[Grid], bool], frame: Box | None = None) -> bool:
        if not rows:
            return False
        # A table takes whole lines, and also those that are only a leader or a typed rule.
        own = {id(word.line) for row in rows for phrase in row for word in phrase.words}
        left, top, right, bottom = box = self._outline(rows, frame)
        fillers = {id(line) for line in self.lines_in(box) if all(w.is_filler for w in self.words.of([line]))}
        lines = [line for line in self.free if id(line) in own or id(line) in fillers]
        rows = self.rows_of(lines)
        grid = lay_out(rows, self.drawing.within((left - 3, top - 3, right + 3, bottom + 3)), box) if rows else None
        if not grid or not is_table(grid):
            return False
        self.found.append((table_of(grid), lines))
        self.free = [line for line in self.free if id(line) not in own and id(line) not in fillers]
        return True

    def add_grid(self, frame: Box, is_table: Callable[[Grid], bool]) -> None:
        self.add(trimmed(self.rows_of(self.lines_in(frame)), self.drawing, is_grid=True), is_table, frame)

    def add_loose(self, rows: list[TextRow], is_table: Callable[[Grid], bool]) -> None:
        rows = trimmed(rows, self.drawing, is_grid=False)
        if not rows:
            return
        left, top, right, bottom = box_of(rows)
        others = [table.box for table, _ in self.found if table.box[0] < right and left < table.box[2]]
        ceiling = max((box[3] for box in others if box[1] < top), default=0)
        floor = min((box[1] for box in others if box[1] > top), default=self.page_box[3])
        beside = [line for line in self.free if line.box.x0 < right and left < line.box.x1]
        above = self.rows_of([line for line in beside if ceiling < middle(tuple(line.box))[1] < top])
        below = self.rows_of([line for line in beside if bottom < middle(tuple(line.box))[1] < floor])
        self.add(grown(rows, above, below, self.drawing), is_table)

    def add_region(self, region: Box, grids: list[Box], regions: Sequence[Box]) -> None:
        def is_mostly_table(frame: Box) -> bool:
            lines = self.lines_in(frame)
            return sum(any(_is_in(tuple(line.box), each) for each in regions) for line in lines) > len(lines) / 2

        frames = [frame for frame in grids if _overlap(frame, region) and is_mostly_table(frame)]
        outside = [line for line in self.lines_in(region) if not any(_is_in(tuple(line.box), f) for f in frames)]
        is_beside = sum(any(f[1] < middle(tuple(line.box))[1] < f[3] for f in frames) for line in outside) > 1
        if frames and not is_beside and not trimmed(self.rows_of(outside), self.drawing, is_grid=False):
            for frame in frames:
                self.add_grid(frame, is_plausible_table)
        else:
            for rows in split_at_captions(self.rows_of(self.lines_in(bounds([region, *frames])))):
                self.add_loose(rows, is_plausible_table)


def _size(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def find_tables(
    page: pymupdf.Page, lines: list[Line], regions: Sequence[Box], pictures: Sequence[Box] = ()
) -> list[Found]:
    """Each table with the lines that it took. `regions` and `pictures` are the layout model's boxes."""
    if not lines:
        return []
    finder = _Finder(page, lines)
    grids = sorted(find_grids(finder.drawing), key=_size)
    for region in sorted(regions, key=_size, reverse=True):
        finder.add_region(region, grids, regions)
    for frame in grids:
        if not any(_is_in(table.box, frame) for table, _ in finder.found):
            finder.add_grid(frame, is_ruled_table)
    rest = [line for line in finder.free if not any(_is_in(tuple(line.box), picture) for picture in pictures)]
    for rows in aligned_runs(finder.rows_of(rest)):
        free = set(map(id, finder.free))
        finder.add_loose([row for row in rows if id(row[0].words[0].line) in free], is_aligned_table)
    return sorted(finder.found, key=lambda found: (found[0].box[1], found[0].box[0]))
