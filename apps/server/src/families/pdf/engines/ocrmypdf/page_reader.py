"""An OCRmyPDF plugin: reads each page in its own language, and prints how well that went."""

import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ocrmypdf import OrientationConfidence, hookimpl
from ocrmypdf.builtin_plugins.tesseract_ocr import TesseractOcrEngine
from page_language import language_of_script, other_language, read_in_own_language
from page_orientation import find_orientation
from page_reading import DOUBTFUL, MIN_CHARACTERS, UNREADABLE, Reading, open_picture, read, read_cleaned
from page_renderer import SCAN_DPI
from skipped_print import with_skipped_print
from tiny_print import has_tiny_print

# Unsure characters for each sure one.
SECOND_READING_SHARE, UNCERTAIN_SHARE = 0.015, 0.1


def _is_uncertain(reading: Reading, page: int) -> bool:
    if reading.unsure > UNCERTAIN_SHARE * reading.sure:
        return True
    with open_picture(reading.picture) as picture:
        return page in SCAN_DPI and has_tiny_print(reading.paragraphs, float(picture.info["dpi"][0]) / SCAN_DPI[page])


class PageReader(TesseractOcrEngine):
    # Most documents have one language, so a page starts with that of the last full page.
    last_languages: list[str] | None = None

    @staticmethod
    def get_orientation(input_file: Path, options: Any) -> OrientationConfidence:
        return find_orientation(input_file, options)

    @staticmethod
    def generate_pdf(input_file: Path, output_pdf: Path, output_text: Path, options: Any) -> None:
        reading = read(input_file, PageReader.last_languages or list(options.languages), options)
        script = language_of_script(input_file, reading)
        if options.detect_language:
            reading = read_in_own_language(input_file, options, reading, script)
            if reading.confidence >= DOUBTFUL and reading.sure >= MIN_CHARACTERS:
                PageReader.last_languages = reading.languages
        if options.thorough and (not reading.words or reading.unsure > SECOND_READING_SHARE * reading.sure):
            reading = read_cleaned(input_file, options, reading)
        reading = with_skipped_print(options, reading)
        page = int(output_pdf.name.split("_")[0])
        is_uncertain = reading.has_text and _is_uncertain(reading, page)
        if reading.picture != input_file:
            reading.picture.unlink()
        # OCRmyPDF skips a page whose file is empty. No text is better than invented text.
        output_pdf.write_bytes(reading.pdf.read_bytes() if reading.confidence >= UNREADABLE else b"")
        output_text.touch()
        report = {
            "page": page,
            "isUncertain": is_uncertain,
            "otherLanguage": other_language(reading, script, options.installed_languages) if reading.has_text else None,
        }
        # One write, so that the lines of two threads do not mix.
        sys.stdout.write(f"{json.dumps(report)}\n")
        sys.stdout.flush()


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--installed-languages", type=json.loads, help="Tesseract's names by two-letter code")
    parser.add_argument("--thorough", action="store_true", help="read a difficult page twice")
    parser.add_argument("--detect-language", action="store_true")


def get_ocr_engine() -> PageReader:
    return PageReader()


hookimpl(add_options)
hookimpl(get_ocr_engine)
