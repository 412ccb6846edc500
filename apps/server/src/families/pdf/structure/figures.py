"""Finds a page's pictures, charts and diagrams, and saves them as files."""

import re
from collections.abc import Sequence
from hashlib import sha256
from itertools import filterfalse
from pathlib import Path
from typing import Any

import pymupdf
from build_paragraphs import box_paragraphs
from formulas import find_formulas
from geometry import area_of, box_of, clusters, common_area, grown, has_middle_in, meet, without
from glyphs import Box
from margin_notes import is_turned
from model import Figure
from page_areas import render_area, without_text
from regions import Region
from spans import bounds
from text_lines import Line

# In points.
SMALLEST_SIDE, THICKEST_RULE, REACH = 12, 3, 4
LARGEST_LABEL = 13
MIN_SHAPES, MAX_BARS = 3, 200
WHITE = 0.98
# Beyond this a page is a map, and its shapes are taken as one drawing.
MAX_SHAPES = 5000
# Fractions of a figure's area that text may cover.
MAX_LABEL_SHARE, MAX_TEXT_SHARE = 0.1, 0.25
# The fraction of a drawing that its curves and slanting lines must span.
MIN_DRAWN_SHARE = 0.1
# A fraction of the page's area.
BACKDROP = 0.8
WORD = re.compile(r"[^\W\d]{2,}")
LONGEST_LABEL = 45
LONGEST_AXIS_LABEL = 14


def is_visible(shape: dict[str, Any]) -> bool:
    return any(min(colour) < WHITE for colour in (shape.get("fill"), shape.get("color")) if colour)


def _is_drawn_freely(shape: dict[str, Any]) -> bool:
    """Frames, rules and shading have only level and upright sides, with rounded or mitred corners."""
    items = shape["items"]
    slants = [min(abs(item[1][0] - item[2][0]), abs(item[1][1] - item[2][1])) for item in items if item[0] == "l"]
    curves = sum(item[0] == "c" for item in items)
    is_round = curves > 8 or (curves > 0 and len(items) - curves < 3)
    return is_round or any(slant > THICKEST_RULE for slant in slants) or sum(slant > 0.05 for slant in slants) > 16


def _text_share(box: Box, lines: list[Line]) -> float:
    return sum(common_area(box, box_of(line)) for line in lines) / (area_of(box) or 1)


def _has_prose(lines: list[Line]) -> bool:
    wordy = sum(len(line.text) > LONGEST_LABEL or len(WORD.findall(line.text)) > 3 for line in lines)
    return wordy > max(2, len(lines) / 3)


def _is_drawing(box: Box, shapes: list[dict[str, Any]], text: list[Line]) -> bool:
    share = _text_share(box, text)
    if len(shapes) < MIN_SHAPES or share > MAX_TEXT_SHARE or _has_prose(text):
        return False
    # An icon or some bullets do not make a shaded box a drawing.
    free = [shape["rect"] for shape in shapes if _is_drawn_freely(shape)]
    if free and area_of(bounds(free)) > MIN_DRAWN_SHARE * area_of(box):
        return True
    # The bars of a chart are filled and hold no text, unlike the fields of a form and the cells of a table.
    filled = (shape["rect"] for shape in shapes if min(shape.get("fill") or (1,)) < WHITE)
    solid = [rect for rect in filled if min(rect[2] - rect[0], rect[3] - rect[1]) > THICKEST_RULE]
    return share < MAX_LABEL_SHARE and sum(not _inside(text, rect) for rect in solid[:MAX_BARS]) >= MIN_SHAPES


def find_drawings(shapes: list[dict[str, Any]], lines: list[Line], page: Box) -> list[Box]:
    """Clusters of shapes that contain little text, unlike frames and tables."""
    shapes = [shape for shape in shapes if area_of(shape["rect"]) < area_of(page) / 2 and is_visible(shape)]
    if len(shapes) < MIN_SHAPES:
        return []
    boxes: list[Box] = [shape["rect"] for shape in shapes]
    return [
        box
        for box in (clusters(boxes, REACH) if len(boxes) <= MAX_SHAPES else [bounds(boxes)])
        if min(box[2] - box[0], box[3] - box[1]) > 2 * SMALLEST_SIDE
        and _is_drawing(box, [shape for shape in shapes if has_middle_in(shape["rect"], box)], _inside(lines, box))
    ]


def _is_axis_label(line: Line) -> bool:
    is_short = len(line.text.strip()) <= LONGEST_AXIS_LABEL and not line.text.rstrip().endswith(".")
    return line.label not in ("caption", "section-header") and (is_short or is_turned(line))


def _with_labels(drawing: Box, lines: list[Line], regions: list[Region]) -> Box:
    """A chart's axis labels and legend lie outside its shapes."""
    pictures = (each.box for each in regions if each.label == "picture" and meet(each.box, grown(drawing, REACH)))
    box, labels = bounds([drawing, *pictures]), list(filter(_is_axis_label, lines))
    # The second round reaches the title of an axis, behind its numbers.
    for _ in range(2):
        box = bounds([box, *(box_of(line) for line in labels if meet(box_of(line), grown(box, 0.9 * line.size)))])
    box = drawing if _has_prose(_inside(lines, box)) else box
    # The names of level bars are set flush right against the axis.
    left = [
        line
        for line in lines
        if drawing[1] < line.origin[1] < drawing[3] and 0 < drawing[0] - line.box.x1 < 2 * line.size
    ]
    is_ragged = len({round(line.box.x0) for line in left}) > max(2, len(left) / 2)
    return bounds([box, *map(box_of, left)]) if is_ragged else box


def _is_ornament(box: Box, page: Box) -> bool:
    """A narrow strip down the side of the page."""
    is_at_side = box[2] < 0.13 * page[2] or box[0] > 0.87 * page[2]
    return is_at_side and box[3] - box[1] > max(page[3] / 2, 8 * (box[2] - box[0]))


def _are_labels(lines: list[Line], box: Box) -> bool:
    """Otherwise the picture is the background of a title or of some paragraphs."""
    if all(line.is_hidden for line in lines):
        return not _has_prose(lines)
    is_small = all(line.size < LARGEST_LABEL and len(line.text) <= LONGEST_LABEL for line in lines)
    return is_small and _text_share(box, lines) < MAX_LABEL_SHARE


def _inside(lines: list[Line], box: Box) -> list[Line]:
    return [line for line in lines if has_middle_in(box_of(line), box)]


def _is_worth_showing(box: Box, page: Box) -> bool:
    return min(box[2] - box[0], box[3] - box[1]) > SMALLEST_SIDE and not _is_ornament(box, page)


def _figure(box: Box, labels: list[Line]) -> Figure:
    level = [line for line in labels if not is_turned(line)]
    turned = [paragraph for line in labels if is_turned(line) for paragraph in box_paragraphs([line])]
    # A label that reaches past the drawing would be cut off.
    return Figure(bounds([box, *map(box_of, labels)]), None, paragraphs=box_paragraphs(level) + turned)


def find_figures(
    pictures: list[Box], drawings: list[Box], lines: list[Line], regions: list[Region], page: Box, *, has_tables: bool
) -> tuple[list[Figure], list[Line]]:
    """Returns the figures, and the lines that are not part of one."""

    def is_backdrop(box: Box) -> bool:
        return area_of(box) > BACKDROP * area_of(page) and (len(lines) > 3 or has_tables)

    figures, boxes = [], [_with_labels(box, lines, regions) for box in drawings]
    boxes += find_formulas(lines)
    # Many writers cut one picture into strips.
    for box in clusters(filterfalse(is_backdrop, pictures), 1):
        inside = _inside(lines, box)
        if is_backdrop(box):
            continue
        if not inside or _are_labels(inside, box) or any(common_area(box, each) > area_of(box) / 2 for each in boxes):
            boxes.append(box)
        # With much text on it, a picture is only the shading of a box.
        elif _text_share(box, inside) < MAX_TEXT_SHARE and _is_worth_showing(box, page):
            figures.append(Figure(box, None, is_behind_text=True))
    for left, top, right, bottom in clusters(boxes, 1):
        box = (max(left, page[0]), max(top, page[1]), min(right, page[2]), min(bottom, page[3]))
        if _is_worth_showing(box, page):
            figures.append(_figure(box, labels := _inside(lines, box)))
            lines = without(lines, labels)
    return figures, lines


def _core(line: Line) -> Box:
    """A strip through a level line's letters that touches no other line."""
    return line.box.x0, line.origin[1] - 0.4 * line.size, line.box.x1, line.origin[1] - 0.3 * line.size


def save_figures(page: pymupdf.Page, figures: list[Figure], lifted: Sequence[Line] = ()) -> None:
    """`lifted` are the lines that the figures with labels must not show."""
    bare = without_text(page) if any(figure.is_behind_text for figure in figures) else page
    unlabelled = without_text(page, [*map(_core, lifted)]) if lifted else page
    for figure in figures:
        source = bare if figure.is_behind_text else unlabelled if figure.labels else page
        picture = render_area(source, pymupdf.Rect(figure.box))
        # Equal pictures, such as a logo on every page, share one file.
        figure.path = f"figure-{sha256(picture.data).hexdigest()[:16]}.{picture.extension}"
        Path(figure.path).write_bytes(picture.data)
