"""Reads the print that Tesseract's layout analysis skips, such as a narrow column of figures."""

from typing import Any

import pikepdf
from page_reading import DOUBTFUL, MIN_CHARACTERS, UNREADABLE, Reading, open_picture, read
from PIL import Image, ImageDraw, ImageFilter
from print_only import print_only

LONGEST_SIDE = 1100
# Letters have many corners, and rules and the edges of shading have none.
CORNERS = ImageFilter.Kernel((3, 3), (0, 0, 0, 0, 1, -1, 0, -1, 1), scale=1)
MIN_CONTRAST = 40
# Of the corners within words. Bullets, specks and a logo stay below it.
MIN_SKIPPED_SHARE = 0.04
# Fewer characters may be shapes in a picture.
MIN_FOUND = 6


def _without_words(page: Image.Image, reading: Reading, scale: float, colour: int) -> Image.Image:
    rest = page.copy()
    draw = ImageDraw.Draw(rest)
    for left, top, width, height in reading.boxes:
        margin = min(width, height) / 4
        box = (left - margin, top - margin, left + width + margin, top + height + margin)
        draw.rectangle([scale * side for side in box], colour)
    return rest


def _has_skipped_print(grey: Image.Image, reading: Reading) -> bool:
    factor = max(1, round(max(grey.size) / LONGEST_SIDE))
    corners = grey.reduce(factor).filter(CORNERS)
    # The filter leaves the outermost pixels as they were.
    ImageDraw.Draw(corners).rectangle((0, 0, corners.width - 1, corners.height - 1), outline=0)
    every, skipped = (
        sum(each.histogram()[MIN_CONTRAST:]) for each in (corners, _without_words(corners, reading, 1 / factor, 0))
    )
    return skipped > MIN_SKIPPED_SHARE * (every - skipped)


def with_skipped_print(options: Any, reading: Reading) -> Reading:
    """Blanks the words that were read, and reads the rest line by line."""
    if reading.confidence < DOUBTFUL:
        return reading
    with open_picture(reading.picture) as page:
        grey, dpi = page.convert("L"), page.info["dpi"]
    if not _has_skipped_print(grey, reading):
        return reading
    shades = grey.histogram()
    path = reading.picture.with_name(f"{reading.picture.stem}_rest.png")
    print_only(_without_words(grey, reading, 1, shades.index(max(shades)))).save(path, dpi=dpi, compress_level=0)
    rest = read(path, reading.languages, options, as_one_block=True)
    path.unlink()
    characters = rest.sure + rest.unsure
    if rest.confidence < DOUBTFUL or rest.sure < MIN_FOUND:
        # It is left out, but the page is reported as uncertain if much of it looks like text.
        is_text = rest.confidence >= UNREADABLE and characters >= MIN_CHARACTERS
        return reading._replace(unsure=reading.unsure + is_text * characters)
    # Both text layers have the same size and font.
    with pikepdf.open(reading.pdf, allow_overwriting_input=True) as first, pikepdf.open(rest.pdf) as second:
        content = first.pages[0].Contents
        content.write(content.read_bytes() + b"\n" + second.pages[0].Contents.read_bytes())
        first.save()
    return reading._replace(sure=reading.sure + rest.sure, unsure=reading.unsure + rest.unsure)
