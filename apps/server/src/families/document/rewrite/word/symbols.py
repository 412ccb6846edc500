"""Replaces the characters of symbol fonts in a Word document."""

import re

from symbol_characters import FONTS, from_font

from .markup import Element, R, T, attribute, every, make, make_text, replace, set_property, text_of
from .styles import Styles

TEXT_FONT = "Times New Roman"
# If the font lacks a tick or a hand, LibreOffice renders it as a coloured emoji.
SIGNS, SIGN_FONT = re.compile("[\u2600-\u27bf]"), "DejaVu Sans"
NOT_IN_XML = re.compile("[\0-\x1f\ud800-\udfff\ufffe\uffff]")


def from_code(code: int, font: str) -> str:
    return from_font(NOT_IN_XML.sub("", chr(code)), font) if 0 <= code <= 0x10FFFF else ""


def use_text_font(run: Element) -> None:
    font = SIGN_FONT if SIGNS.search(text_of(run)) else TEXT_FONT
    set_property(run, make("rFonts", ascii=font, hAnsi=font))


def translate_symbols(root: Element, styles: Styles, keeps_unknown: bool = False) -> None:
    """With `keeps_unknown`, symbols of unknown fonts are not changed, for an engine that can render those fonts."""
    named = {name for fonts in styles.settings(root, "rFonts") for name in fonts.values()}
    if any(name.lower() in FONTS for name in named):
        for run in root.iter(R):
            translate_run(run, styles)
    for symbol in every(root, "sym"):
        if keeps_unknown and attribute(symbol, "font").lower() not in FONTS:
            continue
        code = attribute(symbol, "char")
        is_code = re.fullmatch(r"[\da-fA-F]{1,6}", code)
        run, text = symbol.getparent(), from_code(int(code, 16), attribute(symbol, "font")) if is_code else ""
        replace(symbol, [make_text(text)])
        if SIGNS.search(text) and text == text_of(run):
            use_text_font(run)


def translate_run(run: Element, styles: Styles) -> None:
    low, high = styles.font(run), styles.font(run, "hAnsi")
    if low.lower() not in FONTS and high.lower() not in FONTS:
        return
    for text in run.iterchildren(T):
        text.text = "".join(from_font(one, low if one.isascii() else high or low) for one in text.text or "")
    if every(run, "t sym"):
        use_text_font(run)
