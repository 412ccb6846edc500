"""Arithmetic on boxes. These are plain tuples, because PyMuPDF's rectangles are too slow for every line."""

from collections.abc import Iterable

from glyphs import Box
from spans import bounds
from text_lines import Line


def box_of(line: Line) -> Box:
    box = line.box
    return box.x0, box.y0, box.x1, box.y1


def box_around(lines: Iterable[Line]) -> Box:
    return bounds([box_of(line) for line in lines])


def without(lines: list[Line], others: Iterable[Line]) -> list[Line]:
    """Two lines may be equal, so they are told apart by identity."""
    taken = set(map(id, others))
    return [line for line in lines if id(line) not in taken]


def area_of(box: Box) -> float:
    return max(0, box[2] - box[0]) * max(0, box[3] - box[1])


def common_area(box: Box, other: Box) -> float:
    return area_of((max(box[0], other[0]), max(box[1], other[1]), min(box[2], other[2]), min(box[3], other[3])))


def grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def meet(box: Box, other: Box) -> bool:
    return box[0] <= other[2] and other[0] <= box[2] and box[1] <= other[3] and other[1] <= box[3]


def contains(outer: Box, inner: Box, slack: float = 2.5) -> bool:
    return all(outer[at] - slack <= inner[at] and inner[at + 2] <= outer[at + 2] + slack for at in (0, 1))


def has_middle_in(box: Box, outer: Box) -> bool:
    return outer[0] <= (box[0] + box[2]) / 2 <= outer[2] and outer[1] <= (box[1] + box[3]) / 2 <= outer[3]


def clusters(boxes: Iterable[Box], reach: float) -> list[Box]:
    """Merges the boxes that lie within `reach` of each other."""
    merged: list[Box] = []
    for box in boxes:
        while near := [other for around in [grown(box, reach)] for other in merged if meet(around, other)]:
            merged = [other for other in merged if other not in near]
            box = bounds([box, *near])
        merged.append(box)
    return merged
