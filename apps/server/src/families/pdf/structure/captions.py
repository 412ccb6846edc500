"""Marks the captions of figures and tables."""

import re

from model import Block, Page, Paragraph
from text_lines import raw_text
from walk import blocks_of

NAMES = (
    "fig(?:ure|ura|uur)?|tab(?:le|leau|elle|ella|la|ela|el)?|abb(?:ildung)?|chart|exhibit|graph(?:ique)?|diagram|"
    "illustration|photo|plate|listing|рис(?:унок)?|таблица|图|表|図|شكل|جدول"
)
# "Table 2 shows" starts a sentence.
CAPTION = re.compile(
    rf"(?i:{NAMES})\.?\s*(?:[A-Z]?[.-]?\d+(?:[.-]\d+)*[a-z]?|[IVX]+\b)(?:\s*[.:–—-](?!\d)|\s+[^a-z\s]|\s*$)"
)
MAX_LINES = 8
# In ems.
FARTHEST = 4


def _is_beside(paragraph: Paragraph, block: Block) -> bool:
    gap = max(block.box[1] - paragraph.box[3], paragraph.box[1] - block.box[3])
    return not isinstance(block, Paragraph) and gap < FARTHEST * paragraph.lines[0].size


def mark_captions(page: Page) -> None:
    blocks = blocks_of(page)
    for at, block in enumerate(blocks):
        if not isinstance(block, Paragraph) or block.role != "body" or len(block.lines) > MAX_LINES:
            continue
        line = block.lines[0]
        is_named = CAPTION.match(raw_text(block.runs[:4]))
        is_beside = any(_is_beside(block, other) for other in blocks[max(0, at - 1) : at + 2])
        if (line.tag and line.tag.kind == "Caption") or (
            is_named and (is_beside or line.label == "caption" or (line.runs[0].bold and "..." not in line.text))
        ):
            block.role = "caption"
