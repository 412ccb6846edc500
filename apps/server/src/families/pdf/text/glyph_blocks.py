"""Builds a page's text from its glyphs, for pages that MuPDF's own reading gets wrong."""

from itertools import groupby

import pymupdf
from bidi_order import in_typing_order, is_right_to_left, is_set_from_left, starts_at_right
from clusters import join_marks, order_syllables
from glyph_rows import Row, read_rows, split_row
from glyphs import Glyph
from grouping import group_while
from letter_spacing import close_letter_spacing
from line_breaks import SOFT_HYPHEN
from overprint import without_overprint
from spans import Character, Span, TextBlock, TextLine, bounds
from symbol_fonts import symbols_of

# In ems, as in MuPDF.
PARAGRAPH_STEP, INDENT = 1.5, 0.5


def _characters(glyph: Glyph) -> list[Character]:
    step = glyph.width / len(glyph.text)
    starts = [glyph.start + step * index for index in range(len(glyph.text))]
    return [
        {"c": character, "bbox": glyph.box(start, start + step), "origin": glyph.point(start, glyph.baseline)}
        for character, start in zip(glyph.text, starts, strict=True)
    ]


def _span(glyphs: list[Glyph]) -> Span:
    style, characters = glyphs[0].style, [each for glyph in glyphs for each in _characters(glyph)]
    return {
        "text": "".join(glyph.text for glyph in glyphs),
        "chars": characters,
        "font": style.font,
        "size": style.size,
        "flags": style.flags,
        "color": style.color,
        "alpha": style.alpha,
        "ascender": style.ascender,
        "descender": style.descender,
        "bbox": bounds([each["bbox"] for each in characters]),
        "origin": characters[0]["origin"],
    }


def _line(glyphs: list[Glyph]) -> TextLine:
    for glyph in glyphs[:-1]:
        # Some fonts map their hyphen to the soft hyphen. Inside a line, a real soft hyphen would be invisible.
        if glyph.text == SOFT_HYPHEN and not glyph.is_actual_text:
            glyph.text = "-"
    spans = [_span(list(alike)) for _, alike in groupby(glyphs, key=lambda each: (each.style, round(each.baseline)))]
    box = bounds([span["bbox"] for span in spans])
    return {"spans": spans, "bbox": box, "dir": glyphs[0].style.direction, "wmode": 0}


def _text_of(rows: list[Row]) -> str:
    return "".join(glyph.text for row in rows for glyph in row)


def _is_same_block(above: Row, row: Row) -> bool:
    last, first = (max(each, key=lambda glyph: glyph.style.size) for each in (above, row))
    size, step = first.style.size, abs(first.baseline - last.baseline)
    indent = above[-1].end - row[-1].end if is_right_to_left(_text_of([row])) else row[0].start - above[0].start
    is_near = last.style.direction == first.style.direction and step <= PARAGRAPH_STEP * size
    return is_near and (step < size / 2 or indent <= INDENT * size)


def _is_set_from_left(rows: list[Row]) -> bool | None:
    return is_set_from_left([_text_of([row]) for row in rows])


def _is_flush_left(rows: list[Row], width: float) -> bool:
    """Right-to-left rows that all start at the left margin, and do not all reach the right one."""
    level = [row for row in rows if row[0].style.direction == (1, 0)]
    margin = min((row[0].start for row in level), default=0)
    from_right = [row for row in level if is_right_to_left(_text_of([row]))]
    is_ragged = any(row[-1].end < width - 2 * margin for row in from_right)
    return is_ragged and all(row[0].start < margin + row[0].style.size / 2 for row in from_right)


def _block(number: int, rows: list[Row], is_page_right_to_left: bool, is_page_from_left: bool) -> TextBlock:
    is_from_left = is_page_from_left if (own := _is_set_from_left(rows)) is None else own
    is_in_right_to_left = is_right_to_left(_text_of(rows)) if len(rows) > 1 else is_page_right_to_left
    lines: list[TextLine] = []
    for row in rows:
        pieces = [
            in_typing_order(piece, is_in_right_to_left=is_in_right_to_left, is_from_left=is_from_left)
            for piece in split_row(row)
        ]
        is_reversed = starts_at_right([_text_of([piece]) for piece in pieces], is_in_right_to_left)
        lines += map(_line, reversed(pieces) if is_reversed else pieces)
    return {"number": number, "type": 0, "bbox": bounds([line["bbox"] for line in lines]), "lines": lines}


def blocks_from_glyphs(page: pymupdf.Page, glyphs: list[Glyph]) -> list[TextBlock]:
    for glyph in glyphs:
        glyph.text = glyph.text if glyph.is_actual_text else glyph.text.translate(symbols_of(glyph.style.font))
    letters = join_marks(without_overprint(glyphs))
    close_letter_spacing(letters)
    rows = [order_syllables(row) for row in read_rows(letters)]
    groups = group_while(rows, lambda group, row: _is_same_block(group[-1], row))
    is_page_right_to_left = is_right_to_left(_text_of([glyphs]))
    if (is_from_left := _is_set_from_left(rows)) is None:
        is_from_left = _is_flush_left(rows, page.cropbox.width)
    return [_block(number, group, is_page_right_to_left, is_from_left) for number, group in enumerate(groups)]
