"""Measures the blocks of a page."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from glyphs import Box
from model import Block, Page, Paragraph, Table
from walk import blocks_of


class Frame(NamedTuple):
    """The sides of a column, a cell or a text box."""

    left: float
    right: float

    @property
    def width(self) -> float:
        return self.right - self.left

    def span(self, box: Box, is_right_to_left: bool) -> tuple[float, float]:
        """Where a box starts and ends, measured from the side at which the text starts."""
        if is_right_to_left:
            return self.right - box[2], self.right - box[0]
        return box[0] - self.left, box[2] - self.left


def shared_width(one: Box, other: Box) -> float:
    return min(one[2], other[2]) - max(one[0], other[0])


def shared_height(one: Box, other: Box) -> float:
    return min(one[3], other[3]) - max(one[1], other[1])


def overlaps(one: Box, other: Box, slack: float = 2) -> bool:
    return shared_width(one, other) > slack and shared_height(one, other) > slack


def is_level(one: Box, other: Box) -> bool:
    """Whether two boxes stand at the same height. The boxes of close lines overlap a little, which does not count."""
    return shared_height(one, other) > min(8, (one[3] - one[1]) / 2, (other[3] - other[1]) / 2)


def is_slanted(block: Block) -> bool:
    return isinstance(block, Paragraph) and bool(block.lines) and block.lines[0].direction[0] < 0.99


def notes_of(page: Page) -> list[Paragraph]:
    return [paragraph for note in page.footnotes for paragraph in note.paragraphs]


def paragraphs_of(blocks: Iterable[Block]) -> Iterator[Paragraph]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block
        elif isinstance(block, Table):
            yield from (paragraph for cell in block.cells for paragraph in cell.paragraphs)


def blocks_on(page: Page) -> list[Block]:
    return [*page.header, *blocks_of(page), *notes_of(page), *page.footer, *page.margin_notes]
