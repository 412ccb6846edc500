"""Finds the text that a page has but does not show."""

from typing import Any

import pymupdf
from geometry import box_of, contains, meet
from PIL import Image
from text_lines import Line

WHITE = 0xFFFFFF
ZOOM = 1.5
# Of 255.
FAINTEST = 2


def _is_white(line: Line) -> bool:
    return all(run.color == WHITE for run in line.runs)


def unseen_lines(page: pymupdf.Page, lines: list[Line], shapes: list[dict[str, Any]]) -> tuple[list[Line], list[Line]]:
    """Returns the lines that a shape covers, and those that are white on white."""
    fills = [each["rect"] for each in shapes if each.get("fill") and each["rect"][3] - each["rect"][1] > 4]
    level = (line for line in lines if line.direction == (1, 0) and not line.is_hidden)
    doubtful = [line for line in level if _is_white(line) or any(contains(fill, box_of(line)) for fill in fills)]
    if not doubtful:
        return [], []
    zoom = min(ZOOM, 2000 / max(page.rect.width, page.rect.height))
    pixels = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY)
    picture, log = Image.frombytes("L", (pixels.width, pixels.height), pixels.samples), page.get_bboxlog()
    covered, white = [], []
    for line in doubtful:
        letters = (line.box.x0, line.origin[1] - 0.7 * line.size, line.box.x1, line.origin[1])
        left, top, right, bottom = (round(zoom * edge) for edge in letters)
        shades = picture.crop((left, top, max(right, left + 1), max(bottom, top + 1))).tobytes()
        if max(shades) - min(shades) > FAINTEST:
            continue
        # Letters that the font lacks are blank too, so something must have been painted after them.
        last = next(
            (kind for kind, box in reversed(log) if (meet if kind.endswith("text") else contains)(box, letters)), ""
        )
        if _is_white(line) and min(shades) >= 255 - FAINTEST:
            white.append(line)
        elif last == "fill-path":
            covered.append(line)
    return covered, white
