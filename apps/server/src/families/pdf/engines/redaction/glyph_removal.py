"""Takes single glyphs out of a page's content, and leaves their room empty.

MuPDF's filter can remove glyphs too, but it often moves the rest of their line. It also multiplies the gaps of
condensed or stretched text by the square of its scale, which this undoes.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

import pikepdf
import pymupdf
from pdf_objects import items_of
from pikepdf import Array, Operator, String
from pymupdf import mupdf

SPACE = b" "


@dataclass
class TextState:
    font: Any = None
    size: float = 0
    letter_spacing: float = 0
    word_spacing: float = 0
    scale: float = 1


def _glyphs_in(text: bytes, font: Any) -> Iterator[tuple[bytes, float | None]]:
    """Each glyph's code, and its advance in thousandths of an em. A code that the font lacks is no glyph."""
    view, position = memoryview(bytearray(text) + b"\0"), 0
    end = mupdf.python_mutable_buffer_data(view[-1:])
    while position < len(text):
        length, code = mupdf.ll_pdf_decode_cmap(font.encoding, mupdf.python_mutable_buffer_data(view[position:]), end)
        glyph = mupdf.ll_pdf_lookup_cmap(font.encoding, code)
        metrics = mupdf.ll_pdf_lookup_vmtx if font.wmode else mupdf.ll_pdf_lookup_hmtx
        yield text[position : position + length], None if glyph < 0 else metrics(font, glyph).w
        position += length


def _resource(resources: Any, kind: str, name: Any) -> Any:
    return mupdf.pdf_dict_gets(mupdf.pdf_dict_gets(resources, kind), str(name)[1:])


class GlyphRemover:
    """Use it once after each pass through MuPDF's filter, which gives a page its own copy of each form."""

    def __init__(self, page: pymupdf.Page, orders: set[int]) -> None:
        """`orders` are places in the page's drawing order."""
        self.document, self.page, self.orders = page.parent, mupdf.pdf_page_from_fz_page(page.this), orders
        self.order = -1
        self.has_scaled_text = False
        self.scratch = pikepdf.new()
        self.fonts: list[Any] = []

    def _font(self, description: Any) -> Any:
        own = self.page.doc()
        self.fonts.append(mupdf.ll_pdf_load_font(own.m_internal, None, description.m_internal))
        return self.fonts[-1]

    def _shown(self, items: list[Any], state: TextState) -> list[Any] | None:
        """The items of a `TJ` without the removed glyphs, or None if they stay as they are."""
        kept: list[Any] = []
        is_changed = False

        def add(part: Any) -> None:
            # A removed word leaves one gap. A gap for each letter would give the letters away.
            kept.append(kept.pop() + part if kept and type(kept[-1]) is type(part) else part)

        for item in items:
            if not isinstance(item, String):
                is_scaled = state.scale not in (0, 1) and not state.font.wmode
                is_changed |= is_scaled
                add(float(item) / (state.scale**2 if is_scaled else 1))
                continue
            for code, advance in _glyphs_in(bytes(item), state.font):
                self.order += advance is not None
                if advance is None or self.order not in self.orders:
                    add(code)
                    continue
                is_changed = True
                spacing = state.letter_spacing + state.word_spacing * (code == SPACE)
                add(-float(advance + (1000 * spacing / state.size if state.size else 0)))
        return (
            [String(each) if isinstance(each, bytes) else Decimal(f"{each:.3f}") for each in kept]
            if is_changed
            else None
        )

    def _rewrite(self, xref: int, resources: Any, state: TextState) -> None:
        saved: list[TextState] = []
        written: list[Any] = []
        is_changed = False
        for instruction in pikepdf.parse_content_stream(self.scratch.make_stream(self.document.xref_stream(xref))):
            operands, operator = instruction
            name = str(operator)
            written.append(instruction)
            if name == "q":
                saved.append(replace(state))
            elif name == "Q" and saved:
                state = saved.pop()
            elif name == "Tf":
                state.font, state.size = self._font(_resource(resources, "Font", operands[0])), float(operands[1])
            elif name == "gs" and mupdf.pdf_is_array(
                font := mupdf.pdf_dict_gets(_resource(resources, "ExtGState", operands[0]), "Font")
            ):
                state.font, state.size = self._font(mupdf.pdf_array_get(font, 0)), mupdf.pdf_array_get_real(font, 1)
            elif name == "Tc":
                state.letter_spacing = float(operands[0])
            elif name == "Tw":
                state.word_spacing = float(operands[0])
            elif name == "Tz":
                state.scale, self.has_scaled_text = float(operands[0]) / 100, True
            elif name == "Do":
                target = _resource(resources, "XObject", operands[0])
                if mupdf.pdf_to_name(mupdf.pdf_dict_gets(target, "Subtype")) == "Form":
                    self._rewrite(mupdf.pdf_to_num(target), mupdf.pdf_dict_gets(target, "Resources"), replace(state))
            elif (
                name in ("Tj", "TJ") and state.font and (items := self._shown(items_of(operands[0]), state)) is not None
            ):
                written[-1], is_changed = ([Array(items)], Operator("TJ")), True
        if is_changed:
            self.document.update_stream(xref, pikepdf.unparse_content_stream(written))

    def remove(self) -> None:
        content = mupdf.pdf_to_num(mupdf.pdf_page_contents(self.page))
        try:
            self._rewrite(content, mupdf.pdf_page_resources(self.page), TextState())
        finally:
            for font in self.fonts:
                mupdf.ll_pdf_drop_font(font)
