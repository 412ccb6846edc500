"""Finds which way is up from a sample of a page, in a third of the time that the whole page takes."""

from pathlib import Path

from ocrmypdf import OrientationConfidence
from page_reading import survey_letters
from PIL import Image

# The sample is the middle third of each of these parts of the page's height.
PARTS = 3
# Tesseract looks at up to five times as many.
LETTERS = 10


def clear_orientation(picture: Path, min_confidence: float) -> OrientationConfidence | None:
    """None if the sample leaves a doubt. Each letter adds to the confidence, so a sample has less."""
    with Image.open(picture) as page:
        band = max(1, page.height // (3 * PARTS))
        sample = Image.new(page.mode, (page.width, PARTS * band))
        for part in range(PARTS):
            sample.paste(page.crop((0, (3 * part + 1) * band, page.width, (3 * part + 2) * band)), (0, part * band))
        sample.save(path := picture.with_name(f"{picture.stem}_sample.png"), dpi=page.info["dpi"], compress_level=0)
    found = survey_letters(path, LETTERS)
    path.unlink()
    confidence = float(found.get("Orientation confidence", 0))
    return (
        OrientationConfidence(int(found["Orientation in degrees"]), confidence)
        if confidence >= min_confidence
        else None
    )
