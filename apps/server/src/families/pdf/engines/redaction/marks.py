"""Glyphs and the shapes that they cover. All positions are in a page's own coordinates, with y upwards."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]
# Four corners, counterclockwise or clockwise.
Quad = tuple[Point, Point, Point, Point]
Box = tuple[float, float, float, float]

# In ems from the baseline. A font's own ascent and descent would reach into the neighbouring lines.
BOTTOM, TOP = -0.22, 0.84
UNKNOWN_LETTER = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]|^$")
# Single unknown glyphs are bullets and symbols. This many in a row are a word.
UNKNOWN_WORD = "\0\0\0"
# A font's own codes, read as letters, give few vowels or many of these.
RARE_SIGN = re.compile(r"[\0!\"#&'*+;<=>?@\[\\\]^`{|}~]")
MIN_SAMPLE, MIN_VOWEL_SHARE, MAX_SIGN_SHARE = 20, 0.2, 0.2


class Mark(NamedTuple):
    """A glyph, or a word that OCR has read."""

    text: str
    x: float
    y: float
    # The unit vector along the baseline.
    dx: float
    dy: float
    width: float
    # Negative if the glyph is mirrored.
    height: float
    is_visible: bool = True
    # Its place in the page's drawing order, by which it is removed. -1 if it is not a glyph of the content.
    order: int = -1

    @property
    def size(self) -> float:
        return abs(self.height)

    def point(self, along: float, up: float) -> Point:
        """`along` is a share of the width, and `up` is in ems."""
        along, up = along * self.width, up * self.height
        return self.x + along * self.dx - up * self.dy, self.y + along * self.dy + up * self.dx

    @property
    def centre(self) -> Point:
        return self.point(0.5, 0.3)


def mark_of(text: str, matrix: Sequence[float], advance: float, is_visible: bool = True, order: int = -1) -> Mark:
    """`matrix` maps the glyph's em square to the page, and `advance` is in ems."""
    a, b, c, d, x, y = matrix
    scale = math.hypot(a, b)
    dx, dy = (a / scale, b / scale) if scale else (1.0, 0.0)
    return Mark(text, x, y, dx, dy, advance * scale, d * dx - c * dy, is_visible, order)


def quad_around(marks: Sequence[Mark]) -> Quad:
    dx, dy = marks[0].dx, marks[0].dy
    corners = [mark.point(along, up) for mark in marks for along in (0, 1) for up in (BOTTOM, TOP)]
    left, low, right, high = box_around([(x * dx + y * dy, y * dx - x * dy) for x, y in corners])

    def turned_back(along: float, up: float) -> Point:
        return along * dx - up * dy, along * dy + up * dx

    return turned_back(left, low), turned_back(right, low), turned_back(right, high), turned_back(left, high)


def box_around(points: Sequence[Point]) -> Box:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    return min(xs), min(ys), max(xs), max(ys)


def corners_of(box: Box) -> Quad:
    left, low, right, high = box
    return (left, low), (right, low), (right, high), (left, high)


def contains(quad: Quad, point: Point) -> bool:
    x, y = point
    sides = [
        (bx - ax) * (y - ay) - (by - ay) * (x - ax)
        for (ax, ay), (bx, by) in zip(quad, (*quad[1:], quad[0]), strict=True)
    ]
    return min(sides) > 0 or max(sides) < 0


def area_of(box: Box) -> float:
    return max(0, box[2] - box[0]) * max(0, box[3] - box[1])


def covered_share(box: Box, cover: Box) -> float:
    """A line or a point counts as a very thin box."""
    box = (box[0] - 0.01, box[1] - 0.01, box[2] + 0.01, box[3] + 0.01)
    common = (max(box[0], cover[0]), max(box[1], cover[1]), min(box[2], cover[2]), min(box[3], cover[3]))
    return area_of(common) / (area_of(box) or math.inf)


def is_same_place(first: Box, second: Box) -> bool:
    """Two readers draw different boxes around a word, and OCR's box holds the whole word of which a term is a part."""
    less, more = sorted([covered_share(first, second), covered_share(second, first)])
    return (more > 0.5 and less > 0.12) or math.dist(first, second) < 0.5


def is_under(mark: Mark, area: Box) -> bool:
    """Whether the area hides so much of a glyph that it may not be readable."""
    left, low, right, high = area
    if abs(mark.x - (left + right) / 2) > right - left + 2 * (mark.size + abs(mark.width)):
        return False
    points = (mark.point(along, up) for along in (0.3, 0.5, 0.7) for up in (0.15, 0.3, 0.5))
    return any(left <= x <= right and low <= y <= high for x, y in points)


def is_unknown(glyph: Mark) -> bool:
    return bool(UNKNOWN_LETTER.search(glyph.text))


def is_garbled(glyphs: list[Mark]) -> bool:
    """Whether a font does not say which letters it draws, or says nonsense, so that only OCR can read them."""
    text = "".join("\0" if is_unknown(glyph) else glyph.text for glyph in glyphs)
    if UNKNOWN_WORD in text:
        return True
    letters = re.findall("[a-z]", text.lower())
    lacks_vowels = len(letters) >= MIN_SAMPLE and sum(letter in "aeiouy" for letter in letters) < MIN_VOWEL_SHARE * len(
        letters
    )
    return lacks_vowels or (len(text) >= MIN_SAMPLE and len(RARE_SIGN.findall(text)) > MAX_SIGN_SHARE * len(text))
