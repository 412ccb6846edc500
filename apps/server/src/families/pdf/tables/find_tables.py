"""Finds the tables of a page, from its rules, the layout model's boxes and text that lines up."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

import pymupdf
from cell_words import PageWords
from drawn_rules import Drawing, Rule, between, find_grids, joined, read_drawing
from geometry import area_of, box_of, has_middle_in, meet
from glyphs import Box
from model import Table
from not_tables import is_aligned_table, is_plausible_table, is_record, is_ruled_table
from phrases import TextRow, baseline_of, size_of, text_rows
from scanned_rules import read_scanned_drawing
from side_by_side import side_by_side
from spans import bounds, middle
from table_areas import aligned_runs, bounds_of, grown, split_into_tables, trimmed
from table_cells import table_of
from table_grid import Grid, lay_out
from text_lines import Line

HEADING_TAG = re.compile(r"H\d?")
# A share of the page's height.
TOP_OF_PAGE = 0.17

Found = tuple[Table, list[Line]]


def _with_typed_rules(drawing: Drawing, words: PageWords, lines: list[Line]) -> Drawing:
    """Reports from old programs draw their rules with dashes."""
    dashes = [word for word in words.of(lines) if word.is_filler and word.text[:1] in "-=─━═—"]
    typed = [Rule(word.baseline - 0.3 * word.size, word.left, word.right) for word in dashes]
    return replace(drawing, across=sorted(drawing.across + joined(typed)))


class _Finder:
    def __init__(self, page: pymupdf.Page, lines: list[Line]) -> None:
        # A watermark lies across the page at an angle.
        self.free = [line for line in lines if max(map(abs, line.direction)) > 0.98]
        self.words, self.page_box = PageWords(page, lines), tuple(page.rect)
        is_scan = sum(line.is_hidden for line in lines) > len(lines) / 2
        drawing = read_scanned_drawing(page, lines) if is_scan else read_drawing(page)
        self.drawing = _with_typed_rules(drawing, self.words, self.free)
        self.grids = sorted(find_grids(self.drawing), key=area_of)
        self.found: list[Found] = []

    def lines_in(self, box: Box) -> list[Line]:
        return [line for line in self.free if has_middle_in(box_of(line), box)]

    def rows_of(self, lines: list[Line]) -> list[TextRow]:
        return text_rows(self.words.of(lines), self.drawing.down)

    def _outline(self, rows: list[TextRow], frame: Box | None) -> Box:
        """Reaches to the table's outer rules, if it has them."""
        left, top, right, bottom = text = bounds_of(rows)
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
            if all(left <= middle(box_of(line))[0] <= right for line in others):
                left, right = min(left, start), max(right, end)
        top = min(top, max((rule.at for rule in rules if rule.at < text[1]), default=top - 0.2 * size))
        bottom = max(bottom, min((rule.at for rule in rules if rule.at > text[3]), default=bottom + 0.2 * size))
        return left, top, right, bottom

    def add(self, rows: list[TextRow], is_table: Callable[[Grid], bool], frame: Box | None = None) -> None:
        if not rows:
            return
        # A table takes whole lines, and also those that are only a leader or a typed rule.
        own = {id(word.line) for row in rows for phrase in row for word in phrase.words}
        left, top, right, bottom = box = self._outline(rows, frame)
        fillers = {id(line) for line in self.lines_in(box) if all(w.is_filler for w in self.words.of([line]))}
        lines = [line for line in self.free if id(line) in own or id(line) in fillers]
        rows = self.rows_of(lines)
        grid = lay_out(rows, self.drawing.within((left - 3, top - 3, right + 3, bottom + 3)), box) if rows else None
        if not grid or not is_table(grid):
            return
        self.found.append((table_of(grid), lines))
        self.free = [line for line in self.free if id(line) not in own and id(line) not in fillers]

    def add_grid(self, frame: Box, is_table: Callable[[Grid], bool]) -> None:
        self.add(trimmed(self.rows_of(self.lines_in(frame)), self.drawing, is_grid=True), is_table, frame)

    def add_loose(self, rows: list[TextRow], is_table: Callable[[Grid], bool]) -> None:
        free = set(map(id, self.free))
        rows = trimmed([row for row in rows if id(row[0].words[0].line) in free], self.drawing, is_grid=False)
        if not rows:
            return
        # Two columns of a page may line up by chance. Their headings tell them from a table.
        tags = {word.line.tag for row in rows for phrase in row for word in phrase.words}
        if sum(bool(tag and HEADING_TAG.fullmatch(tag.kind)) for tag in tags) > 1:
            return
        left, top, right, bottom = bounds_of(rows)
        others = [table.box for table, _ in self.found if table.box[0] < right and left < table.box[2]]
        ceiling = max((box[3] for box in others if box[1] < top), default=0)
        floor = min((box[1] for box in others if box[1] > top), default=self.page_box[3])
        beside = [line for line in self.free if line.box.x0 < right and left < line.box.x1]
        above = self.rows_of([line for line in beside if ceiling < middle(box_of(line))[1] < top])
        below = self.rows_of([line for line in beside if bottom < middle(box_of(line))[1] < floor])
        self.add(grown(rows, above, below, self.drawing), is_table)

    def add_region(self, region: Box, regions: Sequence[Box]) -> None:
        def is_mostly_table(frame: Box) -> bool:
            lines = self.lines_in(frame)
            return sum(any(has_middle_in(box_of(line), each) for each in regions) for line in lines) > len(lines) / 2

        for frame in [frame for frame in self.grids if meet(frame, region) and is_mostly_table(frame)]:
            if self._is_whole_table(frame, region):
                self.add_grid(frame, is_plausible_table)
            elif self.lines_in(frame):
                region = bounds([region, frame])
        parts = side_by_side(self.rows_of(self.lines_in(region)))
        tables = [each for part in parts for rows in split_into_tables(part) for each in side_by_side(rows)]
        for rows in sorted(tables, key=len, reverse=True):
            self.add_loose(rows, is_plausible_table)

    def _is_whole_table(self, frame: Box, region: Box) -> bool:
        """A grid may cover only the header of a table, or only its figures."""
        boxes = ((line, box_of(line)) for line in self.lines_in(region))
        around = self.rows_of([line for line, box in boxes if not any(has_middle_in(box, g) for g in self.grids)])
        rows = self.rows_of(self.lines_in(frame))
        above = [row for row in around if row[0].level < frame[1]]
        below = [row for row in around if row[0].level > frame[3]]
        continued = sum(any(abs(baseline_of(row) - baseline_of(other)) < 1 for other in around) for row in rows)
        if not rows or continued > len(rows) / 2:
            return False
        return sum(len(row) > 1 for row in grown(rows, above, below, self.drawing)) == sum(len(row) > 1 for row in rows)


def find_tables(
    page: pymupdf.Page, lines: list[Line], regions: Sequence[Box], pictures: Sequence[Box] = ()
) -> list[Found]:
    """Each table with the lines that it took. `regions` and `pictures` are the layout model's boxes."""
    if not lines:
        return []
    finder = _Finder(page, lines)
    for region in sorted(regions, key=area_of, reverse=True):
        finder.add_region(region, regions)
    for frame in finder.grids:
        if not any(has_middle_in(table.box, frame) for table, _ in finder.found):
            finder.add_grid(
                frame, partial(is_ruled_table, is_picture=any(has_middle_in(frame, each) for each in pictures))
            )
    rest = [line for line in finder.free if not any(has_middle_in(box_of(line), picture) for picture in pictures)]
    for run in aligned_runs(finder.rows_of(rest)):
        for rows in side_by_side(run):
            finder.add_loose(rows, is_aligned_table)
    # The last rows of a long table may be alone at the top of a page.
    ceiling = min((table.box[1] for table, _ in finder.found), default=page.rect.height)
    first = finder.rows_of(finder.lines_in((0, 0, page.rect.width, min(ceiling, TOP_OF_PAGE * page.rect.height))))
    finder.add(next((list(rows) for is_row, rows in groupby(first, is_record) if is_row), []), lambda _: True)
    return sorted(finder.found, key=lambda found: (found[0].box[1], found[0].box[0]))
