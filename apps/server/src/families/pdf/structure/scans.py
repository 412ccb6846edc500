"""Reads a scanned page: a picture with recognised text behind it."""

import re
from dataclasses import replace
from typing import Any

import pymupdf
from geometry import area_of, box_of, clusters, grown
from glyphs import Box
from text_lines import Line

# A fraction of the page's area.
MIN_SCAN_SHARE = 0.4
# OCR measures the lines of one paragraph this much apart.
SIZE_TOLERANCE = 0.17
MISREAD_BULLET = re.compile(r"^(?:[+«»¢°®©*e](?=\s*$)|[+¢°](?= +[^\W\d]))")
# Strokes are measured in a picture whose longer side has this many pixels.
STROKE_PIXELS = 1700
BOLDER, MIN_LETTERS = 1.25, 4
# The page is searched for ink in this many squares along its longer side, each of this many pixels.
SQUARES, SQUARE_PIXELS = 100, 6
# How much darker than the paper ink is, of 255.
MIN_CONTRAST = 40
# Fractions of the page's shorter side, and of a figure's area.
SMALLEST_FIGURE, MIN_INK = 0.08, 0.04


def is_scan(lines: list[Line], pictures: list[Box], page: Box) -> bool:
    is_mostly_hidden = (
        sum(len(line.text) for line in lines if line.is_hidden) > sum(len(line.text) for line in lines) / 2
    )
    return is_mostly_hidden and sum(map(area_of, pictures)) > MIN_SCAN_SHARE * area_of(page)


def with_even_sizes(lines: list[Line]) -> list[Line]:
    """Gives lines of nearly one height the same size, starting with the commonest."""
    sizes: dict[int, float] = {}
    rest = sorted(lines, key=lambda line: line.size)
    while rest:
        weighted = [line.size for line in rest for _ in range(1 + len(line.text) // 10)]
        usual = weighted[len(weighted) // 2]
        sizes |= {
            id(line): round(2 * usual) / 2 or usual for line in rest if abs(line.size - usual) <= SIZE_TOLERANCE * usual
        }
        rest = [line for line in rest if id(line) not in sizes]
    return [replace(line, runs=[replace(run, size=sizes[id(line)]) for run in line.runs]) for line in lines]


def with_plain_bullets(lines: list[Line]) -> list[Line]:
    """OCR reads a bullet as whatever character looks most like it."""
    return [
        replace(line, runs=[replace(line.runs[0], text=MISREAD_BULLET.sub("•", line.runs[0].text)), *line.runs[1:]])
        if MISREAD_BULLET.match(line.text)
        else line
        for line in lines
    ]


def _gray(page: pymupdf.Page, zoom: float) -> Any:
    import numpy

    pixels = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), colorspace="gray")
    return numpy.frombuffer(pixels.samples, numpy.uint8).reshape(pixels.height, pixels.width)


def with_bold_lines(page: pymupdf.Page, lines: list[Line]) -> list[Line]:
    """OCR does not report bold type, but its strokes are thicker than those of the other lines."""
    zoom = STROKE_PIXELS / max(page.rect.width, page.rect.height)
    gray = _gray(page, zoom)

    def stroke(line: Line) -> float:
        left, top, right, bottom = (max(0, round(side * zoom)) for side in box_of(line))
        patch = gray[top:bottom, left:right].astype("float32")
        if not patch.size or sum(map(str.isalpha, line.text)) < MIN_LETTERS:
            return 0
        ink = patch.max() - patch
        ink[ink < ink.max() / 4] = 0
        # A stroke has two edges, so its width is twice its ink over their length.
        edges = abs(ink[:, 1:] - ink[:, :-1]).sum() + abs(ink[1:] - ink[:-1]).sum()
        return float(2 * ink.sum() / (edges or 1))

    strokes = list(map(stroke, lines))
    usual = sorted(width for width, line in zip(strokes, lines, strict=True) for _ in line.text if width)
    thick = BOLDER * usual[len(usual) // 2] if usual else 0
    return [
        replace(line, runs=[replace(run, bold=True) for run in line.runs]) if width > thick else line
        for width, line in zip(strokes, lines, strict=True)
    ]


def pictures_in_scan(page: pymupdf.Page, lines: list[Line], tables: list[Box]) -> list[Box]:
    """Photos and charts are the large patches of ink that remain when the text and the tables are wiped out."""
    import numpy

    zoom = SQUARES * SQUARE_PIXELS / max(page.rect.width, page.rect.height)
    gray = _gray(page, zoom)
    ink = gray < numpy.percentile(gray, 80) - MIN_CONTRAST
    for box in [*(grown(box_of(line), line.size / 3) for line in lines), *(grown(box, 6) for box in tables)]:
        left, top, right, bottom = (max(0, round(side * zoom)) for side in box)
        ink[top:bottom, left:right] = False
    rows, columns = (side // SQUARE_PIXELS for side in ink.shape)
    squares = ink[: rows * SQUARE_PIXELS, : columns * SQUARE_PIXELS].reshape(
        rows, SQUARE_PIXELS, columns, SQUARE_PIXELS
    )
    is_inked = squares.mean(axis=(1, 3)) > 0.1
    # The scanner's lid and the shadow of the binding darken the edges.
    is_inked[:3] = is_inked[-3:] = is_inked[:, :3] = is_inked[:, -3:] = False
    found = []
    for x0, y0, x1, y1 in clusters(((x, y, x + 1, y + 1) for y, x in numpy.argwhere(is_inked).tolist()), 1):
        is_large = min(x1 - x0, y1 - y0) > SMALLEST_FIGURE * min(rows, columns)
        if is_large and squares[int(y0) : int(y1), :, int(x0) : int(x1)].mean() > MIN_INK:
            side = SQUARE_PIXELS / zoom
            found.append(grown((x0 * side, y0 * side, x1 * side, y1 * side), side / 2))
    return found
