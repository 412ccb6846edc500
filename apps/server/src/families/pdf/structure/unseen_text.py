"""Finds the whole lines that a page has but does not show."""

from typing import cast

import pymupdf
from covers import WHITE
from geometry import contains, meet
from glyphs import Box
from page_areas import without_text
from PIL import Image, ImageChops
from text_lines import Line

ZOOM, LONGEST_SIDE = 1.5, 2000
# Of 255.
FAINTEST = 2
# More lines under pictures are the text of a scan.
MOST_UNDER_PICTURES = 3


def _is_white(line: Line) -> bool:
    return all(run.color == WHITE for run in line.runs)


def _letters(line: Line) -> Box:
    return line.box.x0, line.origin[1] - 0.7 * line.size, line.box.x1, line.origin[1]


def _painted_last(line: Line, log: list[tuple[str, Box]]) -> str:
    letters = _letters(line)
    # An outline covers nothing of what lies inside it.
    painted = ((kind, box) for kind, box in reversed(log) if kind != "stroke-path")
    return next((kind for kind, box in painted if (meet if "text" in kind else contains)(box, letters)), "")


def _rendered(page: pymupdf.Page, lines: list[Line]) -> list[Image.Image]:
    zoom = min(ZOOM, LONGEST_SIDE / max(page.rect.width, page.rect.height))
    pixels = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY)
    picture = Image.frombytes("L", (pixels.width, pixels.height), pixels.samples)
    boxes = ([round(zoom * edge) for edge in _letters(line)] for line in lines)
    return [picture.crop((x0, y0, max(x1, x0 + 1), max(y1, y0 + 1))) for x0, y0, x1, y1 in boxes]


def _under_pictures(page: pymupdf.Page, lines: list[Line], log: list[tuple[str, Box]]) -> list[Line]:
    """A picture may be transparent, so the page must look the same without its text."""
    under = [line for line in lines if _painted_last(line, log) == "fill-image"]
    if not 0 < len(under) <= MOST_UNDER_PICTURES:
        return []
    changes = map(ImageChops.difference, _rendered(page, under), _rendered(without_text(page), under))
    return [line for line, change in zip(under, changes, strict=True) if max(change.tobytes()) <= FAINTEST]


def unseen_lines(page: pymupdf.Page, lines: list[Line], pictures: list[Box]) -> tuple[list[Line], list[Line]]:
    """Returns the lines that one of the pictures covers, and those that are white on white."""
    level = [line for line in lines if line.direction == (1, 0) and not line.is_hidden]
    pictured = [line for line in level if any(contains(box, _letters(line)) for box in pictures)]
    covered = _under_pictures(page, pictured, page.get_bboxlog()) if pictured else []
    white = list(filter(_is_white, level))
    darkest = (cast(tuple[int, int], each.getextrema())[0] for each in (_rendered(page, white) if white else []))
    return covered, [line for line, shade in zip(white, darkest, strict=True) if shade >= 255 - FAINTEST]
