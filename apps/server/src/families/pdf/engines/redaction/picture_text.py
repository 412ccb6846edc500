"""Reads the words in a picture with Tesseract, and where they are."""

import hashlib
import io
import os
import re
import subprocess
from collections import defaultdict
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from lettered_part import lettered_part
from mark_lines import Line, chained
from marks import BOTTOM, TOP, Mark, Point, mark_of
from PIL import Image, ImageOps
from terms import Term

DPI = 250
MAX_PIXELS = 30e6
MAX_SIDE = 16_000
MIN_SIDE = 10
MARGIN = 20
TURNS = (0, 3, 1, 2)
# A share of a word's height, for the soft edges of its letters.
PADDING = 0.1
# Tesseract's confidence runs from 0 to 100. Text that is upside down or sideways gets far less than this.
SURE_WORD, CERTAIN_WORD = 70, 88
# One wrong letter in six.
LONG_WORD, NEARLY_SAME = re.compile(r"[^\W\d]{6,}"), 0.83
# Its page segmentation modes. The second finds words that stand alone, but follows a slanted line less well.
BY_LAYOUT, SCATTERED = "3", "11"
# The models for a term's letters. The English one reads no accents, and no other script.
MODELS = {
    "[äöüß]": "deu",
    "[àâçéèêëîïôùûœ]": "fra",
    "[áíñóú]": "spa",
    "[ãõ]": "por",
    "[ìò]": "ita",
    "[ąćęłńśźż]": "pol",
}
SCRIPTS = {
    "[\u0370-\u03ff]": ["ell"],
    "[\u0400-\u04ff]": ["rus"],
    "[\u0590-\u05ff]": ["heb"],
    "[\u0600-\u06ff]": ["ara"],
    "[\u0900-\u097f]": ["hin"],
    "[\u0e00-\u0e7f]": ["tha"],
    "[\u3040-\u30ff]": ["jpn"],
    "[\u4e00-\u9fff]": ["chi_sim", "jpn"],
    "[\uac00-\ud7af]": ["kor"],
}
LATIN = re.compile("[\u0000-\u024f\u1e00-\u1eff]")


class Word(NamedTuple):
    text: str
    confidence: float
    # In pixels of the picture that was given, in the word's own orientation.
    bottom_left: Point
    bottom_right: Point
    top_left: Point


@cache
def _installed() -> set[str]:
    return set(subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True, check=True).stdout.split())


def _script_models(letter: str) -> list[str]:
    return [
        name
        for letters, names in SCRIPTS.items()
        if re.match(letters, letter)
        for name in names
        if name in _installed()
    ]


def is_readable(term: Term) -> bool:
    """Whether OCR knows the term's script."""
    return all(LATIN.match(letter) or _script_models(letter) for letter in term.folded.letters if letter.isalpha())


def _model_sets(terms: list[Term]) -> list[str]:
    """Each script is read on its own, since Tesseract mixes up those that it is given together."""
    text = "".join(term.text for term in terms).lower()
    scripts = {name for letter in set(text) for name in _script_models(letter)}
    latin = ["eng", *(name for letters, name in MODELS.items() if re.search(letters, text) and name in _installed())]
    has_latin = any(LATIN.match(letter) and letter.isalnum() for letter in text)
    return [*(["+".join(latin)] if has_latin else []), *sorted(scripts)]


def zoom_for(width: float, height: float) -> float:
    """Pixels for each point of a page."""
    return float(min(DPI / 72, (MAX_PIXELS / max(1, width * height)) ** 0.5, MAX_SIDE / max(1, width, height)))


def _read(picture: Image.Image, models: str, mode: str, turns: int) -> list[list[Word]]:
    data = io.BytesIO()
    picture.rotate(90 * turns, expand=True).save(data, "PPM")
    command = ["tesseract", "-", "-", "-l", models, "--psm", mode, "--dpi", str(DPI), "tsv"]
    # Tesseract's own threads spin when the cores are busy.
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    table = subprocess.run(command, input=data.getvalue(), capture_output=True, check=True, env=environment).stdout
    width, height = picture.size

    def unturned(x: float, y: float) -> Point:
        return [(x, y), (width - y, x), (width - x, height - y), (y, height - x)][turns]

    lines: dict[tuple[str, ...], list[Word]] = defaultdict(list)
    for row in (line.split("\t") for line in table.decode().splitlines()[1:]):
        if row[11].strip():
            left, top, wide, tall = map(float, row[6:10])
            pad = 1 + PADDING * min(wide, tall)
            left, top, right, bottom = left - pad, top - pad, left + wide + pad, top + tall + pad
            corners = unturned(left, bottom), unturned(right, bottom), unturned(left, top)
            lines[tuple(row[2:5])].append(Word(row[11].strip(), float(row[10]), *corners))
    return list(lines.values())


def _sure_and_unsure(lines: list[list[Word]]) -> tuple[int, int]:
    words = [word for line in lines for word in line]
    sure = sum(
        len(word.text)
        for word in words
        if word.confidence >= SURE_WORD and (len(word.text) > 2 or not word.text.isascii())
    )
    return sure, sum(len(word.text) for word in words if word.confidence < SURE_WORD)


class PictureReader:
    """Reads each picture once, so a logo on every page costs little."""

    def __init__(self, terms: list[Term], first: "PictureReader | None" = None) -> None:
        """A proof reads in another mode than the `first` reader, and only at the turns at which that found text."""
        self.models, self.first = _model_sets(terms), first
        self.mode = SCATTERED if first else BY_LAYOUT
        self.known: dict[bytes, tuple[list[list[Word]], set[int]]] = {}
        # The pages that had a picture to read, and those of them in which it had anything like a word.
        self.turns: dict[int, set[int]] = {}
        self.pages_with_words: set[int] = set()
        # The pages whose text is drawn and read too.
        self.garbled_pages: set[int] = first.garbled_pages if first else set()
        self.long_words = [word for term in terms for word in LONG_WORD.findall(term.text.lower())]

    def _read_any_way_up(self, picture: Image.Image, page: int) -> tuple[list[list[Word]], set[int]]:
        """Returns the lines, and the quarter turns at which there were any."""
        found: list[list[Word]] = []
        useful = set()
        for turns in (
            TURNS if self.first is None else [each for each in TURNS if each in self.first.turns.get(page, TURNS)]
        ):
            readings = [_read(picture, models, self.mode, turns) for models in self.models]
            if not any(readings) and self.mode != SCATTERED and not turns:
                readings = [_read(picture, models, SCATTERED, turns) for models in self.models]
            counts = list(map(_sure_and_unsure, readings))
            lines = [line for reading in readings for line in reading if not turns or _sure_and_unsure([line])[0]]
            found += lines
            useful |= {turns} if lines or not turns else set()
            if not found or any(sure > max(3, unsure) for sure, unsure in counts):
                break
        return found, useful

    def _corrected(self, word: Word) -> str:
        """A doubtful word that is nearly a word of a term counts as that word."""
        if word.confidence >= CERTAIN_WORD or any(each in word.text.lower() for each in self.long_words):
            return word.text
        near = get_close_matches(word.text.lower().strip(".,;:!?()\"'"), self.long_words, 1, NEARLY_SAME)
        return near[0] if near else word.text

    def lines_in(self, picture: Image.Image, page: int, to_page: Callable[[Point], Point]) -> list[Line]:
        """`picture` is grey, and `to_page` maps its pixels to the page."""
        ink = lettered_part(picture)
        if not ink:
            return []
        cropped = ImageOps.expand(picture.crop(ink), MARGIN, 255)
        key = hashlib.sha256(f"{cropped.size}".encode() + cropped.tobytes()).digest()
        if key not in self.known:
            self.known[key] = self._read_any_way_up(cropped, page)
        words, turns = self.known[key]
        self.turns[page] = self.turns.get(page, set()) | turns
        self.pages_with_words |= {page} if words else set()

        def marks_of(word: Word) -> list[Mark]:
            (x, y), right, top = (to_page((px + ink[0] - MARGIN, py + ink[1] - MARGIN)) for px, py in word[2:])
            up_x, up_y = (top[0] - x) / (TOP - BOTTOM), (top[1] - y) / (TOP - BOTTOM)
            mark = mark_of(
                self._corrected(word), (right[0] - x, right[1] - y, up_x, up_y, x - BOTTOM * up_x, y - BOTTOM * up_y), 1
            )
            return [mark._replace(text="\u2009", width=0), mark]

        lines = [
            Line([mark for word in line for mark in marks_of(word)][1:], page, is_recognised=True) for line in words
        ]
        return chained([line for line in lines if line.folded.letters])
