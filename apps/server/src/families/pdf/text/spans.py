"""A page's text in the shape of PyMuPDF's "rawdict"."""

from typing import TypedDict

from glyphs import Box
from optional_keys import NotRequired

Point = tuple[float, float]
# The font of Tesseract's invisible text.
OCR_FONT = "GlyphLessFont"


class Character(TypedDict):
    c: str
    bbox: Box
    origin: Point


class Span(TypedDict):
    text: str
    font: str
    size: float
    flags: int
    color: int
    alpha: int
    ascender: float
    descender: float
    bbox: Box
    origin: Point
    # Only where they were asked for or needed.
    chars: NotRequired[list[Character]]
    # 1 for a superscript, -1 for a subscript. `full_size` is then the size of the text that it belongs to.
    script: NotRequired[int]
    full_size: NotRequired[float]


class TextLine(TypedDict):
    spans: list[Span]
    bbox: Box
    dir: Point
    wmode: int


class TextBlock(TypedDict):
    number: int
    type: int
    bbox: Box
    lines: list[TextLine]


def bounds(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def part_of(span: Span, characters: list[Character]) -> Span:
    part = span.copy()
    part["chars"], part["text"] = characters, "".join(each["c"] for each in characters)
    part["bbox"], part["origin"] = bounds([each["bbox"] for each in characters]), characters[0]["origin"]
    return part
