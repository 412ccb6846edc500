"""Compares a rewritten document with its original."""

from collections import Counter

import pymupdf
from page_survey import sample_pages
from page_text import clean
from PIL import Image, ImageChops, ImageStat

LETTER_PIXELS = 900
# The same outline may be smoothed a little differently. A missing letter differs by more. Tones run to 255.
LETTER_DIFFERENCE = 80
PAGES_COMPARED = 20
THUMBNAIL = (48, 48)
# The mean difference between two thumbnails, on a scale of 0 to 255.
LARGEST_DIFFERENCE = 10
CHARACTERS_KEPT = 0.98


def _thumbnail(page: pymupdf.Page) -> Image.Image:
    zoom = 400 / max(page.rect.width, page.rect.height)
    pixels = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom))
    return Image.frombytes("RGB", (pixels.width, pixels.height), pixels.samples).resize(THUMBNAIL, Image.Resampling.BOX)


def _looks_alike(original: pymupdf.Page, result: pymupdf.Page) -> bool:
    before, after = _thumbnail(original), _thumbnail(result)
    ink_before, ink_after = (255 - ImageStat.Stat(picture.convert("L")).mean[0] for picture in (before, after))
    is_blanked = ink_before > 0.2 and ink_after < ink_before / 3
    return not is_blanked and max(ImageStat.Stat(ImageChops.difference(before, after)).mean) < LARGEST_DIFFERENCE


def _reads_alike(original: pymupdf.Page, result: pymupdf.Page) -> bool:
    before, after = (Counter("".join(clean(page.get_text()).split())) for page in (original, result))
    return (before - after).total() <= (1 - CHARACTERS_KEPT) * before.total()


def difference(original: pymupdf.Document, result: pymupdf.Document) -> str | None:
    """Returns what changed on a sample of the pages: "look", "text" or None."""
    if original.page_count != result.page_count:
        return "look"
    for index in sample_pages(original.page_count, PAGES_COMPARED):
        if not _looks_alike(original[index], result[index]):
            return "look"
        if result.is_pdf and not _reads_alike(original[index], result[index]):
            return "text"
    return None


def has_same_letters(original: pymupdf.Page, result: pymupdf.Page, with_notes: bool = True) -> bool:
    """Compares pixel by pixel, so their pictures must be unchanged."""

    def drawn(page: pymupdf.Page) -> Image.Image:
        zoom = LETTER_PIXELS / max(page.rect.width, page.rect.height)
        pixels = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY, annots=with_notes)
        return Image.frombytes("L", (pixels.width, pixels.height), pixels.samples)

    return not any(ImageChops.difference(drawn(original), drawn(result)).histogram()[LETTER_DIFFERENCE:])
