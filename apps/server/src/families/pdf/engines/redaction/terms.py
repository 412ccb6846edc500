"""Finds the user's terms in a text, whatever its letter case, accents, ligatures, spaces and hyphens."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from itertools import product

REPLACEMENT = "***"
# A term of this length is unlikely to be formed by chance from the ends of two other words.
LONG_TERM = 8
# Fewer single letters or digits in a row are more often the cells of a table.
MIN_SPACED_GAPS = 3
SAME_LETTERS = str.maketrans(
    {
        **dict(zip("øłđðħıیىکۀةς", "olddhiييكههσ", strict=True)),
        **dict.fromkeys("‘’‚ʼ′", "'"),
        **dict.fromkeys("“”„", '"'),
        "æ": "ae",
        "œ": "oe",
        # What Word says of Calibri's ligature.
        "ɵ": "ti",
    }
)
# Accents that TeX draws on their own, Arabic's stretching stroke, and Indic vowels that are drawn before their letter.
IGNORED = "ˆˇ`ـ\u093f\u09bf\u09c7\u09c8\u0a3f\u0abf\u0bc6\u0bc7\u0bc8\u0d46\u0d47\u0d48"
KANA_VOICING = "\u3099\u309a"
WITHOUT_SPACES = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff]")
OCR_CONFUSIONS = str.maketrans("1l|!05", "iiiios")
LAM_ALEF = "لا"
# Stands for a glyph of which the font does not say what it is. That is often a ligature or an accent.
UNKNOWN = "\ufffd"
MAX_LIGATURE = 3
MIN_KNOWN_SHARE = 0.6


class Gap(IntEnum):
    """What stands between two letters."""

    # A hyphen at a line's end.
    HYPHENATION = 1
    # A line's end, a hyphen, a thin space, or room between glyphs. It may be inside a word.
    WEAK = 2
    SPACE = 3


@cache
def _fold_character(character: str) -> str | Gap:
    category = unicodedata.category(character)
    if character in " \t":
        return Gap.SPACE
    if character.isspace() or category in ("Pd", "Pc") or character == "−":
        return Gap.WEAK
    if category in ("Cf", "Cc") or (category == "Sk" and character != "^") or "\ufe00" <= character <= "\ufe0f":
        return ""
    if category == "Nd":
        return str(unicodedata.digit(character))
    if "\uac00" <= character <= "\ud7af":
        return character
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    kept = (
        each for each in parts if each in KANA_VOICING or not (unicodedata.combining(each) or each in IGNORED + " ")
    )
    return "".join(kept).translate(SAME_LETTERS)


@dataclass
class Folded:
    """A text without the differences that a search ignores."""

    letters: str = ""
    # For each letter, the index of the character or glyph that it came from.
    sources: list[int] = field(default_factory=list)
    # By the position of the letter that follows.
    gaps: dict[int, Gap] = field(default_factory=dict)

    def is_boundary(self, position: int) -> bool:
        if position in (0, len(self.letters)) or position in self.gaps:
            return self.gaps.get(position) != Gap.HYPHENATION
        pair = self.letters[position - 1 : position + 1]
        return not pair.isalnum() or bool(WITHOUT_SPACES.search(pair))


def fold(pieces: Iterable[str]) -> Folded:
    letters: list[str] = []
    folded = Folded()
    for source, piece in enumerate(pieces):
        for character in piece:
            value = _fold_character(character)
            if isinstance(value, Gap):
                folded.gaps[len(letters)] = max(value, folded.gaps.get(len(letters), value))
            else:
                letters += value
                folded.sources += [source] * len(value)
    folded.letters = "".join(letters)
    return folded


class Term:
    def __init__(self, text: str, index: int, whole_words: bool) -> None:
        self.text, self.index, self.whole_words = text, index, whole_words
        self.folded = fold(unicodedata.normalize("NFC", text))
        # PDFs disagree on the order of the two letters in this ligature.
        first, *others = self.folded.letters.split(LAM_ALEF, 4)
        endings = product(*([LAM_ALEF + part, LAM_ALEF[::-1] + part] for part in others))
        self.spellings = [first + "".join(ending) for ending in endings] if self.folded.letters else []

    def accepts(self, text: Folded, start: int) -> bool:
        """Whether the term's letters at `start` are the term, and not the ends of other words."""
        length = len(self.folded.letters)
        is_whole = text.is_boundary(start) and text.is_boundary(start + length)
        if self.whole_words and not is_whole:
            return False
        extra = [
            text.gaps[start + at]
            for at in range(1, length)
            if text.gaps.get(start + at, Gap.HYPHENATION) != Gap.HYPHENATION
            and at not in self.folded.gaps
            and not WITHOUT_SPACES.search(self.folded.letters, at - 1, at + 1)
            and self.folded.letters[at - 1 : at + 1].isalnum()
        ]
        if not extra:
            # The words of a short term may be written as one, but not inside another word.
            is_joined = any(0 < at < length and start + at not in text.gaps for at in self.folded.gaps)
            return not is_joined or is_whole or length >= LONG_TERM or bool(WITHOUT_SPACES.search(self.text))
        if length >= LONG_TERM:
            return is_whole or (Gap.SPACE not in extra and text.is_boundary(start))
        is_letter_spaced = len(extra) + len(self.folded.gaps) >= length - 1 >= MIN_SPACED_GAPS
        return is_whole and (is_letter_spaced or (Gap.SPACE not in extra and not self.folded.letters.isdigit()))

    def spans_in(self, text: Folded, *, is_recognised: bool = False) -> Iterator[tuple[int, int]]:
        letters = as_compared(text.letters, is_recognised)
        for spelling in self.spellings:
            spelling = as_compared(spelling, is_recognised)
            start = letters.find(spelling)
            while start >= 0:
                if is_found := self.accepts(text, start):
                    yield start, start + len(spelling)
                start = letters.find(spelling, start + (len(spelling) if is_found else 1))

    def spans_with_unknown_glyphs(self, text: Folded) -> Iterator[tuple[int, int]]:
        """Where the known letters fit the term, and unknown glyphs could be the others."""
        letters, wanted = text.letters, self.folded.letters
        for start in range(len(letters)) if UNKNOWN in letters else []:
            # How many of the term's letters the glyphs so far may have spelt.
            counts, known, best = {0}, 0, (0, 0)
            for position in range(start, min(len(letters), start + 2 * len(wanted))):
                if letters[position] == UNKNOWN:
                    counts = {count + more for count in counts for more in range(MAX_LIGATURE + 1)}
                else:
                    counts = {count + 1 for count in counts if wanted[count : count + 1] == letters[position]}
                    known += 1
                if not counts:
                    break
                if len(wanted) in counts and known > best[0]:
                    best = known, position + 1
            known, end = best
            if not max(3, MIN_KNOWN_SHARE * len(wanted)) <= known < end - start or (
                known == len(wanted) and letters[start] == UNKNOWN
            ):
                continue
            is_whole = text.is_boundary(start) and text.is_boundary(end)
            if sum(start < gap < end for gap in text.gaps) <= len(self.folded.gaps) and (
                is_whole or not self.whole_words
            ):
                yield start, end


def as_compared(letters: str, is_recognised: bool) -> str:
    return letters.translate(OCR_CONFUSIONS) if is_recognised else letters


def _fold_string(text: str) -> Folded:
    folded = fold(text)
    for hyphen in re.finditer(r"(?<=\w)[-\u00ad\u2010][ \t]*[\r\n]\s*(?=\w)", text):
        folded.gaps[bisect_left(folded.sources, hyphen.start())] = Gap.HYPHENATION
    return folded


def find_in(text: str, terms: list[Term]) -> list[tuple[Term, int, int]]:
    """Each occurrence in a text that is not on a page, with its start and end."""
    # Addresses and names of files join words with these.
    readings = dict.fromkeys([text, re.sub(r"(?<=\w)[.+/](?=\w)", "-", text)])
    found = {
        (term, folded.sources[start], folded.sources[end - 1] + 1)
        for folded in map(_fold_string, readings)
        for term in terms
        for start, end in term.spans_in(folded)
    }
    return sorted(found, key=lambda each: each[1:])


def without_terms(text: str, terms: list[Term]) -> str:
    parts, position = [], 0
    for _, start, end in find_in(text, terms):
        if start >= position:
            parts += [text[position:start], REPLACEMENT]
        position = max(position, end)
        while position < len(text) and unicodedata.combining(text[position]):
            position += 1
    return "".join([*parts, text[position:]])
