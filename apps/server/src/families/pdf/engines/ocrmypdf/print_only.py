"""Reduces a page to dark letters on white. Tesseract misreads or skips text in shaded cells and between ruled lines.

It uses only Pillow, since it runs in OCRmyPDF's Python.
"""

from collections.abc import Callable

from PIL import Image, ImageChops

Combine = Callable[[Image.Image, Image.Image], Image.Image]

# As shares of the page's longer side. A rule is longer than a letter, and a shaded area is wider than a stroke.
MIN_RULE, MAX_STROKE = 1 / 45, 1 / 150
DARK = 130


def _spread(picture: Image.Image, combine: Combine, width: int, height: int) -> Image.Image:
    """The lightest or darkest pixel in a centred window. Each step doubles the window, so a large one is quick."""
    for size, (x, y) in ((width, (1, 0)), (height, (0, 1))):
        covered = 1
        while covered < size:
            step = min(covered, size - covered)
            picture = combine(picture, ImageChops.offset(picture, step * x, step * y))
            covered += step
    return ImageChops.offset(picture, -(width // 2), -(height // 2))


def _opened(picture: Image.Image, width: int, height: int) -> Image.Image:
    """Keeps the light shapes that the window fits in."""
    return _spread(_spread(picture, ImageChops.darker, width, height), ImageChops.lighter, width, height)


def print_only(page: Image.Image) -> Image.Image:
    grey = page.convert("L")
    stroke, rule = (round(max(grey.size) * share) | 1 for share in (MAX_STROKE, MIN_RULE))
    negative = ImageChops.invert(grey)
    ink = ImageChops.subtract(negative, _opened(negative, stroke, stroke))
    rules = ImageChops.lighter(_opened(ink, rule, 1), _opened(ink, 1, rule))
    letters = ImageChops.invert(ImageChops.subtract(ink, _spread(rules, ImageChops.lighter, 3, 3)))
    # Dark areas stay as they are, as their letters are light.
    dark = _spread(negative.point(lambda value: 255 * (value > 255 - DARK)), ImageChops.darker, stroke, stroke)
    return Image.composite(grey, letters, _spread(dark, ImageChops.lighter, 2 * rule, 3 * stroke))
