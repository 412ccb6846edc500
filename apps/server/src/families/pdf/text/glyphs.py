"""The glyphs that a page draws, each with the text that it represents."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import pymupdf
from pymupdf import mupdf

Box = tuple[float, float, float, float]
UNKNOWN = "\ufffd"


class Style(NamedTuple):
    font: str
    size: float
    flags: int
    color: int
    alpha: int
    ascender: float
    descender: float
    direction: tuple[float, float]


@dataclass(slots=True, eq=False)
class Glyph:
    """Positions are measured along the text's direction and down from it, so that every angle is handled alike."""

    # In typing order. A ligature or a syllable has several characters.
    text: str
    start: float
    end: float
    baseline: float
    style: Style
    # The centre of its shape. For a glyph without width, this shows which letter it belongs to.
    middle: float
    # The text comes from the PDF's ActualText, and not from the font.
    is_actual_text: bool = False
    # How many of the page's text operations come before its own.
    operation: int = 0

    @property
    def width(self) -> float:
        return self.end - self.start

    def point(self, along: float, down: float) -> tuple[float, float]:
        x, y = self.style.direction
        return along * x - down * y, along * y + down * x

    def box(self, start: float, end: float) -> Box:
        """The box on the page of the part from `start` to `end`."""
        top, bottom = (self.baseline - self.style.size * side for side in (self.style.ascender, self.style.descender))
        if self.style.direction == (1, 0):
            return start, top, end, bottom
        xs, ys = zip(*(self.point(along, down) for along in (start, end) for down in (top, bottom)), strict=True)
        return min(xs), min(ys), max(xs), max(ys)


def _style(font: Any, matrix: Any, color: int, alpha: float) -> Style:
    scale = math.hypot(matrix.a, matrix.b)
    ascender, descender = mupdf.ll_fz_font_ascender(font), mupdf.ll_fz_font_descender(font)
    if not 0.5 < ascender - descender < 3:
        ascender, descender = 0.8, -0.2
    height = min(1, ascender - descender)
    return Style(
        font=mupdf.ll_fz_font_name(font).rpartition("+")[2],
        size=math.sqrt(abs(matrix.a * matrix.d - matrix.b * matrix.c)),
        flags=pymupdf.TEXT_FONT_BOLD * bool(mupdf.ll_fz_font_is_bold(font))
        | pymupdf.TEXT_FONT_ITALIC * bool(mupdf.ll_fz_font_is_italic(font)),
        color=color,
        alpha=round(255 * alpha),
        ascender=ascender / height,
        descender=descender / height,
        direction=(round(matrix.a / scale, 3), round(matrix.b / scale, 3)),
    )


def _with_actual_text(text: str, glyphs: list[Glyph]) -> Glyph:
    """One glyph in place of those that an ActualText covers."""
    widest = max(glyphs, key=lambda glyph: glyph.width)
    level = [glyph for glyph in glyphs if glyph.width and abs(glyph.baseline - widest.baseline) < widest.style.size]
    start, end = min(glyph.start for glyph in level or [widest]), max(glyph.end for glyph in level or [widest])
    return replace(widest, text=text, start=start, end=end, is_actual_text=True)


class _Collector(mupdf.FzDevice2):
    def __init__(self, area: pymupdf.Rect) -> None:
        super().__init__()
        self.glyphs: list[Glyph] = []
        self._area = area
        self._operations = 0
        # For each open section of marked content: its ActualText, if any, and the index of its first glyph.
        self._marked: list[tuple[str | None, int]] = []
        for call in ("fill_text", "stroke_text", "clip_text", "ignore_text", "begin_metatext", "end_metatext"):
            getattr(self, f"use_virtual_{call}")()

    def fill_text(self, _: Any, text: Any, ctm: Any, space: Any, color: Any, alpha: float, params: Any) -> None:
        red, green, blue = pymupdf.jm_lineart_color(space, color) or (0, 0, 0)
        channels = [round(255 * min(max(each, 0), 1)) for each in (red, green, blue)]
        self._add(text, ctm, int.from_bytes(channels, "big"), alpha)
        self._operations += 1

    def stroke_text(self, context: Any, text: Any, _: Any, *paint: Any) -> None:
        self.fill_text(context, text, *paint)

    def clip_text(self, _: Any, text: Any, ctm: Any, scissor: Any) -> None:
        self._add(text, ctm, 0, 1)

    def ignore_text(self, _: Any, text: Any, ctm: Any) -> None:
        self._add(text, ctm, 0, 0)
        self._operations += 1

    def begin_metatext(self, _: Any, kind: int, text: str | None) -> None:
        self._marked.append(((text or "") if kind == mupdf.FZ_METATEXT_ACTUALTEXT else None, len(self.glyphs)))

    def end_metatext(self, _: Any) -> None:
        text, first = self._marked.pop() if self._marked else (None, 0)
        if text is not None and (covered := self.glyphs[first:]):
            self.glyphs[first:] = [_with_actual_text(text, covered)] if text else []

    def _add(self, text: Any, ctm: Any, color: int, alpha: float) -> None:
        scissor = mupdf.ll_fz_device_current_scissor(self.m_internal)
        left, top = max(scissor.x0, self._area.x0), max(scissor.y0, self._area.y0)
        right, bottom = min(scissor.x1, self._area.x1), min(scissor.y1, self._area.y1)
        span = text.head
        while span:
            for glyph in _read_span(span, ctm, color, alpha):
                x0, y0, x1, y1 = glyph.box(glyph.start, glyph.end)
                if x1 >= left and x0 <= right and y1 > top and y0 < bottom:
                    glyph.operation = self._operations
                    self.glyphs.append(glyph)
            span = span.next


def _read_span(span: Any, ctm: Any, color: int, alpha: float) -> list[Glyph]:
    font, matrix = span.font, mupdf.ll_fz_concat(span.trm, ctm)
    if matrix.a * matrix.d == matrix.b * matrix.c:
        return []
    style, scale = _style(font, matrix, color, alpha), math.hypot(matrix.a, matrix.b)
    (across, down), (a, b, c, d, e, f) = style.direction, (ctm.a, ctm.b, ctm.c, ctm.d, ctm.e, ctm.f)
    glyphs: list[Glyph] = []
    for item in map(mupdf.FzTextSpan(span).items, range(span.len)):
        code, shape = item.ucs, item.gid
        text = "" if code < 0 else chr(code) if code <= 0x10FFFF else UNKNOWN
        # The further letters of a ligature have no shape of their own.
        if shape < 0 and glyphs:
            glyphs[-1].text += text
            continue
        x, y, width = a * item.x + c * item.y + e, b * item.x + d * item.y + f, item.adv * scale
        start = x * across + y * down
        middle = start + width / 2
        if not width and shape >= 0:
            ink = mupdf.ll_fz_bound_glyph(font, shape, mupdf.fz_identity)
            middle += scale * (ink.x0 + ink.x1) / 2
        glyphs.append(Glyph(text, start, start + max(width, 0), y * across - x * down, style, middle))
    return glyphs


def read_glyphs(page: pymupdf.Page) -> list[Glyph]:
    """In drawing order, in the coordinates of the unrotated page. Cropped and clipped glyphs are left out."""
    collector = _Collector(page.rect * page.derotation_matrix)
    mupdf.fz_run_page(page.this, collector, mupdf.FzMatrix(*page.derotation_matrix), mupdf.FzCookie())
    mupdf.fz_close_device(collector)
    return collector.glyphs
