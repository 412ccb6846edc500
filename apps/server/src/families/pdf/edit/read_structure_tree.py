"""Lists, for each page, the content that the structure tree tags."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pdf_objects import ObjectId, dictionaries_in, entry, items_of
from pikepdf import Dictionary
from source_pdf import Source

# Other programs leave the tags of pages that they have removed.
NO_PAGE = -1


@dataclass(eq=False)
class Tag:
    element: Dictionary
    parent: "Tag | None"
    # The pages that have some of its content.
    pages: set[int] = field(default_factory=set)


class Content(NamedTuple):
    order: int
    page: int
    tag: Tag
    # The number of marked content, a reference to marked content or to an object, or None in an empty tag.
    item: Any


def _annotation_pages(source: Source) -> dict[ObjectId, int]:
    return {each.objgen: index for index, page in enumerate(source.pages) for each in dictionaries_in(page, "/Annots")}


def _page_of(source: Source, item: Dictionary, inherited: int | None) -> int | None:
    if isinstance(target := entry(item, "/Obj"), Dictionary):
        return source.index(_annotation_pages).get(target.objgen, NO_PAGE)
    if (page := entry(item, "/Pg")) is None:
        return inherited
    return NO_PAGE if (index := source.page_index(page)) is None else index


def tagged_content(source: Source) -> dict[int, list[Content]]:
    """An empty tag that names no page belongs to the page of the content before it."""
    contents: dict[int, list[Content]] = defaultdict(list)
    seen: set[ObjectId] = set()
    waiting: list[tuple[Any, Tag | None, int | None]] = [
        (element, None, None) for element in dictionaries_in(source.root, "/StructTreeRoot", "/K")[::-1]
    ]
    order = last_page = 0
    while waiting:
        item, tag, page = waiting.pop()
        if isinstance(item, Dictionary):
            page = _page_of(source, item, page)
            if "/S" in item:
                if not item.is_indirect or item.objgen not in seen:
                    seen.add(item.objgen)
                    child = Tag(item, tag)
                    waiting += [(kid, child, page) for kid in items_of(entry(item, "/K"))[::-1] or [None]]
                continue
        if tag is None:
            continue
        order, last_page = order + 1, page if page is not None else last_page if item is None else NO_PAGE
        contents[last_page].append(Content(order, last_page, tag, item))
        while tag and last_page not in tag.pages:
            tag.pages.add(last_page)
            tag = tag.parent
    return contents
