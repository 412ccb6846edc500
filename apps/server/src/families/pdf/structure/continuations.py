"""Marks the paragraphs that go on in the next column, on the next page, or after a figure."""

from glyph_rows import UNSPACED
from markers import CHECKED, NUMBERED
from model import Column, Page, Paragraph
from walk import columns_of
from wrapped_lines import (
    CLAUSE_NUMBER,
    LEADER,
    NARROWEST_COLUMN,
    SHORTEST_WRAPPED,
    SMALLEST_INDENT,
    ends_sentence,
    has_no_room,
    is_bold,
    sentence_continues,
)


def _may_go_on(last: Paragraph, first: Paragraph) -> bool:
    end, start = last.lines[-1], first.lines[0]
    if first.role != "body" or last.role not in ("body", "item") or end.parts or start.parts:
        return False
    if abs(end.size - start.size) > (0.25 if end.is_hidden else 0.06) * end.size or LEADER.search(end.text[-20:]):
        return False
    starts_clause = CLAUSE_NUMBER.match(start.text) and ends_sentence(end.text)
    return not (NUMBERED.match(start.text) or CHECKED.match(start.text) or starts_clause)


def _lacks_indent(last: Paragraph, first: Paragraph) -> bool:
    """After a full stop only the shape can tell: the text is justified or indented, and this part starts flush."""
    end, start = last.lines[-1], first.lines[0]
    is_justified = len(last.lines) > 2 and abs(end.box.x1 - last.lines[-2].box.x1) < 0.5
    has_indent = len(last.lines) > 1 and last.lines[0].box.x0 - last.lines[1].box.x0 > SMALLEST_INDENT * end.size
    is_flush = len(first.lines) > 1 and abs(start.box.x0 - first.lines[1].box.x0) < 1
    is_spaced_script = not UNSPACED.match(start.text) and not last.is_right_to_left
    return is_flush and (has_indent or (is_justified and is_spaced_script)) and not start.runs[0].bold


def _goes_on(last: Paragraph, column: Column, first: Paragraph) -> bool:
    if not _may_go_on(last, first):
        return False
    end, start = last.lines[-1], first.lines[0]
    left, _, right, _ = last.box if len(last.lines) > 2 else column.box
    is_full = has_no_room(end, start, left, right) and (
        len(last.lines) > 2 or right - left > NARROWEST_COLUMN * end.size
    )
    is_in_sentence = sentence_continues(end.text, start.text)
    if end.tag and start.tag and end.tag.element and start.tag.element:
        if end.tag == start.tag and is_full:
            return True
        if end.tag != start.tag and not (start.tag.kind == "P" and is_in_sentence):
            return False
    if is_in_sentence:
        return is_full or len(last.lines) > 1
    if ends_sentence(end.text):
        return is_full and _lacks_indent(last, first)
    was_prose = len(last.lines) > 1 or len(end.text) > 2 * SHORTEST_WRAPPED
    is_prose = len(first.lines) > 1 or ends_sentence(start.text)
    return is_full and was_prose and is_prose and is_bold(end) == is_bold(start)


def _mark_interruption(before: Column, box: Column, after: Column) -> None:
    last, aside, first = before.blocks[-1], box.blocks[-1], after.blocks[0]
    if isinstance(last, Paragraph) and isinstance(first, Paragraph) and not first.is_continuation:
        is_own_text = not any(getattr(block, "is_continuation", False) for block in box.blocks)
        is_cut = sentence_continues(last.lines[-1].text, first.lines[0].text) and _goes_on(last, before, first)
        box.interrupts = is_cut and is_own_text and isinstance(aside, Paragraph)


def mark_continuations(pages: list[Page]) -> None:
    last: tuple[Paragraph, Column] | None = None
    for at, page in enumerate(pages):
        if at and page.number != pages[at - 1].number + 1:
            last = None
        for column in columns_of(page):
            is_at_top, is_after_figure = True, False
            for block in column.blocks:
                if not isinstance(block, Paragraph) or block.role == "caption":
                    is_after_figure = True
                    continue
                starts_in_sentence = block.lines[0].text.lstrip()[0].islower()
                if last and (starts_in_sentence if is_after_figure else is_at_top):
                    block.is_continuation = _goes_on(*last, block)
                last, is_at_top, is_after_figure = (block, column), False, False
    columns = [column for page in pages for column in columns_of(page)]
    for before, box, after in zip(columns, columns[1:], columns[2:], strict=False):
        _mark_interruption(before, box, after)
