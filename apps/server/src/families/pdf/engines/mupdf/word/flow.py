"""Sets the blocks of a column one below the other, each at the height where it was printed."""

import math
from dataclasses import replace
from itertools import filterfalse

from model import Block, Cell, Figure, Page, Paragraph, Table
from spans import bounds
from text_lines import Run

from word.borders import add_rule_below, boxed_paragraphs, put_in_box
from word.content import (
    Alignment,
    Drawing,
    Item,
    Picture,
    Placement,
    Text,
    TextBox,
    WordParagraph,
    height_of,
    paragraphs_in,
)
from word.fonts import Fonts, width_of
from word.geometry import Frame, is_level, is_slanted, overlaps, paragraphs_of, shared_width
from word.habits import Habits
from word.labels import label_box
from word.looks import PageLooks
from word.paragraphs import shape_paragraph
from word.rows import rows_of
from word.tables import MOST_COLUMNS, shape_table
from word.vertical_text import is_vertical, vertical_boxes

# Text that is closer than this to a picture's side runs around it.
BESIDE = 30


def _follows_on_row(first: Block, second: Block) -> bool:
    if not (isinstance(first, Paragraph) and isinstance(second, Paragraph) and is_level(first.box, second.box)):
        return False
    last, rows = rows_of(first)[-1], rows_of(second)
    is_after = rows[0].box[2] < last.box[0] + 1 if first.is_right_to_left else rows[0].box[0] > last.box[2] - 1
    return len(rows) == 1 and is_after and abs(rows[0].baseline - last.baseline) < 0.6 * second.lines[0].size


def _with_rows_joined(blocks: list[Block]) -> list[Block]:
    """Paragraphs on one row, such as a title and a date, become one paragraph with tabs."""
    joined: list[Block] = []
    for block in blocks:
        last = joined[-1] if joined else None
        if isinstance(last, Paragraph) and isinstance(block, Paragraph):
            first, second = (block, last) if _follows_on_row(block, last) else (last, block)
            if _follows_on_row(first, second):
                gap = f" {second.marker.text} " if second.marker else " "
                runs = [*first.runs, Run(gap, first.runs[-1].font, first.runs[-1].size), *second.runs]
                box = bounds([first.box, second.box])
                joined[-1] = replace(first, runs=runs, lines=first.lines + second.lines, box=box)
                continue
        joined.append(block)
    return joined


def _shared_start(blocks: list[Block], at: int) -> Alignment | None:
    """A line that starts where its neighbours start is not centred, even if it happens to lie in the middle."""
    own = blocks[at]
    start, end = (2, 0) if isinstance(own, Paragraph) and own.is_right_to_left else (0, 2)
    near = (each.box for each in blocks[max(at - 2, 0) : at + 3])
    return "left" if any(abs(x[start] - own.box[start]) < 1 and abs(x[end] - own.box[end]) > 6 for x in near) else None


def _writable(blocks: list[Block]) -> list[Block]:
    kept: list[Block] = []
    for block in blocks:
        is_too_wide = isinstance(block, Table) and len(block.column_edges) > MOST_COLUMNS + 1
        for each in paragraphs_of([block]) if is_too_wide else [block]:
            is_empty = (isinstance(each, Paragraph) and not (each.runs and each.lines)) or (
                isinstance(each, Figure) and not each.path
            )
            kept += [] if is_empty else [each]
    return _with_rows_joined(kept)


class PageFlow:
    def __init__(self, page: Page, fonts: Fonts, habits: Habits) -> None:
        self.looks = PageLooks(page, fonts)
        self._fonts, self._habits, self._backdrops = fonts, habits, page.backdrops
        # What stands outside the flow, at its place on the page.
        self._floating: list[Drawing] = []
        self._wrapped: list[Figure] = []

    def take_floating(self) -> list[Drawing]:
        floating, self._floating = self._floating, []
        return floating

    def _picture(self, figure: Figure, placement: Placement, scale: float = 1) -> Picture:
        return Picture(figure, placement, scale, [label_box(line, self._fonts) for line in figure.labels])

    def set_apart(self, block: Block) -> None:
        if isinstance(block, Figure):
            self._floating += [self._picture(block, "behind")] if block.path else []
            return
        if isinstance(block, Paragraph) and is_slanted(block):
            across, down = block.lines[0].direction
            self._floating.append(self._slanted(block, math.degrees(math.atan2(down, across))))
            return
        self.add_text_box([block])

    def add_text_box(self, blocks: list[Block]) -> None:
        left, top, right, _ = bounds([block.box for block in blocks])
        content = self.column(blocks, Frame(left, right + 2), top - 2)
        self._floating.append(TextBox((left, top - 2, right + 2, top + 6 + height_of(content)), content))

    def footnote(self, sources: list[Paragraph], frame: Frame) -> list[WordParagraph]:
        """Word moves the rest of a long note to the next page itself, so that part takes no room on this one."""
        written: list[WordParagraph] = []
        cursor, is_rest = sources[0].box[1] - 1, False
        for source in paragraphs_of(_writable([*sources])):
            paragraph, cursor = self._paragraph(source, frame, cursor, None, None)
            paragraph.style, paragraph.alignment = "FootnoteText", "both" if paragraph.alignment == "both" else "left"
            if is_rest := is_rest or source.is_continuation:
                paragraph.line_count = 0
            if source.is_continuation and written:
                written[-1].content += [Text(" ", paragraph.texts[0].look), *paragraph.content]
            else:
                written.append(paragraph)
        return written

    def _turned(self, source: Paragraph) -> WordParagraph:
        texts = self.looks.turned_texts_of(source)
        return WordParagraph([*texts], alignment="center", pitch=1.2 * max(text.look.size for text in texts))

    def _slanted(self, source: Paragraph, angle: float) -> TextBox:
        written, (left, top, right, bottom) = self._turned(source), source.box
        texts, pitch = written.texts, written.pitch
        width = 1.1 * sum(width_of(text.text, text.look) for text in texts) / len(source.lines) + pitch
        x, y, height = (left + right) / 2, (top + bottom) / 2, pitch * len(source.lines)
        return TextBox((x - width / 2, y - height / 2, x + width / 2, y + height / 2 + 2), [written], angle)

    def _paragraph(
        self, source: Paragraph, frame: Frame, cursor: float, cell: Cell | None, usual: Alignment | None
    ) -> tuple[WordParagraph, float]:
        rows = rows_of(source)
        texts = self.looks.texts_of(source, rows, cell.fill if cell else None)
        is_beside = any(overlaps(figure.box, source.box) for figure in self._wrapped)
        written = shape_paragraph(source, rows, texts, frame, usual, is_beside)
        if cell and written.style == "Normal":
            written.style = "TableText"
        top = self._habits.set_pitch(written, rows, cursor, cell is not None)
        self._habits.tidy_indents(written)
        written.before = self._habits.space_before(written, top - cursor)
        # If the text has become a line shorter, the gap after it grows only where it must meet a drawing.
        is_short = written.line_count < len(rows) and not self.looks.has_drawing_below(source.box)
        count = len(rows) if is_short else written.line_count
        return written, cursor + written.before + count * written.pitch

    def _float_figures(self, blocks: list[Block]) -> list[Block]:
        """Returns the blocks without the figures that have something beside them or on them."""
        rest: list[Block] = []
        for block in blocks:
            others = blocks if isinstance(block, Figure) else []
            beside = [each for each in others if each is not block and is_level(each.box, block.box)]
            # A backdrop shows the pictures on it too, so they must not move.
            is_fixed = any(overlaps(each.box, block.box) for each in self._backdrops)
            if not isinstance(block, Figure) or not (beside or is_fixed):
                rest.append(block)
                continue
            lines = [tuple(line.box) for each in paragraphs_of(beside) for line in each.lines]
            is_clear = not block.is_behind_text and not any(overlaps(line, block.box, 0) for line in lines)
            is_near = any(shared_width(line, block.box) > -BESIDE for line in lines)
            is_wrapped = is_clear and is_near and not any(isinstance(each, Table) for each in beside)
            self._wrapped += [block] if is_wrapped else []
            is_bare = block.is_behind_text or block.labels
            self._floating.append(self._picture(block, "beside" if is_wrapped else "behind" if is_bare else "front"))
        return rest

    def _inline(self, figure: Figure, frame: Frame, cursor: float) -> WordParagraph:
        start, end = frame.span(figure.box, False)
        # A picture that reaches a little past the margin would be cut off.
        scale = (frame.width - start) / (end - start) if frame.width < end < frame.width + (end - start) / 20 else 1
        written = WordParagraph([self._picture(figure, "inline", scale)], "Figure", is_pitch_exact=False)
        if start > 2 and abs(start + end - frame.width) < 6:
            written.alignment = "center"
        else:
            written.start, written.end = start, min(0, frame.width - end - 1)
        written.pitch = scale * (figure.box[3] - figure.box[1])
        written.before = self._habits.space_before(written, figure.box[1] - cursor)
        return written

    def _boxed(self, blocks: list[Block], at: int, frame: Frame, cursor: float) -> list[WordParagraph]:
        if not (found := boxed_paragraphs(blocks, at, frame, self.looks)):
            return []
        shape, count, inner = found
        written, bottom = [], shape.box[1]
        for source in paragraphs_of(blocks[at : at + count]):
            paragraph, bottom = self._paragraph(source, inner, bottom, None, None)
            written.append(paragraph)
        if not put_in_box(written, shape, inner, frame, bottom):
            return []
        written[0].before = max(shape.box[1] - cursor, 0)
        del self.looks.shapes[id(shape)]
        return written

    def column(
        self, blocks: list[Block], frame: Frame, top: float, cell: Cell | None = None, usual: Alignment | None = None
    ) -> list[Item]:
        self._floating += vertical_boxes([*paragraphs_of(filter(is_vertical, blocks))], self.looks)
        blocks = [*filterfalse(is_vertical, blocks)]
        for slanted in filter(is_slanted, blocks):
            self.set_apart(slanted)
        blocks = _writable([*filterfalse(is_slanted, blocks)])
        blocks = blocks if cell else self._float_figures(blocks)
        items: list[Item] = []
        cursor, reached, skipped_until = top, -math.inf, 0
        for at, block in enumerate(blocks):
            is_above = block.box[1] < reached - min(10, 0.7 * (block.box[3] - block.box[1]))
            is_outside = shared_width(block.box, (frame.left, 0, frame.right, 0)) < 0
            if (is_above or (is_outside and not isinstance(block, Table))) and at >= skipped_until and not cell:
                self.set_apart(block)
                continue
            reached = max(reached, block.box[3])
            if at < skipped_until:
                continue
            if isinstance(block, Figure):
                items.append(self._inline(block, frame, cursor))
                cursor += items[-1].height
            elif isinstance(block, Table):
                cursor += _add_gap(items, block.box[1] - cursor)
                items.append(shape_table(block, frame, self.column, self._turned))
                cursor += items[-1].height
            elif not cell and (boxed := self._boxed(blocks, at, frame, cursor)):
                items += boxed
                cursor, skipped_until = cursor + height_of(boxed), at + len(boxed)
            else:
                written, cursor = self._paragraph(block, frame, cursor, cell, usual or _shared_start(blocks, at))
                # Word would draw only one rule for two such paragraphs in a row.
                if not cell and not any(each.borders for each in paragraphs_in(items[-1:])):
                    limit = blocks[at + 1].box[1] if at + 1 < len(blocks) else math.inf
                    cursor += add_rule_below(written, frame, cursor, limit, self.looks)
                items.append(written)
        return items


def _add_gap(items: list[Item], gap: float) -> float:
    """A table has no space of its own above it, and two that touch become one. Returns the height that was added."""
    if items and isinstance(last := items[-1], WordParagraph):
        last.after = max(round(2 * gap) / 2, 0)
        return last.after
    if not items and gap < 3:
        return 0
    items.append(spacer := WordParagraph(style="Spacer", after=max(round(gap - 1), 0)))
    return spacer.height
