"""Finds the words of a PDF that a reader cannot see, such as those under a black bar."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import pypdfium2
from words import WORD

SCALE, LONGEST_SIDE = 3, 3000
# Of 255.
FAINTEST = 2
# In points. Letters are looked up by their place in a grid of this size.
STEP = 12

Box = tuple[float, float, float, float]


def _core(text: pypdfium2.PdfTextPage, index: int) -> Box:
    """A bar may leave the tips of tall letters and of tails free. The width includes the paper beside the letter."""
    left, _, right, _ = text.get_charbox(index, loose=True)
    _, bottom, _, top = text.get_charbox(index)
    inset = (top - bottom) / 4
    return left, bottom + inset, right, top - inset


def _overprinted(words: list[list[Box]]) -> set[int]:
    """The words that have another word on a letter, as where a box over them has a label or a correction."""
    cells: dict[tuple[float, float], list[tuple[int, Box]]] = defaultdict(list)
    for number, word in enumerate(words):
        for box in word:
            cells[box[0] // STEP, box[1] // STEP].append((number, box))

    def is_overprinted(number: int, box: Box) -> bool:
        column, row, x = box[0] // STEP, box[1] // STEP, (box[0] + box[2]) / 2
        near = (
            each for across in (-1, 0, 1) for up in (-1, 0, 1) for each in cells.get((column + across, row + up), [])
        )
        return any(at != number and one[0] < x < one[2] and one[1] < box[3] and box[1] < one[3] for at, one in near)

    return {at for at, word in enumerate(words) if any(is_overprinted(at, box) for box in word)}


def _unseen_on(page: pypdfium2.PdfPage) -> Iterator[str]:
    bitmap = page.render(scale=min(SCALE, LONGEST_SIDE / max(page.get_size())), grayscale=True)
    picture, to_pixels, text = bitmap.to_pil(), bitmap.get_posconv(page).to_bitmap, page.get_textpage()

    def is_blank(box: Box) -> bool:
        """Where a letter shows, the page is not all of one colour."""
        xs, ys = zip(to_pixels(*box[:2]), to_pixels(*box[2:]), strict=True)
        shades = picture.crop((min(xs), min(ys), max(xs), max(ys))).tobytes()
        return bool(shades) and max(shades) - min(shades) <= FAINTEST

    codes = (pypdfium2.raw.FPDFText_GetUnicode(text, index) for index in range(text.count_chars()))
    whole = "".join(chr(min(code, 0x10FFFF)) for code in codes)
    words = list(WORD.finditer(whole))
    letters = [[_core(text, at) for at in range(*word.span()) if whole[at].isalnum()] for word in words]
    overprinted = _overprinted(letters)
    return (word[0] for at, word in enumerate(words) if at in overprinted or any(map(is_blank, letters[at])))


def unseen_text(path: Path, password: str | None, pages: Iterable[int]) -> Iterator[str]:
    with pypdfium2.PdfDocument(path, password=password) as document:
        for number in pages:
            page = document[number - 1]
            yield from _unseen_on(page)
            page.close()
