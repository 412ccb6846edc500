"""Puts the shapes of a slide in the order in which a person reads them, by a recursive XY cut."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")

# Text boxes are drawn loosely, and often overlap a little. This share of each side is ignored.
SLACK = 0.04
# Gaps that are almost as wide as the widest count as equal to it. Among equal gaps, rows come before columns.
NEARLY = 0.6
# More shapes than this with no gap between them are a drawing, in which order means little.
MAX_OVERLAPPING = 40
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


def in_reading_order(items: list[Item], box_of: Callable[[Item], Box], is_right_to_left: bool) -> list[Item]:
    if len(items) < 2:
        return items
    boxes = list(map(box_of, items))
    columns, rows = gaps_between(boxes, ACROSS), gaps_between(boxes, DOWN)
    if not (columns or rows):
        if len(items) > MAX_OVERLAPPING:
            return sorted(items, key=lambda item: (box_of(item).top, box_of(item).left))
        # The largest is likely a background or a frame, which hides the gaps between the others.
        largest = max(items, key=lambda item: box_of(item).area)
        return [largest, *in_reading_order([one for one in items if one is not largest], box_of, is_right_to_left)]
    widest = max([*columns.values(), *rows.values()])
    axis, gaps = (DOWN, rows) if max(rows.values(), default=0) >= widest * NEARLY else (ACROSS, columns)
    if axis == DOWN and columns:
        # Only the widest gaps are cut, so that each card of a grid keeps its heading and its text together.
        gaps = {start: width for start, width in rows.items() if width >= widest * NEARLY}
    elif axis == DOWN:
        # Once a heading or a footnote of full width is cut off, the rest may have columns.
        gaps = cuts_beside_wide_boxes(boxes, rows) or rows
    groups: list[list[Item]] = []
    cuts = set(gaps)
    for item in sorted(items, key=lambda one: box_of(one)[axis]):
        if not groups or box_of(item)[axis] in cuts:
            cuts.discard(box_of(item)[axis])
            groups.append([])
        groups[-1].append(item)
    if axis == ACROSS and is_right_to_left:
        groups.reverse()
    return [item for group in groups for item in in_reading_order(group, box_of, is_right_to_left)]


def cuts_beside_wide_boxes(boxes: list[Box], rows: dict[float, float]) -> dict[float, float]:
    """The gaps above and below each box that is wider than half of the whole."""
    half = (max(box.right for box in boxes) - min(box.left for box in boxes)) / 2
    starts = sorted(rows)
    cuts = set()
    for box in boxes:
        if box.right - box.left > half * 1.2:
            cuts.update([start for start in starts if start <= box.top][-1:])
            cuts.update([start for start in starts if start > box.top][:1])
    return {start: rows[start] for start in cuts}
