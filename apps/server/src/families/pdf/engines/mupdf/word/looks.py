"""Gives the runs of a page their look in Word: font, underline, and a colour that can be read."""

from bisect import bisect
from dataclasses import replace

from glyphs import Box
from model import Figure, Page, Paragraph, Shape
from text_lines import raw_text

from word.content import Text
from word.fonts import Fonts, width_of
from word.geometry import blocks_on, overlaps, shared_width
from word.rows import Row, cut

THICKEST_RULE = 3
LIGHT = 200


def is_rule(shape: Shape) -> bool:
    left, top, right, bottom = shape.box
    return bottom - top <= THICKEST_RULE < right - left


def _is_light(color: int) -> bool:
    red, green, blue = color.to_bytes(3, "big")
    return 0.3 * red + 0.59 * green + 0.11 * blue > LIGHT


class PageLooks:
    def __init__(self, page: Page, fonts: Fonts) -> None:
        self._fonts = fonts
        # The shapes that have not yet become part of a paragraph's format.
        self.shapes = {id(shape): shape for shape in page.shapes}
        self._running = {id(block) for block in (*page.header, *page.footer, *page.margin_notes)}
        self._rules = sorted(filter(is_rule, page.shapes), key=lambda rule: rule.box[1])
        self._heights = [rule.box[1] for rule in self._rules]
        self._fills = [shape for shape in reversed(page.shapes) if shape.fill is not None and not is_rule(shape)]
        self.boxes = [shape for shape in page.shapes if not shape.path and not is_rule(shape) and shape.opacity == 1]
        self._pictures = [each.box for each in [*page.backdrops, *blocks_on(page)] if isinstance(each, Figure)]

    def has_drawing_below(self, box: Box) -> bool:
        drawn = [*(shape.box for shape in self.shapes.values()), *self._pictures]
        return any(other[1] > box[1] and shared_width(other, box) > 0 for other in drawn)

    def rules_between(self, top: float, bottom: float) -> list[Shape]:
        near = self._rules[bisect(self._heights, top) : bisect(self._heights, bottom)]
        return [rule for rule in near if id(rule) in self.shapes]

    def texts_of(self, paragraph: Paragraph, rows: list[Row], cell_fill: int | None = None) -> list[Text]:
        texts = [Text(run.text, self._fonts.look_of(run), run.link, run.is_page_number) for run in paragraph.runs]
        for text, run in zip(texts, paragraph.runs, strict=True):
            text.label, text.bookmarks = run.footnote, run.bookmarks
            if _is_light(run.color) and (cell_fill is None or _is_light(cell_fill)):
                self._keep_readable(text, paragraph.box, id(paragraph) in self._running)
        return (
            self._underlined(texts, paragraph, rows)
            if rows and self._rules and not paragraph.is_right_to_left
            else texts
        )

    def turned_texts_of(self, paragraph: Paragraph) -> list[Text]:
        """Text that is not level has no rules below it, and its marker is ordinary text."""
        texts = self.texts_of(paragraph, [])
        return [Text(f"{paragraph.marker.text} ", texts[0].look), *texts] if paragraph.marker else texts

    def _keep_readable(self, text: Text, box: Box, is_running: bool) -> None:
        """Light text takes its background along, so that it can still be read after the text has moved."""
        if any(overlaps(picture, box) for picture in self._pictures):
            return
        fills = [shape.fill for shape in self._fills if shape.fill is not None and overlaps(shape.box, box)]
        if (fill := next((each for each in fills if not _is_light(each)), None)) is not None:
            text.look = text.look._replace(fill=fill)
        # Printers put notes in the margin that are meant to be invisible.
        elif (fills or not is_running) and min(text.look.color.to_bytes(3, "big")) > 235:
            text.look = text.look._replace(color=0)

    def _underlined(self, texts: list[Text], paragraph: Paragraph, rows: list[Row]) -> list[Text]:
        whole, size = raw_text(paragraph.runs), max((text.look.size for text in texts), default=0)
        parts = [(part, row.baseline) for row in rows for part in row.parts]
        ranges = []
        for (part, baseline), end in zip(parts, [*(part.offset for part, _ in parts[1:]), len(whole)], strict=True):
            left, _, right, _ = part.box
            for rule in self.rules_between(baseline - 0.5, baseline + 0.25 * size):
                if left - size / 2 < rule.box[0] and rule.box[2] < right + size / 2:
                    edges = _word_edges(texts, part.offset, len(whole[:end].rstrip()), left, right)
                    first, last = (min(edges, key=lambda at: abs(edges[at] - x)) for x in rule.box[::2])
                    if first < last:
                        ranges.append((first, last))
                        del self.shapes[id(rule)]
        return [
            replace(piece, look=piece.look._replace(is_underlined=any(first <= at < last for first, last in ranges)))
            for at, piece in cut(texts, {offset for each in ranges for offset in each})
        ]


def _word_edges(texts: list[Text], start: int, end: int, left: float, right: float) -> dict[int, float]:
    """Estimates where each word and each run of a row starts and ends on the page."""
    edges, width, previous = {start: 0.0}, 0.0, ""
    for offset, piece in cut(texts, {start, end}):
        for at, character in enumerate(piece.text if start <= offset < end else "", offset):
            if at == offset or not (character.isalnum() and previous.isalnum()):
                edges[at] = width
            width, previous = width + width_of(character, piece.look), character
    edges[end] = width
    return {at: left + (right - left) * x / max(width, 0.1) for at, x in edges.items()}
