"""Makes a PDF smaller. Its pages are not redrawn, so text, links, bookmarks and forms stay as they are."""

import math
import os
from typing import Any

import pymupdf
from filewright_worker import progress
from likeness import difference
from pdf_file import open_pdf, refuse_if_content_was_lost
from shrink_pictures import find_pictures, shrink_pictures

# Resolution and JPEG quality, from the gentlest to the last that can still be read.
SCALE = [(600, 95), (220, 85), (150, 72), (100, 55), (60, 35), (40, 20)]
STRENGTH_OF_LEVEL = {"low": 1, "medium": 2, "high": 3}
MOST_ATTEMPTS = 7
CLOSE_ENOUGH = 0.93
# MuPDF finds duplicates by comparing each object with every other.
UNUSED, UNUSED_AND_DUPLICATES = 2, 4
MOST_OBJECTS_COMPARED = 2500


def _settings(strength: float) -> tuple[float, int]:
    step = min(int(strength), len(SCALE) - 2)
    (dpi, quality), (next_dpi, next_quality) = SCALE[step : step + 2]
    share = strength - step
    return dpi * (next_dpi / dpi) ** share, round(quality + (next_quality - quality) * share)


def _drop_editors_data(document: pymupdf.Document) -> None:
    """Drawing programs save a private copy of the artwork, and thumbnails, which no viewer needs."""
    for xref in (document.pdf_catalog(), *map(document.page_xref, range(document.page_count))):
        for key in {"PieceInfo", "Thumb"}.intersection(document.xref_get_keys(xref)):
            document.xref_set_key(xref, key, "null")


class Shrinker:
    def __init__(self, password: str | None, trims_fonts: bool) -> None:
        self._password = password
        self._trims_fonts = trims_fonts
        self._attempts = 0
        with open_pdf("file.pdf", password) as document:
            self._pictures = find_pictures(document)
            refuse_if_content_was_lost()

    def attempt(self, strength: float) -> tuple[int, str]:
        """Each attempt takes half of the progress that is left."""
        self._attempts += 1
        name = f"attempt-{self._attempts}.pdf"
        with open_pdf("file.pdf", self._password) as document:
            for done in shrink_pictures(document, self._pictures, *_settings(strength)):
                progress(1 - (2 - done) / 2**self._attempts)
            refuse_if_content_was_lost()
            _drop_editors_data(document)
            # Whoever fills in a form needs the letters that it does not use yet.
            if self._trims_fonts and not document.is_form_pdf:
                document.subset_fonts()
            garbage = UNUSED_AND_DUPLICATES if document.xref_length() <= MOST_OBJECTS_COMPARED else UNUSED
            document.save(name, garbage=garbage, deflate=True, use_objstms=True, encryption=pymupdf.PDF_ENCRYPT_KEEP)
        return os.path.getsize(name), name

    def fit(self, max_bytes: int) -> str:
        """The gentlest attempt that fits, or else the smallest."""
        gentle, strong = 0.0, len(SCALE) - 1.0
        large, name = self.attempt(gentle)
        if large <= max_bytes or not self._pictures:
            return name
        small, name = self.attempt(strong)
        while small < CLOSE_ENOUGH * max_bytes and self._attempts < MOST_ATTEMPTS:
            # Size falls about exponentially with strength.
            share = math.log(large / (0.97 * max_bytes)) / math.log(large / small)
            strength = gentle + (strong - gentle) * min(max(share, 0.1), 0.9)
            size, candidate = self.attempt(strength)
            if size <= max_bytes:
                strong, small, name = strength, size, candidate
            else:
                gentle, large = strength, size
        return name


def shrink(request: dict[str, Any]) -> str | None:
    """Names the result, if one looks and reads as the original does."""
    password, max_bytes = request.get("password"), request.get("max_bytes")
    for trims_fonts in (True, False):
        shrinker = Shrinker(password, trims_fonts)
        name = shrinker.fit(max_bytes) if max_bytes else shrinker.attempt(STRENGTH_OF_LEVEL[request["level"]])[1]
        with open_pdf("file.pdf", password) as original, open_pdf(name, password) as result:
            if difference(original, result) is None:
                return name
    return None
