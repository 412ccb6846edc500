"""Walks through the model in reading order."""

from collections.abc import Iterable, Iterator

from model import Block, Column, Page, Paragraph


def columns_of(page: Page) -> list[Column]:
    return [column for section in page.sections for column in section.columns]


def blocks_of(page: Page) -> list[Block]:
    return [block for column in columns_of(page) for block in column.blocks]


def paragraphs_of(pages: Iterable[Page]) -> Iterator[tuple[Page, Column, Paragraph]]:
    """Those of the flow, without the ones in tables, figures and notes."""
    for page in pages:
        for column in columns_of(page):
            yield from ((page, column, block) for block in column.blocks if isinstance(block, Paragraph))
