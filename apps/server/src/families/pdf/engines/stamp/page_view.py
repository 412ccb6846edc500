"""Converts between a page's own coordinates and the page as a viewer shows it."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from fontTools.misc.transform import Transform
from pdf_objects import entry, items_of
from pikepdf import Dictionary, Object

MAX_DEPTH = 40


class Rect(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def transformed(self, matrix: Transform) -> "Rect":
        corners = [(x, y) for x in (self.left, self.right) for y in (self.bottom, self.top)]
        xs, ys = zip(*matrix.transformPoints(corners), strict=True)
        return Rect(min(xs), min(ys), max(xs), max(ys))

    def overlap(self, other: "Rect") -> "Rect | None":
        common = Rect(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))
        return common if common.width > 0 and common.height > 0 else None


LETTER = Rect(0, 0, 612, 792)


def ancestry(node: Dictionary) -> Iterator[Dictionary]:
    """A page or field, then its parents."""
    for _ in range(MAX_DEPTH):
        yield node
        if not isinstance(node := entry(node, "/Parent"), Dictionary):
            return


def inherited(node: Dictionary, key: str) -> Any:
    return next((each[key] for each in ancestry(node) if key in each), None)


def number_of(value: object, default: float = 0) -> float:
    return float(value) if isinstance(value, int | float | Decimal) else default


def dictionary_of(value: object) -> Dictionary:
    return value if isinstance(value, Dictionary) else Dictionary()


def rect_of(value: Object | None) -> Rect | None:
    """None if it is absent or has no area."""
    sides = [number_of(each) for each in items_of(value)[:4]]
    rect = Rect(*sides).transformed(Transform()) if len(sides) == 4 else None
    return rect if rect and rect.width and rect.height else None


def quarter_turn(degrees: object) -> Transform:
    """Anticlockwise."""
    cos, sin = [(1, 0), (0, 1), (-1, 0), (0, -1)][round(number_of(degrees) / 90) % 4]
    return Transform(cos, sin, -sin, cos, 0, 0)


class PageView:
    """Its coordinates are points from the bottom left corner that a viewer shows."""

    def __init__(self, page: Dictionary) -> None:
        media = rect_of(inherited(page, "/MediaBox")) or LETTER
        shown = media.overlap(rect_of(inherited(page, "/CropBox")) or media) or media
        self.unit = number_of(entry(page, "/UserUnit")) or 1
        self.rotation = number_of(inherited(page, "/Rotate"))
        turn = quarter_turn(-self.rotation).scale(self.unit)
        bounds = shown.transformed(turn)
        self.width, self.height = bounds.width, bounds.height
        self.from_page = Transform().translate(-bounds.left, -bounds.bottom).transform(turn)
        self.to_page = self.from_page.inverse()

    def rect(self, box: dict[str, float]) -> Rect:
        left, top = box["left"] * self.width, (1 - box["top"]) * self.height
        return Rect(left, top - box["height"] * self.height, left + box["width"] * self.width, top)

    def box(self, on_page: Rect) -> dict[str, float] | None:
        """In fractions. None if the rectangle lies outside the view."""
        rect = on_page.transformed(self.from_page).overlap(Rect(0, 0, self.width, self.height))
        if not rect:
            return None
        sides = rect.left / self.width, 1 - rect.top / self.height, rect.width / self.width, rect.height / self.height
        return {key: round(side, 5) for key, side in zip(("left", "top", "width", "height"), sides, strict=True)}
