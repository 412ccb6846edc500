"""Finds the white strips that run down between a page's text."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from model import Figure, Table
from text_lines import Line

Content = Line | Table | Figure
Interval = tuple[float, float]

# In ems of the page's body text.
NARROWEST_GUTTER = 0.65


@dataclass(slots=True, eq=False)
class Item:
    """On a right-to-left page the positions are mirrored, so that reading always starts on the left."""

    left: float
    top: float
    right: float
    bottom: float
    content: Content
    # Its place in the order in which the page draws its text.
    order: int


# Items that overlap in height, from the top.
Band = list[Item]


class Gutter(NamedTuple):
    left: float
    right: float
    # The bands that it runs through, as a slice.
    start: int
    end: int


def item_of(content: Content, order: int, is_right_to_left: bool) -> Item:
    if isinstance(content, Line):
        # The boxes of closely set lines overlap, so only the height of the letters counts.
        left, right, baseline = content.box.x0, content.box.x1, content.origin[1]
        top, bottom = baseline - 0.7 * content.size, baseline + 0.1 * content.size
    else:
        left, top, right, bottom = content.box
    return (
        Item(-right, top, -left, bottom, content, order)
        if is_right_to_left
        else Item(left, top, right, bottom, content, order)
    )


def bands_of(items: list[Item]) -> list[Band]:
    bands: list[Band] = []
    bottom = float("-inf")
    for item in sorted(items, key=lambda each: each.top):
        if item.top >= bottom:
            bands.append([])
        bands[-1].append(item)
        bottom = max(bottom, item.bottom)
    return bands


def free_intervals(items: list[Item], left: float, right: float, narrowest: float) -> Iterator[Interval]:
    for item in sorted(items, key=lambda each: each.left):
        if item.left - left >= narrowest:
            yield left, item.left
        left = max(left, item.right)
    if right - left >= narrowest:
        yield left, right


def find_gutters(bands: list[Band], em: float) -> list[Gutter]:
    """Every white strip that cannot be made taller, the tallest first."""
    left, right = min(item.left for band in bands for item in band), max(item.right for band in bands for item in band)
    narrowest, found = NARROWEST_GUTTER * em, []
    starts: dict[Interval, int] = {}
    for at, band in enumerate([*bands, []]):
        free = list(free_intervals(band, left, right, narrowest)) if band else []
        going_on = dict.fromkeys(free, at)
        for (x0, x1), start in starts.items():
            parts = [(max(x0, a), min(x1, b)) for a, b in free if min(x1, b) - max(x0, a) >= narrowest]
            for part in parts:
                going_on[part] = min(start, going_on.get(part, at))
            if left < x0 and x1 < right and (x0, x1) not in parts:
                found.append(Gutter(x0, x1, start, at))
        starts = going_on
    return sorted(found, key=lambda each: (bands[each.start][0].top - bands[each.end - 1][-1].bottom, each.left))


def lines_of(items: list[Item]) -> list[Line]:
    return [item.content for item in items if isinstance(item.content, Line)]


def sides_of(items: list[Item], gutter: Gutter) -> tuple[list[Item], list[Item]]:
    return [item for item in items if item.left < gutter.left], [item for item in items if item.left >= gutter.left]


def items_of(bands: list[Band]) -> list[Item]:
    return [item for band in bands for item in band]
