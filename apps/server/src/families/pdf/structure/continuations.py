"""Marks the paragraphs that go on in the next column, on the next page, or after a figure."""

from glyph_rows import UNSPACED
from markers import CHECKED, NUMBERED
from model import Column, Page, Paragraph
from text_lines import raw_text
from walk import columns_of
from wrapped_lines import (
    CLAUSE_NUMBER,
    LEADER,
    NARROWEST_COLUMN,
    SHORTEST_WRAPPED,
    ends_sentence,
    has_no_room,
    is_bold,
    sentence_continues,
)


def _goes_on(last: Paragraph, column: Column, first: Paragraph) -> bool:
    end, start = last.lines[-1], first.lines[0]
    if first.role != "body" or last.role not in ("body", "item") or end.parts or start.parts:
        return False
    if abs(end.size - start.size) > (0.25 if end.is_hidden else 0.06) * end.size or LEADER.search(end.text[-20:]):
        return False
    before, after = raw_text(last.runs[-2:]), start.text.lstrip()
    if NUMBERED.match(after) or CHECKED.match(after) or (CLAUSE_NUMBER.match(after) and ends_sentence(before)):
        return False
    if end.tag and start.tag and end.tag.element and start.tag.element:
        is_next = end.tag != start.tag and not (start.tag.kind == "P" and sentence_continues(before, after))
        if is_next or (
            end.tag == start.tag and len(end.text) > SHORTEST_WRAPPED and has_no_room(end, start, *column.box[::2])
        ):
            return not is_next
    is_wide = end.box.x1 - end.box.x0 > NARROWEST_COLUMN * end.size
    left, _, right, _ = last.box if len(last.lines) > 2 else column.box
    is_full = is_wide and has_no_room(end, start, left, right)
    if not ends_sentence(end.text):
        has_no_case = after[0].isalpha() and not after[0].isupper() and not after[0].islower()
        is_prose = (
            len(last.lines) + (len(end.text) > 2 * SHORTEST_WRAPPED) > 1
            and is_bold(end) == is_bold(start)
            and (len(first.lines) > 1 or ends_sentence(after) or has_no_case)
        )
        return (after[0].islower() and (is_full or len(last.lines) > 1)) or (is_full and is_prose)
    # After a full stop, only indents can tell: the paragraph before has one, and this one has none.
    is_justified = len(last.lines) > 2 and abs(end.box.x1 - last.lines[-2].box.x1) < 0.5 and not UNSPACED.match(after)
    has_indent = len(last.lines) > 1 and last.lines[0].box.x0 - last.lines[1].box.x0 > 0.7 * end.size
    is_flush = len(first.lines) > 1 and abs(start.box.x0 - first.lines[1].box.x0) < 1
    return is_full and is_flush and (has_indent or is_justified) and not start.runs[0].bold


def mark_continuations(pages: list[Page]) -> None:
    last: tuple[Paragraph, Column] | None = None
    for at, page in enumerate(pages):
        if at and page.number != pages[at - 1].number + 1:
            last = None
        for column in columns_of(page):
            is_interrupted, is_after_figure = True, False
            for block in column.blocks:
                if not isinstance(block, Paragraph) or block.role == "caption":
                    is_interrupted, is_after_figure = True, True
                    continue
                if last and is_interrupted and _goes_on(*last, block):
                    block.is_continuation = not is_after_figure or block.lines[0].text.lstrip()[0].islower()
                last, is_interrupted, is_after_figure = (block, column), False, False
