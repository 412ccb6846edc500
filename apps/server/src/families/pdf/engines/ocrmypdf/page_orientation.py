"""Finds which way is up on a page."""

from pathlib import Path
from typing import Any

from ocrmypdf import OrientationConfidence
from ocrmypdf.builtin_plugins.tesseract_ocr import TesseractOcrEngine
from page_reading import DOUBTFUL, open_picture, read, survey_letters
from PIL import Image

# The sample is the middle third of each of these parts of the page's height.
PARTS = 3
# Tesseract looks at up to five times as many.
LETTERS = 10
FEWEST_LETTERS = 2


def _guess(picture: Path, letters: int) -> OrientationConfidence:
    found = survey_letters(picture, letters)
    return OrientationConfidence(
        int(found.get("Orientation in degrees", 0)), float(found.get("Orientation confidence", 0))
    )


def _guess_from_sample(picture: Path) -> OrientationConfidence:
    """It takes a third of the time. Each letter adds to the confidence, so a sample must be clearer than a page."""
    with open_picture(picture) as page:
        band = max(1, page.height // (3 * PARTS))
        sample = Image.new(page.mode, (page.width, PARTS * band))
        for part in range(PARTS):
            sample.paste(page.crop((0, (3 * part + 1) * band, page.width, (3 * part + 2) * band)), (0, part * band))
        sample.save(path := picture.with_name(f"{picture.stem}_sample.png"), dpi=page.info["dpi"], compress_level=0)
    guess = _guess(path, LETTERS)
    path.unlink()
    return guess


def _reads_better(picture: Path, angle: int, options: Any) -> bool:
    with open_picture(picture) as page:
        path = picture.with_name(f"{picture.stem}_turned.png")
        page.rotate(angle, expand=True).save(path, dpi=page.info["dpi"], compress_level=0)
    turned = read(path, list(options.languages), options, as_one_block=True)
    path.unlink()
    if turned.confidence < DOUBTFUL:
        return False
    return turned.sure > 2 * read(picture, turned.languages, options, as_one_block=True).sure


def find_orientation(picture: Path, options: Any) -> OrientationConfidence:
    """Each step is slower than the one before, and is taken only if a doubt is left."""
    enough = options.rotate_pages_threshold
    if (guess := _guess_from_sample(picture)).confidence >= enough:
        return guess
    if (guess := TesseractOcrEngine.get_orientation(picture, options)).confidence >= enough:
        return guess
    angle = (guess if guess.confidence else _guess(picture, FEWEST_LETTERS)).angle
    return OrientationConfidence(angle, enough if angle and _reads_better(picture, angle, options) else 0)
