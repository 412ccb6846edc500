"""Leaves out the letters that a page hides, as under a black box. The rendered page decides what shows."""

from dataclasses import replace
from functools import cached_property
from itertools import groupby
from math import ceil, floor
from typing import cast

import pymupdf
from covers import DARK, Cover, PageMap, blends_with_dark
from glyph_rows import is_entry
from glyphs import Box, Glyph
from grouping import group_while
from PIL import Image
from spans import TextBlock, bounds, middle, part_of

ZOOM, LONGEST_SIDE = 3, 3000
# Of 255.
FAINTEST = 2
# It shows that something was blacked out, and keeps the line whole.
BAR = "█"
# In ems. Every letter has ink in the first band, and punctuation has ink in the second.
LETTER_BAND, MARK_BAND, BAR_WIDTH = (-0.55, 0), (-0.75, 0.2), 0.7
# In points. A box may have an outline.
OUTLINE = 2
# The shade of each hidden glyph's cover.
Hidden = dict[Glyph, int]


def _part(glyph: Glyph, band: tuple[float, float], shift: float = 0, share: float = 0.7) -> Box:
    """A share of the glyph's width, around its middle or shifted from it."""
    alongs = (glyph.middle + (shift + side * share / 2) * glyph.width for side in (-1, 1))
    points = [glyph.point(along, glyph.baseline + down * glyph.style.size) for along in alongs for down in band]
    return bounds([(x, y, x, y) for x, y in points])


def _is_letter(glyph: Glyph) -> bool:
    return glyph.width > 0 and any(map(str.isalnum, glyph.text))


def _follows(run: list[Glyph], glyph: Glyph) -> bool:
    last, size = run[-1], glyph.style.size
    is_near = abs(glyph.baseline - last.baseline) < size / 2 and abs(glyph.middle - last.middle) < 2 * size
    return is_near and glyph.style.direction == last.style.direction


class _Look:
    def __init__(self, page: pymupdf.Page, glyphs: list[Glyph]) -> None:
        self._page, self._glyphs = page, glyphs
        self._zoom = min(ZOOM, LONGEST_SIDE / max(page.rect.width, page.rect.height))
        self._labelled: dict[Cover, int | None] = {}

    @cached_property
    def _picture(self) -> Image.Image:
        matrix = self._page.derotation_matrix * pymupdf.Matrix(self._zoom, self._zoom)
        pixels = self._page.get_pixmap(matrix=matrix, colorspace=pymupdf.csGRAY)
        return Image.frombytes("L", (pixels.width, pixels.height), pixels.samples)

    def _pixels(self, box: Box, inset: float = 0) -> tuple[int, int, int, int]:
        left, top = (max(ceil((side + inset) * self._zoom), 0) for side in box[:2])
        right, bottom = map(min, (floor((side - inset) * self._zoom) for side in box[2:]), self._picture.size)
        return left, top, max(left, right), max(top, bottom)

    def shade(self, box: Box) -> int | None:
        """None unless the box is all of one shade."""
        shades = cast(tuple[int, int] | None, self._picture.crop(self._pixels(box)).getextrema())
        return shades[0] if shades and shades[1] - shades[0] <= FAINTEST else None

    def shade_over(self, glyph: Glyph) -> int | None:
        if not _is_letter(glyph):
            return self.shade(_part(glyph, MARK_BAND))
        shade = self.shade(_part(glyph, LETTER_BAND))
        # The middle of a heavy I is all ink, but then there is paper on both sides of it.
        wider = (_part(glyph, LETTER_BAND, shift, 1) for shift in (0, -0.15, 0.15))
        return shade if shade is not None and any(self.shade(box) is not None for box in wider) else None

    def shade_around_label(self, cover: Cover) -> int | None:
        """A cover may have new text on it. It is opaque if it is all of one shade around that text."""
        if cover not in self._labelled:
            left, top, right, bottom = area = self._pixels(cover.box, OUTLINE)
            around = Image.new("L", (right - left, bottom - top), 255)
            for glyph in (each for each in self._glyphs if each.operation >= cover.after):
                x0, y0, x1, y1 = self._pixels(glyph.box(glyph.start, glyph.end), -0.1 * glyph.style.size)
                around.paste(0, (x0 - left, y0 - top, x1 - left, y1 - top))
            crop = self._picture.crop(area)
            shades = [shade for shade, count in enumerate(crop.histogram(around)) if count]
            is_even = shades and shades[-1] - shades[0] <= FAINTEST and 0 in around.tobytes()
            self._labelled[cover] = shades[0] if is_even else None
        return self._labelled[cover]


def find_hidden(page: pymupdf.Page, glyphs: list[Glyph], covers: list[Cover]) -> Hidden:
    look, topmost, dark = _Look(page, glyphs), PageMap(page, len(covers)), PageMap(page)
    for number, cover in enumerate(covers, 1):
        topmost.mark(cover.box, number)
        if cover.is_dark:
            dark.mark(cover.box, 1)

    def shade_over(glyph: Glyph) -> int | None:
        x, y = middle(_part(glyph, LETTER_BAND))
        if not (number := topmost.at(x, y)) or is_entry(glyph):
            return None
        cover = covers[number - 1]
        is_under = glyph.operation < cover.after
        if not (is_under or (dark.at(x, y) and blends_with_dark(glyph.style.color, glyph.style.alpha))):
            return None
        shade = look.shade_over(glyph)
        shade = look.shade_around_label(cover) if shade is None and is_under else shade
        # Recognised text does not lie exactly on its letters, so plain paper over it proves nothing.
        needs_dark = cover.is_picture or not is_under or not glyph.style.alpha
        return None if shade is None or (needs_dark and shade >= DARK) else shade

    hidden = {glyph: shade for glyph in glyphs if glyph.text.strip() and (shade := shade_over(glyph)) is not None}
    for row in group_while(glyphs, _follows) if hidden else []:
        # Spaces, accents and punctuation go with the hidden letters on both sides of them.
        letters = [at for at, glyph in enumerate(row) if _is_letter(glyph) or glyph in hidden]
        for first, last in zip(letters, [*letters[1:], len(row)], strict=False):
            is_between = last < len(row) and row[last] in hidden
            if row[first] in hidden:
                hidden |= {each: hidden[row[first]] for each in row[first + 1 : last] if is_between or not each.width}
    return hidden


def without_hidden(glyphs: list[Glyph], hidden: Hidden) -> list[Glyph]:
    """Bars replace the words that are blacked out of a line that shows."""
    kept: list[Glyph] = []
    shown = [glyph for glyph in glyphs if glyph not in hidden and glyph.text.strip()]
    for is_hidden, group in groupby(glyphs, hidden.__contains__):
        for run in group_while(list(group), _follows):
            if not is_hidden:
                kept += run
            elif hidden[run[0]] < DARK:
                kept += _bars(run, shown)
    return kept


def _bars(run: list[Glyph], shown: list[Glyph]) -> list[Glyph]:
    first, size = run[0], run[0].style.size
    start, end = min(glyph.start for glyph in run), max(glyph.end for glyph in run)
    level = (glyph for glyph in shown if abs(glyph.baseline - first.baseline) < size / 2)
    near = [glyph for glyph in level if start - size < glyph.end and glyph.start < end + size]
    # A label on the box says it already.
    if not near or any(start < glyph.middle < end and _is_letter(glyph) for glyph in near):
        return []
    count = max(1, round((end - start) / (BAR_WIDTH * size)))
    return [replace(first, text=BAR * count, start=start, end=end, middle=(start + end) / 2, is_actual_text=True)]


def drop_hidden_characters(page: pymupdf.Page, blocks: list[TextBlock], hidden: Hidden) -> None:
    """For the pages that are not rebuilt from their glyphs. The blocks must have their characters."""
    places = PageMap(page)
    for glyph in hidden:
        places.mark(glyph.box(glyph.start, glyph.end), 1)
    for block in blocks:
        for line in block["lines"]:
            line["spans"] = [
                part_of(span, characters)
                for span in line["spans"]
                if (characters := [each for each in span["chars"] if not places.at(*middle(each["bbox"]))])
            ]
        block["lines"] = [line for line in block["lines"] if line["spans"]]
