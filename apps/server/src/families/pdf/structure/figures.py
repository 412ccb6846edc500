"""Finds a page's pictures, charts and diagrams, and saves them as files."""

from hashlib import sha256
from pathlib import Path
from typing import Any

import pymupdf
from build_paragraphs import box_paragraphs
from geometry import area_of, box_of, clusters, common_area, grown, has_middle_in, meet, without
from glyphs import Box
from model import Figure
from page_areas import render_area, without_text
from regions import Region
from spans import bounds
from text_lines import Line

# In points.
SMALLEST_SIDE, THICKEST_RULE, REACH = 12, 3, 4
LARGEST_LABEL = 13
MIN_SHAPES = 3
# Beyond this a page is a map, and its shapes are taken as one drawing.
MAX_SHAPES = 5000
# Fractions of a figure's area that text may cover.
MAX_LABEL_SHARE, MAX_TEXT_SHARE = 0.1, 0.25
# A fraction of the page's area.
BACKDROP = 0.8
LONGEST_LABEL = 45
LONGEST_AXIS_LABEL = 14


def _is_visible(shape: dict[str, Any]) -> bool:
    return any(min(colour) < 0.98 for colour in (shape.get("fill"), shape.get("color")) if colour)


def _is_drawn_freely(shape: dict[str, Any]) -> bool:
    """Frames, rules and shading have only level and upright sides, with rounded or mitred corners."""
    items = shape["items"]
    slants = [min(abs(item[1][0] - item[2][0]), abs(item[1][1] - item[2][1])) for item in items if item[0] == "l"]
    curves = sum(item[0] == "c" for item in items)
    is_round = curves > 8 or (curves > 0 and len(items) - curves < 3)
    return is_round or any(slant > THICKEST_RULE for slant in slants) or sum(slant > 0.05 for slant in slants) > 16


def _text_share(box: Box, lines: list[Line]) -> float:
    return sum(common_area(box, box_of(line)) for line in lines) / (area_of(box) or 1)


def find_drawings(shapes: list[dict[str, Any]], lines: list[Line], page: Box) -> list[Box]:
    """Clusters of shapes that contain little text, unlike frames and tables."""
    shapes = [shape for shape in shapes if area_of(shape["rect"]) < area_of(page) / 2 and _is_visible(shape)]
    if len(shapes) < MIN_SHAPES:
        return []
    boxes: list[Box] = [shape["rect"] for shape in shapes]
    found = []
    for box in clusters(boxes, REACH) if len(boxes) <= MAX_SHAPES else [bounds(boxes)]:
        if min(box[2] - box[0], box[3] - box[1]) <= 2 * SMALLEST_SIDE:
            continue
        inside = [shape for shape in shapes if has_middle_in(shape["rect"], box)]
        text = [line for line in lines if has_middle_in(box_of(line), box)]
        rects = (shape["rect"] for shape in inside if "f" in shape["type"] or len(shape["items"]) == 1)
        solid = [rect for rect in rects if min(rect[2] - rect[0], rect[3] - rect[1]) > THICKEST_RULE]
        bars = sum(not any(has_middle_in(box_of(line), rect) for line in text) for rect in solid[:200])
        free, share = sum(map(_is_drawn_freely, inside)), _text_share(box, text)
        has_prose = sum(len(line.text) > LONGEST_LABEL for line in text) > max(2, len(text) / 4)
        if len(inside) >= MIN_SHAPES and (
            (free and share < MAX_TEXT_SHARE and not has_prose) or (bars >= MIN_SHAPES and share < MAX_LABEL_SHARE)
        ):
            found.append(box)
    return found


def _with_labels(box: Box, lines: list[Line], regions: list[Region]) -> Box:
    """A chart's axis labels and legend lie outside its shapes."""
    box = bounds(
        [box, *(region.box for region in regions if region.label == "picture" and meet(region.box, grown(box, REACH)))]
    )
    labels = [
        line
        for line in lines
        if line.label not in ("caption", "section-header")
        and (len(line.text.strip()) <= LONGEST_AXIS_LABEL or line.direction != (1, 0))
    ]
    for _ in range(2):
        box = bounds([box, *(box_of(line) for line in labels if meet(box_of(line), grown(box, 0.9 * line.size)))])
    return box


def _is_ornament(box: Box, page: Box) -> bool:
    """A narrow strip down the side of the page."""
    is_at_side = box[2] < 0.13 * page[2] or box[0] > 0.87 * page[2]
    return is_at_side and box[3] - box[1] > max(page[3] / 2, 8 * (box[2] - box[0]))


def _are_labels(lines: list[Line], box: Box, is_drawing: bool) -> bool:
    """Otherwise the picture is the background of a title or of some paragraphs."""
    long = sum(len(line.text) > LONGEST_LABEL for line in lines)
    if is_drawing or all(line.is_hidden for line in lines):
        return long <= max(2, len(lines) / 4)
    return not long and all(line.size < LARGEST_LABEL for line in lines) and _text_share(box, lines) < MAX_LABEL_SHARE


def find_figures(
    pictures: list[Box], drawings: list[Box], lines: list[Line], regions: list[Region], page: Box
) -> tuple[list[Figure], list[Line]]:
    """Returns the figures, and the lines that are not part of one."""
    pictures = [box for box in pictures if area_of(box) < BACKDROP * area_of(page) or len(lines) <= 3]
    drawings = [_with_labels(box, lines, regions) for box in drawings]
    figures = []
    # Many writers cut one picture into strips.
    for box in clusters(pictures + drawings, 1):
        box = (max(box[0], page[0]), max(box[1], page[1]), min(box[2], page[2]), min(box[3], page[3]))
        if min(box[2] - box[0], box[3] - box[1]) <= SMALLEST_SIDE or _is_ornament(box, page):
            continue
        inside = [line for line in lines if has_middle_in(box_of(line), box)]
        is_drawing = any(meet(box, drawing) for drawing in drawings)
        if inside and not _are_labels(inside, box, is_drawing):
            # With much text on it, a picture is only the shading of a box.
            if _text_share(box, inside) < MAX_TEXT_SHARE:
                figures.append(Figure(box, None, is_behind_text=True))
            continue
        level = [line for line in inside if line.direction == (1, 0)]
        turned = [paragraph for line in inside if line.direction != (1, 0) for paragraph in box_paragraphs([line])]
        figures.append(Figure(box, None, paragraphs=box_paragraphs(level) + turned))
        lines = without(lines, inside)
    return figures, lines


def save_figures(page: pymupdf.Page, figures: list[Figure]) -> None:
    bare = without_text(page) if any(figure.is_behind_text for figure in figures) else page
    for figure in figures:
        picture = render_area(bare if figure.is_behind_text else page, pymupdf.Rect(figure.box))
        # Equal pictures, such as a logo on every page, share one file.
        figure.path = f"figure-{sha256(picture.data).hexdigest()[:16]}.{picture.extension}"
        Path(figure.path).write_bytes(picture.data)
