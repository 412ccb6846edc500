"""Reads a page's characters in the order in which they were typed. Every text format is written from these."""

import re
import unicodedata

import pymupdf
from covered_glyphs import drop_hidden_characters, find_hidden, without_hidden
from covers import find_covers
from glyph_blocks import blocks_from_glyphs
from glyph_rows import ENTRY_FONT
from glyphs import Box, read_glyphs
from grouping import group_while
from letter_spacing import SPACED_WORD
from raised_text import mark_scripts
from recognised_lines import as_recognised
from spans import OCR_FONT, Span, TextBlock, TextLine, part_of
from symbol_fonts import symbols_of
from vertical_lines import vertical_blocks

FLAGS = pymupdf.TEXT_PRESERVE_WHITESPACE | pymupdf.TEXT_MEDIABOX_CLIP
DRAWN_FONT = re.compile(r"Type3 \((\d+) 0 R\)")
SEMIBOLD = 600
# Accents, soft hyphens, and the scripts whose glyphs are joined, reordered or written from the right.
NEEDS_GLYPHS = re.compile(
    "[\u00a8\u00ad\u00af\u00b4\u00b8\u02c6-\u02dd\u0300-\u036f\u0590-\u109f\u1780-\u17ff\uf700-\uf71a\ufb1d-\ufdff"
    "\ufe70-\ufefc]"
)
LOOSE_ACCENT = re.compile(r"[`^~][^\W\d]")
PRESENTATION_FORMS = re.compile("[\u2f00-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]+")
NOT_TEXT = re.compile("[\x00-\x08\x0a-\x1f\ud800-\udfff\ufeff\ufffe\uffff]")
# Word's bullets, for when their font has lost its name.
SYMBOL_BULLETS = re.compile("[\uf0b7\uf0a7\uf0d8\uf076\uf0fc]")
INNER_SOFT_HYPHEN = re.compile("\u00ad(?=.)")


def clean(text: str) -> str:
    """Replaces presentation forms by plain letters, and removes the characters that XML forbids."""
    if text.isascii() and text.isprintable():
        return text
    typed = PRESENTATION_FORMS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return SYMBOL_BULLETS.sub("•", INNER_SOFT_HYPHEN.sub("", NOT_TEXT.sub("", typed)))


def _lines(blocks: list[TextBlock]) -> list[TextLine]:
    return [line for block in blocks for line in block["lines"]]


def _touch(lines: list[TextLine]) -> bool:
    """Lines touch on one baseline where there is an overprint, a value in a blank, or a separate footnote mark."""
    inked = [line for line in lines if any(span["text"].strip() for span in line["spans"])]
    # Vertical lines, as on a chart's axis, are compared as if they were horizontal.
    upright = [(y0, x0, y1, x1) for line in inked if line["dir"][0] == 0 for x0, y0, x1, y1 in [line["bbox"]]]
    return _any_meet([line["bbox"] for line in inked if line["dir"][0] != 0]) or _any_meet(upright)


def _any_meet(boxes: list[Box]) -> bool:
    boxes.sort(key=lambda box: box[1])
    for at, (left, top, right, bottom) in enumerate(boxes):
        for other in range(at + 1, len(boxes)):
            other_left, other_top, other_right, other_bottom = boxes[other]
            if other_top > (top + bottom) / 2:
                break
            is_level = min(bottom, other_bottom) - other_top > 0.5 * min(bottom - top, other_bottom - other_top)
            if is_level and other_left < right + 1 and left < other_right + 1:
                return True
    return False


def _needs_glyphs(lines: list[TextLine], has_hidden: bool) -> bool:
    """MuPDF reads plain pages correctly, and many times faster."""
    spans = [span for line in lines for span in line["spans"]]
    fonts = {span["font"] for span in spans}
    # Tesseract's text is in typing order already, and its glyphs have no true shapes.
    if OCR_FONT in fonts or any(line["wmode"] for line in lines):
        return False
    text = "".join(span["text"] for span in spans)
    has_marks = any(pattern.search(text) for pattern in (NEEDS_GLYPHS, LOOSE_ACCENT, SPACED_WORD))
    return has_hidden or ENTRY_FONT in fonts or has_marks or _touch(lines)


def _may_have_scripts(line: TextLine) -> bool:
    return len({(round(span["size"]), span["flags"] & pymupdf.TEXT_FONT_SUPERSCRIPT) for span in line["spans"]}) > 1


def _translate_symbols(span: Span) -> None:
    if table := symbols_of(span["font"]):
        span["text"] = span["text"].translate(table)
        for character in span.get("chars", []):
            character["c"] = character["c"].translate(table)


def _by_mupdf(text: pymupdf.TextPage, blocks: list[TextBlock], with_characters: bool) -> list[TextBlock]:
    if with_characters or any(map(_may_have_scripts, _lines(blocks))):
        blocks = text.extractRAWDICT()["blocks"]
    for line in _lines(blocks):
        for span in line["spans"]:
            if "chars" in span:
                span["text"] = "".join(character["c"] for character in span["chars"])
            _translate_symbols(span)
        if len(line["spans"]) > 1 and "chars" in line["spans"][0]:
            line["spans"] = [part for span in line["spans"] for part in _by_baseline(span, line)]
    return blocks


def _by_baseline(span: Span, line: TextLine) -> list[Span]:
    """MuPDF leaves small text in one span where a subscript follows small text on the baseline."""
    characters = span["chars"]
    if line["dir"] != (1, 0) or len(characters) < 2 or characters[0]["origin"][1] == characters[-1]["origin"][1]:
        return [span]
    max_shift = 0.05 * span["size"]
    parts = group_while(characters, lambda part, each: abs(each["origin"][1] - part[-1]["origin"][1]) <= max_shift)
    return [part_of(span, part) for part in parts]


def _name_drawn_fonts(document: pymupdf.Document, lines: list[TextLine]) -> None:
    """Browsers print many web fonts as Type 3 fonts, whose name and weight MuPDF does not read."""
    spans = [span for line in lines for span in line["spans"] if span["font"].startswith("Type3")]
    for font in {span["font"] for span in spans}:
        number = int(match[1]) if (match := DRAWN_FONT.fullmatch(font)) else 0
        if not 0 < number < document.xref_length():
            continue
        keys = ("FontName", "FontWeight", "ItalicAngle")
        name, weight, slant = (document.xref_get_key(number, f"FontDescriptor/{key}")[1] for key in keys)
        is_bold = "Bold" in name or (weight.isdecimal() and int(weight) >= SEMIBOLD)
        flags = pymupdf.TEXT_FONT_BOLD * is_bold | pymupdf.TEXT_FONT_ITALIC * (slant not in ("0", "null"))
        for span in (each for each in spans if each["font"] == font and name.startswith("/")):
            span["font"], span["flags"] = name[1:].rpartition("+")[2], span["flags"] | flags


def read_blocks(page: pymupdf.Page, *, with_characters: bool = False, with_covered: bool = False) -> list[TextBlock]:
    """In drawing order, in the coordinates of the unrotated page."""
    text = page.get_textpage(flags=FLAGS)
    blocks: list[TextBlock] = text.extractDICT()["blocks"]
    covers = [] if with_covered else find_covers(page, _lines(blocks))
    glyphs = read_glyphs(page) if covers else []
    hidden = find_hidden(page, glyphs, covers) if covers else {}
    is_vertical = bool(vertical_blocks(_lines(blocks)))
    if not is_vertical and _needs_glyphs(_lines(blocks), bool(hidden)):
        blocks = blocks_from_glyphs(page, without_hidden(glyphs, hidden) if hidden else glyphs or read_glyphs(page))
    else:
        blocks = _by_mupdf(text, blocks, with_characters or bool(hidden))
        if hidden:
            drop_hidden_characters(page, blocks, hidden)
    if is_vertical:
        return vertical_blocks(_lines(blocks)) or blocks
    for block in blocks:
        if all(span["font"] == OCR_FONT for line in block["lines"] for span in line["spans"]):
            block["lines"] = as_recognised(block["lines"])
    _name_drawn_fonts(page.parent, _lines(blocks))
    for line in _lines(blocks):
        if len(line["spans"]) > 1:
            mark_scripts(line)
    return blocks
