"""Finds the tables that are printed sideways on an upright page."""

import pymupdf
from find_tables import Found, find_tables
from geometry import box_of, has_middle_in
from table_signs import may_have_table
from text_lines import ROTATION_OF_DIRECTION, Line, read_lines, without_rotation

# Three rows of two cells.
MIN_LINES = 6


def _rotation_of(line: Line) -> int:
    across, down = line.direction
    return ROTATION_OF_DIRECTION.get((round(across), round(down)), 0)


def _found_at(rotation: int, page: pymupdf.Page, lines: list[Line]) -> list[Found]:
    page.set_rotation(rotation)
    turned, back = without_rotation(page), page.derotation_matrix
    page.set_rotation(0)
    upright = [line for line in read_lines(turned) if not _rotation_of(line)]
    found = []
    for table, taken in find_tables(turned, upright, []) if may_have_table(turned, upright) else []:
        table.box = tuple(pymupdf.Rect(table.box) * back)
        inside = [line for line in lines if has_middle_in(box_of(line), table.box)]
        # Turned headings and the labels of a chart have upright text among them.
        if len(inside) == len(taken) and all(_rotation_of(line) == rotation for line in inside):
            found.append((table, inside))
    return found


def find_sideways_tables(page: pymupdf.Page, lines: list[Line]) -> list[Found]:
    """A table's box is its place on the page. Its cells and edges are as they are on the turned page."""
    rotations = list(map(_rotation_of, lines))
    return [each for turn in (90, 270) if rotations.count(turn) >= MIN_LINES for each in _found_at(turn, page, lines)]
