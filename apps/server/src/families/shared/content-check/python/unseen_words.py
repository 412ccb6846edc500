"""Finds the text of a PDF that a reader cannot see, such as a line under a black bar."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pypdfium2

SCALE, LONGEST_SIDE = 1.5, 2000
# Of 255.
FAINTEST = 2


def unseen_text(path: Path, password: str | None, pages: Iterable[int]) -> Iterator[str]:
    """Where text shows, the page is not all of one colour."""
    with pypdfium2.PdfDocument(path, password=password) as document:
        for number in pages:
            page = document[number - 1]
            bitmap = page.render(scale=min(SCALE, LONGEST_SIDE / max(page.get_size())), grayscale=True)
            picture, to_pixels, text = bitmap.to_pil(), bitmap.get_posconv(page).to_bitmap, page.get_textpage()
            for left, bottom, right, top in map(text.get_rect, range(text.count_rects())):
                # A bar may leave the tips of tall letters and of tails free.
                inset = (top - bottom) / 4
                xs, ys = zip(to_pixels(left, bottom + inset), to_pixels(right, top - inset), strict=True)
                shades = picture.crop((min(xs), min(ys), max(xs), max(ys))).tobytes()
                if shades and max(shades) - min(shades) <= FAINTEST:
                    yield text.get_text_bounded(left, bottom, right, top)
            page.close()
