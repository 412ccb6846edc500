"""Puts the shapes of a slide in the order in which a person reads them, by a recursive XY cut."""

from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")

# Text boxes are drawn loosely, and often overlap a little. This share of each side is ignored.
SLACK = 0.04
# Gaps that are almost as wide as the widest count as equal to it. Among equal gaps, rows come before columns.
NEARLY = 0.6
# More shapes than this with no gap between them are a drawing, in which order means little.
MAX_OVERLAPPING = 40
# Cards and the sides of a comparison are about equally wide. Columns that differ more hold labels and their texts.
MAX_WIDTH_RATIO = 1.6
ACROSS, DOWN = 0, 1


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)


def gaps_between(boxes: list[Box], axis: int) -> dict[float, float]:
    """The width of each gap that no box crosses, by the position at which it ends."""
    gaps = {}
    spans = sorted((box[axis], box[axis + 2]) for box in boxes)
    reach = spans[0][1] - (spans[0][1] - spans[0][0]) * SLACK
    edge = spans[0][1]
    for (before, _), (start, end) in zip(spans, spans[1:], strict=False):
        slack = (end - start) * SLACK
        if start > before and start + slack >= reach:
            gaps[start] = max(start - edge, 1)
        reach, edge = max(reach, end - slack), max(edge, end)
    return gaps


def widest(gaps: dict[float, float]) -> set[float]:
    least = max(gaps.values(), default=0) * NEARLY
    return {start for start, width in gaps.items() if width >= least}


def grouped(items: list[Item], cuts: set[float], start_of: Callable[[Item], float]) -> list[list[Item]]:
    ordered = sorted(cuts)
    groups: list[list[Item]] = [[] for _ in range(len(cuts) + 1)]
    for item in items:
        groups[bisect_right(ordered, start_of(item))].append(item)
    return groups


def width_of(boxes: list[Box]) -> float:
    return max(box.right for box in boxes) - min(box.left for box in boxes)


def cuts_beside_wide_boxes(boxes: list[Box], rows: list[float]) -> set[float]:
    """Once a heading or a footnote of full width is cut off, the rest may have columns."""
    least = width_of(boxes) * NEARLY
    after = {bisect_right(rows, box.top) for box in boxes if box.right - box.left > least}
    return {start for index in after for start in rows[max(index - 1, 0) : index + 1]}


def choose_cuts(boxes: list[Box]) -> tuple[int, set[float]]:
    """The axis and the positions. Only the widest gaps are cut, so that a card keeps its heading and its text."""
    columns, rows = gaps_between(boxes, ACROSS), gaps_between(boxes, DOWN)
    if not columns:
        return DOWN, cuts_beside_wide_boxes(boxes, sorted(rows)) or widest(rows)
    widths = list(map(width_of, grouped(boxes, widest(columns), lambda box: box.left)))
    is_labelled = max(widths) > min(widths) * MAX_WIDTH_RATIO
    if rows and (is_labelled or max(rows.values()) >= max(columns.values()) * NEARLY):
        return DOWN, widest(rows)
    return ACROSS, widest(columns)


def in_reading_order(items: list[Item], box_of: Callable[[Item], Box], is_right_to_left: bool) -> list[Item]:
    if len(items) < 2:
        return items
    axis, cuts = choose_cuts(list(map(box_of, items)))
    if cuts:
        groups = grouped(items, cuts, lambda item: box_of(item)[axis])
    elif len(items) > MAX_OVERLAPPING:
        return sorted(items, key=lambda item: (box_of(item).top, box_of(item).left))
    else:
        # The largest is likely a background or a frame, which hides the gaps between the others.
        largest = max(items, key=lambda item: box_of(item).area)
        groups = [[largest], [item for item in items if item is not largest]]
    if axis == ACROSS and is_right_to_left:
        groups.reverse()
    return [item for group in groups for item in in_reading_order(group, box_of, is_right_to_left)]
