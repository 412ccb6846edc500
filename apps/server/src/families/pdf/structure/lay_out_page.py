"""Puts the parts of one page in reading order, as paragraphs in columns."""

from bidi_order import is_right_to_left
from build_paragraphs import box_paragraphs, build_paragraphs, paragraph_of, text_of_lines
from geometry import meet, without
from grouping import group_while
from line_rows import attach_markers, is_on_same_row, join_row, rows_of
from model import Block, Column, Figure, Section
from page_parts import PageParts
from reading_order import Passage, reading_order
from running_text import Running
from spans import bounds
from text_lines import Line


def _is_vertical(lines: list[Line]) -> bool:
    """Chinese and Japanese may be written from the top down."""
    return (
        sum(line.box.y1 - line.box.y0 > 3 * (line.box.x1 - line.box.x0) and len(line.text) > 2 for line in lines)
        > len(lines) / 2
    )


def _column(blocks: list[Block]) -> Column:
    return Column(bounds([block.box for block in blocks]), blocks)


def lay_out(page: PageParts, body_size: float) -> list[Section]:
    page_text = text_of_lines(page.lines)
    is_from_right = is_right_to_left(page_text)
    if _is_vertical(page.lines):
        texts = group_while(page.lines, lambda group, line: line.block == group[-1].block)
        return [Section([_column([*(paragraph_of(each) for each in texts), *page.tables, *page.figures])])]

    def blocks_of(passage: Passage) -> list[Block]:
        if not isinstance(passage, list):
            return [passage]
        return list(build_paragraphs([join_row(row) for row in rows_of(passage, is_from_right)], page_text))

    in_front = [figure for figure in page.figures if not figure.is_behind_text]
    order = reading_order([*attach_markers(page.lines), *page.tables, *in_front], page.rules, body_size, is_from_right)
    sections = [
        Section([_column([block for passage in column for block in blocks_of(passage)]) for column in section])
        for section in order
    ]
    for figure in (figure for figure in page.figures if figure.is_behind_text):
        _put_before_its_text(figure, sections)
    return sections


def _put_before_its_text(figure: Figure, sections: list[Section]) -> None:
    for column in (column for section in sections for column in section.columns):
        for at, block in enumerate(column.blocks):
            if meet(block.box, figure.box):
                column.blocks.insert(at, figure)
                return
    sections.append(Section([_column([figure])]))


def _spans_rows(line: Line, lines: list[Line]) -> bool:
    """A large page number may stand beside several small lines."""
    beside = [other for other in lines if other.size < line.size / 1.5 and is_on_same_row(line, other)]
    return len(rows_of(beside, False)) > 1


def running_blocks(running: Running) -> list[Block]:
    tall = [line for line in running.lines if _spans_rows(line, running.lines)]
    rows = rows_of(without(running.lines, tall), is_right_to_left(text_of_lines(running.lines))) + [[x] for x in tall]
    blocks: list[Block] = [*running.figures, *(each for row in rows for each in box_paragraphs([join_row(row)]))]
    return sorted(blocks, key=lambda block: block.box[1])
