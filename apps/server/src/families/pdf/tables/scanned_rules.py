"""Finds the rules of a scanned page, which are only pixels."""

from statistics import median
from typing import Any

import pymupdf
from drawn_rules import Drawing, Rule, joined
from text_lines import Line

ZOOM, LONGEST_SIDE = 2, 2400
# A rule is darker than the paper on both sides of it, by this many of 255 levels and at this distance in points.
CONTRAST, DISTANCE = 35, 2
# It is so along this share of its length. The edge of a shaded area is not.
MIN_CLEAR = 0.5
# In ems. The strokes of letters are shorter.
SHORTEST_ACROSS, SHORTEST_DOWN = 3, 1.6


def _rules_along_rows(pixels: Any, zoom: float, shortest: float) -> list[Rule]:
    import numpy as np

    step = max(round(DISTANCE * zoom), 1)
    above, own, below = pixels[: -2 * step], pixels[step:-step], pixels[2 * step :]
    clear = np.minimum(above, below) - own > CONTRAST
    # Where a letter or another rule touches it, the paper shows only on one side, or a little further along.
    paper = np.maximum(above, below)
    dark = np.maximum.reduce([paper, np.roll(paper, step, 1), np.roll(paper, -step, 1)]) - own > CONTRAST
    for mask in (clear, dark):
        # A rule that is not quite level moves from one row of pixels to the next.
        mask[1:] |= mask[:-1].copy()
    rows, columns = np.diff(np.pad(dark, ((0, 0), (1, 1)))).nonzero()
    ys, starts, ends = (rows[::2] + step) / zoom, columns[::2] / zoom, columns[1::2] / zoom
    clear_before = np.pad(clear.cumsum(axis=1, dtype=np.int32), ((0, 0), (1, 0)))[rows, columns]
    long = (ends - starts > shortest) & (clear_before[1::2] - clear_before[::2] > MIN_CLEAR * (ends - starts) * zoom)
    rules: list[Rule] = []
    for y, start, end in zip(ys[long].tolist(), starts[long].tolist(), ends[long].tolist(), strict=True):
        for other in [
            rule for rule in rules[-40:] if y - rule.at < 2.5 and rule.start - 3 < end and start < rule.end + 3
        ]:
            rules.remove(other)
            y, start, end = (y + other.at) / 2, min(start, other.start), max(end, other.end)
        rules.append(Rule(y, start, end))
    return joined(rules)


def read_scanned_drawing(page: pymupdf.Page, lines: list[Line]) -> Drawing:
    # NumPy is slow to load, and only scans need it here.
    import numpy as np

    zoom, size = min(ZOOM, LONGEST_SIDE / max(page.rect.width, page.rect.height)), median(line.size for line in lines)
    picture = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY)
    pixels = np.frombuffer(picture.samples, np.uint8).reshape(picture.height, picture.width).astype(np.int16)
    across = _rules_along_rows(pixels, zoom, SHORTEST_ACROSS * size)

    def is_in_text(rule: Rule) -> bool:
        """The feet of letters run together, and so does the top stroke of Devanagari."""
        near = (line for line in lines if line.origin[1] - 0.8 * line.size < rule.at < line.origin[1] + 0.1 * line.size)
        return any(line.box.x0 - size < rule.start and rule.end < line.box.x1 + size for line in near)

    return Drawing(
        [rule for rule in across if not is_in_text(rule)], _rules_along_rows(pixels.T, zoom, SHORTEST_DOWN * size)
    )
