"""Finds the glyphs that the codes of a simple font can mean."""

from dataclasses import dataclass, field
from functools import cache, lru_cache

from fontTools import agl
from fontTools.encodings.MacRoman import MacRoman
from fontTools.encodings.StandardEncoding import StandardEncoding

letter_of = lru_cache(maxsize=4096)(agl.toUnicode)


@cache
def letters_of_code(code: int) -> str:
    """What it means in each of the usual encodings."""
    letters = (bytes([code]).decode(each, "ignore") for each in ("cp1252", "mac-roman"))
    return "".join(letters) + str(letter_of(StandardEncoding[code]))


@dataclass
class Usage:
    codes: set[int] = field(default_factory=set)
    # The glyphs that the PDF names for its codes.
    names: set[str] = field(default_factory=set)


def wanted_glyphs(glyphs: list[str], own_encoding: list[str], usage: Usage) -> set[str]:
    """Viewers differ in how they find a code's glyph, so every glyph that one of them might choose is kept."""
    encodings = (own_encoding, StandardEncoding, MacRoman)
    names = usage.names | {encoding[code] for encoding in encodings for code in usage.codes}
    names |= {".notdef", "space", "hyphen", "bullet"}
    letters = {*map(letter_of, names), *bytes(usage.codes).decode("cp1252", "ignore")} - {""}
    return {glyph for glyph in glyphs if glyph in names or letter_of(glyph) in letters}
