"""The lines and the shading that a page draws."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pymupdf
from covers import without_blackouts
from glyphs import Box
from grouping import group_while
from spans import Point, bounds, middle

WHITE = 0xFFFFFF
# Lengths are in points.
THICKEST_RULE, SHORTEST_RULE, WIDEST_BREAK, REACH = 3.2, 4, 2.2, 2.5
# Beyond this a page is a map or a chart.
MAX_SHAPES, MAX_FILLS = 40_000, 4_000


class Rule(NamedTuple):
    # For a horizontal rule: its y, its left end and its right end. For a vertical one: its x, top and bottom.
    at: float
    start: float
    end: float
    # Otherwise it is only the edge of a shaded area.
    is_drawn: bool = True

    def share_of(self, start: float, end: float) -> float:
        return max(min(self.end, end) - max(self.start, start), 0) / max(end - start, 0.01)


def between(rules: list[Rule], low: float, high: float) -> list[Rule]:
    """`rules` is sorted."""
    return rules[bisect_left(rules, (low,)) : bisect_right(rules, (high,))]


def covered(rules: list[Rule], start: float, end: float) -> float:
    """The share of a stretch that the rules cover together."""
    reach, total = start, 0.0
    for rule in sorted((rule for rule in rules if rule.start < end and rule.end > start), key=lambda rule: rule.start):
        total += max(min(rule.end, end) - max(rule.start, reach), 0)
        reach = max(reach, rule.end)
    return total / max(end - start, 0.01)


def joined(rules: list[Rule]) -> list[Rule]:
    """A line is often drawn cell by cell, or dash by dash."""
    whole: list[Rule] = []
    for is_drawn in (True, False):
        alike = sorted(rule for rule in rules if rule.is_drawn == is_drawn)
        for level in group_while(alike, lambda group, rule: rule.at - group[0].at < 1):
            parts: list[Rule] = []
            for rule in sorted(level, key=lambda rule: rule.start):
                if parts and rule.start - parts[-1].end < WIDEST_BREAK:
                    parts[-1] = parts[-1]._replace(end=max(parts[-1].end, rule.end))
                else:
                    parts.append(rule)
            whole += parts
    return sorted(rule for rule in whole if rule.end - rule.start >= SHORTEST_RULE)


class Shading:
    def __init__(self, fills: list[tuple[Box, int]]) -> None:
        # NumPy is slow to load, and only pages with tables need it.
        import numpy as np

        self._colors = [color for _, color in fills]
        self._sides = np.array([box for box, _ in fills]).reshape(-1, 4).T.copy()

    def at(self, x: float, y: float) -> int:
        if not self._colors:
            return WHITE
        left, top, right, bottom = self._sides
        hits = ((left <= x) & (x <= right) & (top <= y) & (y <= bottom)).nonzero()[0]
        return self._colors[hits[-1]] if len(hits) else WHITE


@dataclass
class Drawing:
    across: list[Rule] = field(default_factory=list)
    down: list[Rule] = field(default_factory=list)
    shading: Shading = field(default_factory=lambda: Shading([]))
    # The middles of curves and slanting lines, which charts have and tables do not.
    curves: list[Point] = field(default_factory=list)

    def within(self, box: Box) -> "Drawing":
        left, top, right, bottom = box
        across = [rule for rule in between(self.across, top, bottom) if rule.start < right and rule.end > left]
        down = [rule for rule in between(self.down, left, right) if rule.start < bottom and rule.end > top]
        curves = [(x, y) for x, y in self.curves if left < x < right and top < y < bottom]
        return Drawing(across, down, self.shading, curves)


def _color(channels: tuple[float, ...] | None) -> int:
    red, green, blue = (round(255 * min(max(each, 0), 1)) for each in ((channels or (0,)) * 3)[:3])
    return red << 16 | green << 8 | blue


def _box_of(points: Any) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _is_thin(box: Box) -> bool:
    return min(box[2] - box[0], box[3] - box[1]) <= THICKEST_RULE


def _corners(item: Any) -> Any:
    return (item[1][:2], item[1][2:]) if item[0] == "re" else item[1] if item[0] == "qu" else item[1:]


def _filled_boxes(items: list[Any]) -> Iterator[Box]:
    yield from (_box_of(_corners(item)) for item in items if item[0] in ("re", "qu"))
    strokes = [item for item in items if item[0] in ("l", "c")]
    for outline in group_while(strokes, lambda group, item: group[-1][-1] == item[1]):
        box = _box_of([point for item in outline for point in item[1:]])
        straight = [item for item in outline if item[0] == "l" and _is_thin(_box_of(item[1:]))]
        if _is_thin(box) or (len(straight) >= 3 and len(outline) <= 9):
            yield box


def _stroked_boxes(items: list[Any]) -> Iterator[Box]:
    for item in items:
        left, top, right, bottom = box = _box_of(_corners(item))
        if item[0] != "c" and _is_thin(box):
            yield box
        elif item[0] in ("re", "qu"):
            yield from ((left, y, right, y) for y in (top, bottom))
            yield from ((x, top, x, bottom) for x in (left, right))


def read_drawing(page: pymupdf.Page) -> Drawing:
    paths = page.get_cdrawings()
    if sum(len(path["items"]) for path in paths) > MAX_SHAPES:
        return Drawing()
    marks: list[tuple[Box, int]] = []
    curves = []
    for path in without_blackouts(page, paths):
        if "f" in path["type"] and path.get("fill_opacity", 1):
            opacity = path.get("fill_opacity", 1)
            color = _color(tuple(1 - opacity * (1 - each) for each in path.get("fill") or (0,)))
            marks += [(box, color) for box in _filled_boxes(path["items"])]
        if "s" in path["type"] and path.get("stroke_opacity", 1):
            marks += [(box, _color(path.get("color"))) for box in _stroked_boxes(path["items"])]
        strokes = (_box_of(item[1:]) for item in path["items"] if item[0] in ("l", "c"))
        curves += [middle(box) for box in strokes if not _is_thin(box)]
    fills = [mark for mark in marks if not _is_thin(mark[0])][:MAX_FILLS]
    shading = Shading(fills)
    across, down = [], []
    for box, color in marks:
        (left, top, right, bottom), (x, y) = box, middle(box)
        if _is_thin(box):
            is_wide = right - left >= bottom - top
            beside = ((x, top - 1), (x, bottom + 1)) if is_wide else ((left - 1, y), (right + 1, y))
            # Word pads shaded cells with strips of their own colour.
            if any(shading.at(*point) != color for point in beside):
                across += [Rule(y, left, right)] if is_wide else []
                down += [Rule(x, top, bottom)] if bottom - top >= right - left else []
    padded = Shading([mark for mark in marks if min(mark[0][2] - mark[0][0], mark[0][3] - mark[0][1]) > 0][:MAX_FILLS])
    for box, _ in fills:
        (left, top, right, bottom), (x, y) = box, middle(box)
        across += [
            Rule(at, left, right, False) for at in (top, bottom) if padded.at(x, at - 0.4) != padded.at(x, at + 0.4)
        ]
        down += [
            Rule(at, top, bottom, False) for at in (left, right) if padded.at(at - 0.4, y) != padded.at(at + 0.4, y)
        ]
    return Drawing(joined(across), joined(down), shading, curves)


def find_grids(drawing: Drawing) -> list[Box]:
    """The bounds of each set of connected rules that has a rule inside it in both directions."""
    groups: dict[Rule, tuple[list[Rule], list[Rule]]] = {rule: ([rule], []) for rule in drawing.across}
    for rule in drawing.down:
        near = between(drawing.across, rule.start - REACH, rule.end + REACH)
        met = {id(groups[each]): groups[each] for each in near if each.start - REACH <= rule.at <= each.end + REACH}
        if met:
            largest, *others = sorted(met.values(), key=lambda group: -len(group[0]))
            largest[1].append(rule)
            for across, down in others:
                largest[0].extend(across)
                largest[1].extend(down)
                groups.update(dict.fromkeys(across, largest))
    grids = []
    for across, down in {id(group): group for group in groups.values()}.values():
        boxes = [(start, y, end, y) for y, start, end, _ in across] + [(x, start, x, end) for x, start, end, _ in down]
        left, top, right, bottom = box = bounds(boxes)
        if any(top + 6 < rule.at < bottom - 6 for rule in across) and any(left + 8 < x < right - 8 for x, *_ in down):
            grids.append(box)
    return grids
