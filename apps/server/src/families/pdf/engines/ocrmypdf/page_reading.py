"""One reading of a page by Tesseract, and how sure it is."""

import copy
import io
import re
import subprocess
from pathlib import Path
from typing import Any, NamedTuple

from ocrmypdf.builtin_plugins.tesseract_ocr import TesseractOcrEngine
from PIL import Image
from print_only import print_only
from split_numbers import Word, join_split_numbers
from tiny_print import Paragraph, paragraphs_of

# Tesseract's confidence runs from 0 to 100. Clean print gets over 90, and shapes in a photo get under 40.
CONFIDENT, DOUBTFUL, UNREADABLE = 85, 75, 45
UNSURE_WORD = 60
# Fewer characters than this, all unreadable, are shapes in a picture and not a text.
MIN_CHARACTERS = 60
ENLARGED_SIDE = 3300
# In this mode Tesseract looks for no columns, pictures or turned lines.
ONE_BLOCK = 6


class Reading(NamedTuple):
    languages: list[str]
    picture: Path
    pdf: Path
    words: list[str]
    # The left, top, width and height of all that was read, in the picture's pixels.
    boxes: list[list[int]]
    # The mean over all characters.
    confidence: float
    # The characters in words that Tesseract is fairly sure of, and in the others.
    sure: int
    unsure: int
    paragraphs: list[Paragraph]

    @property
    def has_text(self) -> bool:
        return self.confidence >= UNREADABLE or self.sure + self.unsure >= MIN_CHARACTERS


def open_picture(picture: Path) -> Image.Image:
    """From memory, because Pillow 9.4 closes a compressed TIFF's descriptor twice, which hits other pages' threads."""
    return Image.open(io.BytesIO(picture.read_bytes()))


def survey_letters(picture: Path, letters: int) -> dict[str, str]:
    """Tesseract's findings on the page's script and orientation. Empty if it has fewer letters than this."""
    command = ["tesseract", str(picture), "-", "--psm", "0", "-c", f"min_characters_to_try={letters}"]
    return dict(re.findall(r"^(.+): (.+)$", subprocess.run(command, capture_output=True, text=True).stdout, re.M))


def read(picture: Path, languages: list[str], options: Any, *, as_one_block: bool = False) -> Reading:
    options = copy.copy(options)
    options.languages = languages
    options.tesseract_pagesegmode = ONE_BLOCK if as_one_block else None
    pdf = picture.with_name(f"{picture.stem}_{'_'.join(languages)}.pdf")
    TesseractOcrEngine.generate_pdf(picture, pdf, pdf.with_suffix(".text"), options)
    table = pdf.with_suffix(".tsv")
    rows = [line.split("\t") for line in table.read_text("utf-8").splitlines()[1:]] if table.exists() else []
    words = [(word, float(confidence)) for *_, confidence, word in rows if any(each.isalnum() for each in word)]
    characters = sum(len(word) for word, _ in words)
    confidence = sum(len(word) * confidence for word, confidence in words) / (characters or 1)
    unsure = sum(len(word) for word, confidence in words if confidence < UNSURE_WORD)
    placed = [Word(row[-1], *map(int, row[6:10])) for row in rows if row[-1].strip()]
    join_split_numbers(pdf, placed)
    boxes = [[word.left, word.top, word.width, word.height] for word in placed]
    texts = [word for word, _ in words]
    return Reading(languages, picture, pdf, texts, boxes, confidence, characters - unsure, unsure, paragraphs_of(rows))


def read_cleaned(picture: Path, options: Any, first: Reading) -> Reading:
    """Reads the page without its rules and shading, and larger. That helps on some pages and harms on others."""
    with open_picture(picture) as page:
        zoom = max(1, ENLARGED_SIDE / max(page.size))
        cleaned = print_only(page).resize(
            (round(page.width * zoom), round(page.height * zoom)), Image.Resampling.BICUBIC
        )
        cleaned.save(
            path := picture.with_name(f"{picture.stem}_cleaned.tif"),
            dpi=[zoom * float(dpi) for dpi in page.info["dpi"]],
        )
    second = read(path, first.languages, options)
    if second.sure - second.unsure / 2 > first.sure - first.unsure / 2:
        return second
    path.unlink()
    return first
