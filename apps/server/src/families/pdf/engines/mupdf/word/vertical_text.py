"""Sets Chinese and Japanese that is written from the top down: a text box for each tier of the page."""

from itertools import pairwise
from statistics import median

from grouping import group_while
from model import Block, Paragraph
from spans import bounds

from word.content import Item, TextBox, WordParagraph
from word.geometry import shared_height
from word.looks import PageLooks


def is_vertical(block: Block) -> bool:
    return isinstance(block, Paragraph) and bool(block.lines) and all(line.is_vertical for line in block.lines)


def _follows(tier: list[Paragraph], paragraph: Paragraph) -> bool:
    box = bounds([each.box for each in tier])
    return paragraph.box[2] < box[0] + 2 and shared_height(box, paragraph.box) > 0


def _text_box(tier: list[Paragraph], looks: PageLooks) -> TextBox:
    left, top, right, bottom = bounds([each.box for each in tier])
    lines = [line for each in tier for line in each.lines]
    size = median(line.size for line in lines)
    steps = [one.box.x1 - other.box.x1 for one, other in pairwise(lines)]
    usual = min(max(median(steps or [0]), size), 2 * size)
    cursor = right = right + (usual - size) / 2
    content: list[Item] = []
    for source in tier:
        pitch, indents = max(usual, source.lines[0].size), [line.box.y0 - top for line in source.lines]
        before = max(cursor - source.box[2] - (pitch - source.lines[0].size) / 2, 0)
        written = WordParagraph([*looks.turned_texts_of(source)], pitch=pitch, before=before if before > 2 else 0)
        written.start, written.first_line = indents[-1], indents[0] - indents[-1]
        content.append(written)
        cursor -= written.before + pitch * len(source.lines)
    # Text that does not fit in its box is not shown, so the box has room to spare.
    return TextBox((max(min(left, cursor) - 4 * usual, 0), top, right, bottom + size), content, is_vertical=True)


def vertical_boxes(paragraphs: list[Paragraph], looks: PageLooks) -> list[TextBox]:
    return [_text_box(tier, looks) for tier in group_while(paragraphs, _follows)]
