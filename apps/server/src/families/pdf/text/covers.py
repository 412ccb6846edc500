"""Finds the shapes and pictures that may hide some of a page's text."""

import re
from typing import Any, NamedTuple

import pymupdf
from glyphs import Box
from PIL import Image
from spans import Span, TextLine, middle

# The operators that paint a shape. A form may do so too.
PAINTS_SHAPE = re.compile(rb"\s(?:[fFBbSs]\*?|Do)(?![^\s/\[(<])")
WHITE = 0xFFFFFF
# Of 255.
DARK = 70
# In points. A rule is thinner, and hides no letter.
THINNEST_COVER = 3
# A fraction of the page. A larger picture may be a scan of the text under it.
LARGEST_PICTURE = 0.4
# A reader can move or open these, so the words under them are not meant to be hidden.
ICONS = (pymupdf.PDF_ANNOT_TEXT, pymupdf.PDF_ANNOT_FILE_ATTACHMENT, pymupdf.PDF_ANNOT_SOUND)
MAP_SIDE = 1200


class Cover(NamedTuple):
    box: Box
    # How many of the page's text operations come before it.
    after: int
    is_picture: bool
    is_dark: bool


class PageMap:
    """A number for each place on a page. Looking a box up takes no longer when many were marked."""

    def __init__(self, page: pymupdf.Page, highest: int = 1) -> None:
        self._scale = MAP_SIDE / max(page.rect.width, page.rect.height)
        self._numbers = Image.new("L" if highest < 256 else "I", (MAP_SIDE, MAP_SIDE))

    def _pixels(self, box: Box) -> tuple[int, int, int, int]:
        left, top, right, bottom = (round(min(max(side * self._scale, 0), MAP_SIDE - 1)) for side in box)
        return left, top, max(right, left + 1), max(bottom, top + 1)

    def mark(self, box: Box, number: int) -> None:
        self._numbers.paste(number, self._pixels(box))

    def has_marks_in(self, box: Box) -> bool:
        return self._numbers.crop(self._pixels(box)).getbbox() is not None

    def at(self, x: float, y: float) -> int:
        number = self._numbers.getpixel(self._pixels((x, y, x, y))[:2])
        return number if isinstance(number, int) else 0


def blends_with_dark(color: int, alpha: int) -> bool:
    return alpha == 0 or max(color.to_bytes(3, "big")) < DARK


def _inner(box: Box) -> Box:
    """Without the edge, where a cell's shading meets the text of the next cell."""
    inset = THINNEST_COVER / 2
    return box[0] + inset, box[1] + inset, box[2] - inset, box[3] - inset


def _solid_shapes(paths: list[dict[str, Any]]) -> dict[int, tuple[Box, bool]]:
    """Filled shapes and the strokes of a marker pen, by their place in the drawing order, and whether each is dark."""
    shapes = {}
    for shape in paths:
        reach = (shape.get("width") or 0) / 2
        is_marker = 2 * reach > THINNEST_COVER
        if color := shape.get("fill") or (is_marker and shape.get("color")):
            left, top, right, bottom = shape["rect"]
            shapes[shape["seqno"]] = (left - reach, top - reach, right + reach, bottom + reach), 255 * max(color) < DARK
    return shapes


def _paper_around_white_words(page: pymupdf.Page, lines: list[TextLine]) -> list[Cover]:
    """Paper hides white words in a line of another colour. Most white text lies on a shape or a picture, and shows."""
    mixed = (line for line in lines if any(span["color"] != WHITE for span in line["spans"]))
    spans = (span for line in mixed for span in line["spans"])
    white = [span["bbox"] for span in spans if span["color"] == WHITE and span["alpha"] and span["text"].strip()]
    if not white:
        return []
    blank = {path["seqno"] for path in page.get_cdrawings() if min(path.get("fill") or (0,)) == 1}
    log, painted = page.get_bboxlog(), PageMap(page)
    for order, (kind, box) in enumerate(log):
        if kind.startswith("fill") and not kind.endswith("text"):
            painted.mark(box, order not in blank)
    return [Cover(box, len(log), False, False) for box in white if not painted.at(*middle(box))]


def find_covers(page: pymupdf.Page, lines: list[TextLine]) -> list[Cover]:
    spans = [span for line in lines for span in line["spans"]]
    return _paper_around_white_words(page, lines) + _painted_covers(page, spans)


def _painted_covers(page: pymupdf.Page, spans: list[Span]) -> list[Cover]:
    """Those that are painted over text, and dark shapes behind dark text, in drawing order."""
    if not spans or not (page.first_annot or PAINTS_SHAPE.search(page.read_contents())):
        return []
    shapes, icons = _solid_shapes(page.get_cdrawings()), [each.rect + (-2, -2, 2, 2) for each in page.annots(ICONS)]
    printed, dark_text, operations, covers = PageMap(page), PageMap(page), 0, []
    for span in spans if any(is_dark for _, is_dark in shapes.values()) else []:
        if blends_with_dark(span["color"], span["alpha"]):
            dark_text.mark(span["bbox"], 1)
    largest = LARGEST_PICTURE * page.rect.get_area()
    for order, (kind, painted) in enumerate(page.get_bboxlog()):
        if kind.endswith("text"):
            printed.mark(painted, 1)
            operations += 1
            continue
        box, is_dark = shapes.get(order, (painted, False))
        width, height = box[2] - box[0], box[3] - box[1]
        is_picture = kind in ("fill-image", "fill-imgmask") and width * height < largest
        if (order in shapes or is_picture) and min(width, height) > THINNEST_COVER:
            meets_text = printed.has_marks_in(_inner(box)) or (is_dark and dark_text.has_marks_in(_inner(box)))
            if meets_text and not any(box in icon for icon in icons):
                covers.append(Cover(box, operations, is_picture, is_dark))
    return covers


def without_blackouts(page: pymupdf.Page, paths: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Leaves out the dark shapes that have text under them and none on them. They are no part of a table."""
    dark = {
        order: box
        for order, (box, is_dark) in _solid_shapes(paths).items()
        if is_dark and min(box[2] - box[0], box[3] - box[1]) > 2 * THINNEST_COVER
    }
    if not dark:
        return paths
    texts = [(order, box) for order, (kind, box) in enumerate(page.get_bboxlog()) if kind.endswith("text")]
    last_text = PageMap(page, texts[-1][0] + 1 if texts else 1)
    for order, box in texts:
        last_text.mark(box, order + 1)
    blackouts = {order for order, box in dark.items() if 0 < last_text.at(*middle(box)) <= order}
    return [path for path in paths if path["seqno"] not in blackouts]
