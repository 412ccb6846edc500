"""Makes a PDF smaller. Its pages are not redrawn, so text, links, bookmarks and forms stay as they are."""

import math
import os
from typing import Any, NamedTuple

import pymupdf
from compare_pages import difference
from filewright_worker import progress
from locations import remove_locations
from pdf_file import open_pdf, refuse_if_content_was_lost
from pymupdf import mupdf
from shrink_pictures import Setting, Settings, find_pictures, shrink_pictures

# Resolution and JPEG quality, from the lightest compression to the strongest that leaves a photo recognisable.
SCALE = [(600, 95), (220, 85), (150, 72), (100, 55), (60, 35), (40, 20)]
# Below this, ordinary print can no longer be read.
LEGIBLE = Setting(100, 30)
# Used when the target size cannot be reached, because the strongest setting would then gain nothing.
WHEN_TARGET_MISSED = Settings(photos=Setting(150, 55), scans=Setting(200, 55))
STRENGTH_OF_LEVEL = {"low": 1, "medium": 2, "high": 3}
MAX_ATTEMPTS = 7
CLOSE_ENOUGH = 0.93
# MuPDF finds duplicates by comparing each object with every other.
UNUSED, UNUSED_AND_DUPLICATES = 2, 4
MAX_OBJECTS_COMPARED = 2500


class Attempt(NamedTuple):
    size: int
    name: str
    # The lowest resolution that a picture was scaled down to.
    dpi: int | None


def _settings(strength: float, all_legible: bool = False) -> Settings:
    step = min(int(strength), len(SCALE) - 2)
    (dpi, quality), (next_dpi, next_quality) = SCALE[step : step + 2]
    share = strength - step
    photos = Setting(dpi * (next_dpi / dpi) ** share, round(quality + (next_quality - quality) * share))
    scans = Setting(max(photos.dpi, LEGIBLE.dpi), max(photos.quality, LEGIBLE.quality))
    return Settings(scans if all_legible else photos, scans)


def _drop_editors_data(document: pymupdf.Document) -> None:
    """Graphics editors save a private copy of the artwork, and thumbnails, which no viewer needs."""
    for xref in (document.pdf_catalog(), *map(document.page_xref, range(document.page_count))):
        for key in {"PieceInfo", "Thumb"}.intersection(document.xref_get_keys(xref)):
            document.xref_set_key(xref, key, "null")


def _drop_press_profiles(document: pymupdf.Document) -> None:
    """A PDF saved for a print shop carries its press's colour profile, often of a megabyte. The press's name stays."""
    pdf = mupdf.pdf_document_from_fz_document(document.this)
    intents = mupdf.pdf_dict_getp(mupdf.pdf_trailer(pdf), "Root/OutputIntents")
    for index in range(mupdf.pdf_array_len(intents)):
        intent = mupdf.pdf_array_get(intents, index)
        if mupdf.pdf_to_name(mupdf.pdf_dict_gets(intent, "S")) == "GTS_PDFX":
            mupdf.pdf_dict_dels(intent, "DestOutputProfile")


def _save(document: pymupdf.Document, name: str) -> int:
    garbage = UNUSED_AND_DUPLICATES if document.xref_length() <= MAX_OBJECTS_COMPARED else UNUSED
    document.save(name, garbage=garbage, deflate=True, use_objstms=True, encryption=pymupdf.PDF_ENCRYPT_KEEP)
    return os.path.getsize(name)


class Shrinker:
    def __init__(self, password: str | None, trims_fonts: bool, for_screen: bool) -> None:
        self._for_screen = for_screen
        self._password = password
        self._trims_fonts = trims_fonts
        self._attempts = 0
        with open_pdf("file.pdf", password) as document:
            self.has_location = remove_locations(document)
            self._pictures = find_pictures(document)
            refuse_if_content_was_lost(document)

    def attempt(self, settings: Settings) -> Attempt:
        """Each attempt takes half of the progress that is left."""
        self._attempts += 1
        name = f"attempt-{self._attempts}.pdf"
        lowered = []
        with open_pdf("file.pdf", self._password) as document:
            if self.has_location:
                remove_locations(document)
            for done, dpi in enumerate(shrink_pictures(document, self._pictures, settings), 1):
                lowered += [round(dpi)] if dpi else []
                progress(1 - (2 - done / len(self._pictures)) / 2**self._attempts)
            refuse_if_content_was_lost(document)
            _drop_editors_data(document)
            if self._for_screen:
                _drop_press_profiles(document)
            # A form keeps its whole fonts, because new entries may use other letters.
            if self._trims_fonts and not document.is_form_pdf:
                document.subset_fonts()
            return Attempt(_save(document, name), name, min(lowered, default=None))

    def fit(self, max_bytes: int, all_legible: bool) -> Attempt:
        """Returns the least compressed attempt that fits, or else one that is small and still easy to read.

        With `all_legible`, every picture is treated as a scan, and a miss returns the smallest attempt.
        """
        gentle, strong = 0.0, len(SCALE) - 1.0
        large = self.attempt(_settings(gentle))
        if large.size <= max_bytes or not self._pictures:
            return large
        small = self.attempt(_settings(strong, all_legible))
        if small.size > max_bytes:
            return small if all_legible else self.attempt(WHEN_TARGET_MISSED)
        while small.size < CLOSE_ENOUGH * max_bytes and self._attempts < MAX_ATTEMPTS:
            # Size falls about exponentially with strength.
            share = math.log(large.size / (0.97 * max_bytes)) / math.log(large.size / small.size)
            strength = gentle + (strong - gentle) * min(max(share, 0.1), 0.9)
            candidate = self.attempt(_settings(strength, all_legible))
            if candidate.size <= max_bytes:
                strong, small = strength, candidate
            else:
                gentle, large = strength, candidate
        return small


def shrink(request: dict[str, Any]) -> dict[str, object] | None:
    """Returns the result's file name, or None if nothing improves on the original while keeping its look and text."""
    password, max_bytes = request.get("password"), request.get("max_bytes")
    for trims_fonts in (True, False):
        shrinker = Shrinker(password, trims_fonts, request.get("for_screen", False))
        best = (
            shrinker.fit(max_bytes, request.get("all_legible", False))
            if max_bytes
            else shrinker.attempt(_settings(STRENGTH_OF_LEVEL[request["level"]]))
        )
        if best.size >= os.path.getsize("file.pdf"):
            break
        with open_pdf("file.pdf", password) as original, open_pdf(best.name, password) as result:
            if difference(original, result) is None:
                return {"name": best.name, "dpi": best.dpi}
    return without_location(request) if shrinker.has_location else None


def without_location(request: dict[str, Any]) -> dict[str, object] | None:
    with open_pdf("file.pdf", request.get("password")) as document:
        if not remove_locations(document):
            return None
        _drop_editors_data(document)
        _save(document, name := "without-location.pdf")
    return {"name": name}
