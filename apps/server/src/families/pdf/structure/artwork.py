"""Reads what lies behind a page's text and belongs to no table or figure: rules, boxes, ornaments and backgrounds."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import pymupdf
from figures import THICKEST_RULE, save_figures
from geometry import area_of, box_of, clusters, common_area, contains, grown, has_middle_in, meet
from glyphs import Box
from model import Figure, Path, Shape, Table
from spans import bounds
from text_lines import Line

WHITE = 0xFFFFFF
# A page with more shapes and steps of paths than this gets a picture of them.
MAX_STEPS = 400
MAX_BACKDROPS = 30
# In points. A shape up to this size within a line is its bullet or check box, which the text already has.
LARGEST_SIGN = 22


def _color(channels: tuple[float, ...] | None) -> int | None:
    if not channels:
        return None
    return int.from_bytes([round(255 * min(max(each, 0), 1)) for each in (channels * 3)[:3]], "big")


def _path(items: list[tuple[Any, ...]], is_closed: bool) -> Path:
    steps: list[tuple[str, tuple[tuple[float, float], ...]]] = []
    for kind, *points in items:
        if kind in ("re", "qu"):
            quad = pymupdf.Rect(points[0]).quad if kind == "re" else pymupdf.Quad(points[0])
            first, *rest = ((each.x, each.y) for each in (quad.ul, quad.ur, quad.lr, quad.ll))
            steps += [("moveTo", (first,)), *(("lnTo", (corner,)) for corner in rest), ("close", ())]
            continue
        if not steps or steps[-1][1][-1:] != (points[0],):
            steps.append(("moveTo", (points[0],)))
        steps.append(("lnTo" if kind == "l" else "cubicBezTo", tuple(points[1:])))
    return (*steps, ("close", ())) if is_closed else tuple(steps)


def _is_straight(item: tuple[Any, ...]) -> bool:
    return bool(item[0] == "re" or (item[0] == "l" and min(abs(item[1][at] - item[2][at]) for at in (0, 1)) < 0.1))


def _pieces(drawing: dict[str, Any]) -> Iterator[tuple[Box, Path]]:
    """One drawing often holds many separate rules. A frame that is filled as a ring must stay whole."""
    items, box = drawing["items"], drawing["rect"]
    if all(map(_is_straight, items)):
        boxes = [tuple(pymupdf.Rect(*item[1 : 2 if item[0] == "re" else 3]).normalize()) for item in items]
        corners = {(round(x), round(y)) for item in items if item[0] == "l" for x, y in item[1:]}
        if len(items) == 1 or (len(corners) <= 4 and len(items) in (3, 4, 5) and all(x[0] == "l" for x in items)):
            yield box, ()
            return
        is_ring = any(common_area(boxes[0], other) > area_of(box) / 2 for other in boxes[1:])
        if drawing["type"] == "s" or not (corners or is_ring):
            yield from ((each, ()) for each in boxes)
            return
    yield box, _path(items, bool(drawing.get("closePath")))


def _shapes(page: pymupdf.Page) -> Iterator[Shape]:
    clips: list[tuple[int, Box]] = [(-1, tuple(page.rect))]
    for drawing in page.get_cdrawings(extended=True):
        while clips[-1][0] >= drawing["level"]:
            clips.pop()
        left, top, right, bottom = clips[-1][1]
        if drawing["type"] == "clip":
            x0, y0, x1, y1 = drawing["scissor"]
            clips.append((drawing["level"], (max(x0, left), max(y0, top), min(x1, right), min(y1, bottom))))
        elif drawing.get("items"):
            fill, stroke = _color(drawing.get("fill")), _color(drawing.get("color"))
            width = 0 if stroke is None else max(drawing.get("width") or 0, 0.25)
            opacity = drawing.get("stroke_opacity" if fill is None else "fill_opacity", 1)
            for (x0, y0, x1, y1), path in _pieces(drawing) if opacity and (fill, stroke) != (None, None) else ():
                shown = max(x0, left), max(y0, top), min(x1, right), min(y1, bottom)
                if shown[0] <= shown[2] and shown[1] <= shown[3]:
                    is_cut_to_strip = min(shown[2] - shown[0], shown[3] - shown[1]) <= THICKEST_RULE
                    is_box = not path or (is_cut_to_strip and fill is not None)
                    yield Shape(
                        shown if is_box else (x0, y0, x1, y1), fill, stroke, width, opacity, () if is_box else path
                    )


def _painted(page: pymupdf.Page) -> list[Box]:
    """Where pictures and gradients are. A gradient has no bounds until it is clipped, which is slower to find."""
    log = page.get_bboxlog()
    boxes = [box for kind, box in log if kind in ("fill-image", "fill-imgmask")]
    if any(kind == "fill-shade" for kind, _ in log):
        boxes = [each["bbox"] for each in page.get_image_info()]
    return [tuple(pymupdf.Rect(box) & page.rect) for box in boxes]


def _set_rules(table: Table, shapes: list[Shape]) -> None:
    looks: Counter[tuple[int, float]] = Counter()
    for shape in shapes:
        thickness, length = sorted((shape.box[2] - shape.box[0], shape.box[3] - shape.box[1]))
        if shape.stroke is not None:
            looks[shape.stroke, round(shape.stroke_width, 2)] += round(length)
        elif shape.fill is not None and 0 < thickness < THICKEST_RULE:
            looks[shape.fill, round(thickness, 2)] += round(length)
    if looks:
        table.rule_color, width = looks.most_common(1)[0][0]
        table.rule_width = min(max(width, 0.25), THICKEST_RULE)


def _is_in_text(shape: Shape, lines: list[Line]) -> bool:
    width, height = shape.box[2] - shape.box[0], shape.box[3] - shape.box[1]
    if height <= THICKEST_RULE and width > 2 * height:
        struck = (line for line in lines if shape.box[3] < line.origin[1] and any(run.is_struck for run in line.runs))
        return any(has_middle_in(shape.box, box_of(line)) for line in struck)
    near = (line for line in lines if has_middle_in(shape.box, box_of(line)))
    return max(width, height) <= LARGEST_SIGN and any(set(line.text) & set("•◦▪☐☒") for line in near)


def read_artwork(
    page: pymupdf.Page, lines: list[Line], tables: list[Table], figures: list[Figure]
) -> tuple[list[Shape], list[Figure]]:
    """Returns the shapes, and pictures of what shapes cannot show. Also gives each table the look of its rules."""
    shapes = list(_shapes(page))
    for table in tables:
        _set_rules(table, [shape for shape in shapes if contains(table.box, shape.box)])

    def is_taken(box: Box, is_plain: bool) -> bool:
        """A table has its own rules and fills, but not the icons and pictures in its cells."""
        is_rule = min(box[2] - box[0], box[3] - box[1]) <= THICKEST_RULE
        owners = [each.box for each in figures] + [each.box for each in tables if is_plain or is_rule]
        return any(contains(owner, box) for owner in owners)

    shapes = [shape for shape in shapes if not is_taken(shape.box, not shape.path)]
    pictured = [box for box in _painted(page) if area_of(box) and not is_taken(box, False)]
    if sum(1 + len(shape.path) for shape in shapes) > MAX_STEPS:
        pictured += [grown(shape.box, 1) for shape in shapes if shape.path or len(shapes) > MAX_STEPS]
    areas = clusters(pictured, 1) if len(pictured) <= MAX_BACKDROPS else [bounds(pictured)]
    shown = (pymupdf.Rect(grown(area, 0.5)) & page.rect for area in areas)
    backdrops = [Figure(tuple(area), None, is_behind_text=True) for area in shown if not area.is_empty]
    save_figures(page, backdrops)
    shapes = [shape for shape in shapes if not any(contains(each.box, shape.box) for each in backdrops)]
    kept: list[Shape] = []
    for shape in shapes:
        is_white = {shape.fill, shape.stroke} <= {None, WHITE}
        if (not is_white or any(meet(shape.box, other.box) for other in kept)) and not _is_in_text(shape, lines):
            kept += [] if shape in kept else [shape]
    return kept, backdrops
