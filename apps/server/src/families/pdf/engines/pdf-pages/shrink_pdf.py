"""Makes a PDF smaller. Its pages are not redrawn, so text, links, bookmarks and forms stay as they are."""

import math
import os
from typing import Any, NamedTuple

import pymupdf
from compare_pages import difference
from filewright_worker import progress
from font_survey import survey_fonts
from locations import remove_locations
from pdf_file import open_pdf, refuse_if_content_was_lost
from rewrite import open_to_rewrite, save_rewritten
from shrink_fonts import letters_look_alike, shrink_fonts
from shrink_objects import drop_editors_data, drop_press_profiles, is_pdfa_1, merge_duplicates, repack_streams, save
from shrink_pictures import Encoded, Pictures, Setting, Settings

# Resolution and JPEG quality, from the lightest compression to the strongest that leaves a photo recognisable.
SCALE = [(600, 95), (220, 85), (150, 72), (100, 55), (60, 35), (40, 20)]
STRONGEST = len(SCALE) - 1.0
# Below this, ordinary print can no longer be read.
LEGIBLE = Setting(100, 30)
# Used when the target size cannot be reached, because the strongest setting would then gain nothing.
WHEN_TARGET_MISSED = Settings(photos=Setting(150, 55), scans=Setting(200, 55))
STRENGTH_OF_LEVEL = {"low": 1, "medium": 2, "high": 3}
MAX_ATTEMPTS = 7
CLOSE_ENOUGH = 0.93
# The usual fall in the logarithm of the pictures' size, for one step of the scale.
USUAL_SLOPE = 1.2
# A picture's dictionary may get longer when it is written again.
SPARE_BYTES = {"file": 200, "picture": 30}
TIDIED, RESULT = "tidied.pdf", "result.pdf"


class Attempt(NamedTuple):
    strength: float
    # Of all the pictures.
    size: int
    encoded: list[Encoded]


def _settings(strength: float, all_legible: bool = False) -> Settings:
    step = min(int(strength), len(SCALE) - 2)
    (dpi, quality), (next_dpi, next_quality) = SCALE[step : step + 2]
    share = strength - step
    photos = Setting(dpi * (next_dpi / dpi) ** share, round(quality + (next_quality - quality) * share))
    scans = Setting(max(photos.dpi, LEGIBLE.dpi), max(photos.quality, LEGIBLE.quality))
    return Settings(scans if all_legible else photos, scans)


def _encode(pictures: Pictures, settings: Settings, done_before: int = 0) -> list[Encoded]:
    """Each attempt takes half of the progress that is left."""
    encoded = []
    for done, picture in enumerate(pictures.encode(settings), 1):
        encoded += [picture] if picture else []
        progress(1 - (2 - done / len(pictures.sources)) / 2 ** (done_before + 1))
    return encoded


def _next_strength(fits: Attempt | None, large: Attempt | None, last: Attempt, aim: float) -> float:
    """Size falls about exponentially with strength."""
    if fits and large:
        share = math.log(large.size / aim) / math.log(large.size / fits.size)
        return large.strength + (fits.strength - large.strength) * min(max(share, 0.1), 0.9)
    step = math.log(last.size / aim) / USUAL_SLOPE
    return min(max(last.strength + math.copysign(max(abs(step), 0.1), step), 0), STRONGEST)


def _fit(pictures: Pictures, limit: int, all_legible: bool) -> list[Encoded]:
    """Returns the least compressed pictures that fit, or else ones that are small and still easy to read.

    With `all_legible`, every picture is treated as a scan, and a miss returns the smallest.
    """
    fits = large = None
    strength = float(STRENGTH_OF_LEVEL["medium"]) if limit > 0 else STRONGEST
    for done in range(MAX_ATTEMPTS):
        encoded = _encode(pictures, _settings(strength, all_legible), done)
        last = Attempt(strength, pictures.size_with(encoded), encoded)
        fits, large = (last, large) if last.size <= limit else (fits, last)
        if (fits and (fits.size >= CLOSE_ENOUGH * limit or fits.strength == 0)) or (not fits and strength == STRONGEST):
            break
        strength = _next_strength(fits, large, last, limit * (1 + CLOSE_ENOUGH) / 2)
        # Pictures that hardly respond would use up the attempts before either end of the scale is tried.
        if done >= 2 and not (fits and large):
            strength = 0 if fits else STRONGEST
    if fits:
        return fits.encoded
    return last.encoded if all_legible else _encode(pictures, WHEN_TARGET_MISSED, MAX_ATTEMPTS)


def _unsigned(request: dict[str, Any]) -> str:
    """Returns the name of the file to work on. A signature would not hold for any result."""
    if not request.get("signed"):
        return "file.pdf"
    with open_to_rewrite("file.pdf", request.get("password")) as pdf:
        save_rewritten(pdf, name := "unsigned.pdf")
    return name


def _tidy(source: str, password: str | None, keeps_hints: bool) -> bool:
    """Writes `TIDIED`, which has the original's pictures. Returns whether a location was removed."""
    # If a letter changes, less is done to the fonts: first only what MuPDF does, and then nothing.
    for font_work in ("all", "mupdf", None):
        with open_pdf(source, password) as document:
            has_location = remove_locations(document)
            refuse_if_content_was_lost(document)
            drop_editors_data(document)
            if font_work and not is_pdfa_1(document):
                shrink_fonts(document, survey_fonts(source, password) if font_work == "all" else None, keeps_hints)
            repack_streams(document)
            merge_duplicates(document)
            save(document, TIDIED)
        with open_pdf(source, password) as original, open_pdf(TIDIED, password) as tidied:
            if not font_work or letters_look_alike(original, tidied):
                break
    return has_location


def _shrink_tidied(document: pymupdf.Document, request: dict[str, Any]) -> dict[str, Any]:
    max_bytes, size = request.get("max_bytes"), os.path.getsize(TIDIED)
    if max_bytes and size <= max_bytes:
        return {"name": TIDIED}
    # The pictures of the other levels are too coarse for a press.
    lost_profile = bool(max_bytes or request["level"] != "low") and drop_press_profiles(document)
    if lost_profile and max_bytes:
        with open_pdf(TIDIED, request.get("password")) as copy:
            drop_press_profiles(copy)
            size = save(copy, RESULT)
    pictures = Pictures(document, keeps_decoded=bool(max_bytes))
    if not max_bytes:
        encoded = _encode(pictures, _settings(STRENGTH_OF_LEVEL[request["level"]]))
    elif size <= max_bytes or not pictures.sources:
        encoded = []
    else:
        rest = size - pictures.size_with([]) + SPARE_BYTES["file"] + SPARE_BYTES["picture"] * len(pictures.sources)
        encoded = _fit(pictures, max_bytes - rest, request.get("all_legible", False))
    pictures.store(encoded)
    refuse_if_content_was_lost(document)
    save(document, RESULT)
    dpi = min((round(each.dpi) for each in encoded if each.dpi), default=None)
    return {"name": RESULT, "dpi": dpi, "lost_profile": lost_profile}


def shrink(request: dict[str, Any]) -> dict[str, object] | None:
    """Returns the result's file name, or None if nothing improves on the original while keeping its look and text."""
    source, password = _unsigned(request), request.get("password")
    has_location = _tidy(source, password, keeps_hints=request["level"] == "low" and not request.get("max_bytes"))
    with open_pdf(TIDIED, password) as document:
        best = _shrink_tidied(document, request)
    if os.path.getsize(best["name"]) < os.path.getsize("file.pdf"):
        with open_pdf(source, password) as original, open_pdf(best["name"], password) as result:
            if difference(original, result) is None:
                return best
    return without_location(request) if has_location else None


def without_location(request: dict[str, Any]) -> dict[str, object] | None:
    with open_pdf(_unsigned(request), request.get("password")) as document:
        if not remove_locations(document):
            return None
        drop_editors_data(document)
        save(document, name := "without-location.pdf")
    return {"name": name}
