"""Lists, for each page, the content that the structure tree tags."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pdf_objects import ObjectId, dictionaries_in, entry, items_of
from pikepdf import Dictionary
from source_pdf import Source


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


def _page_named_by(source: Source, item: Any) -> int | None:
    if isinstance(target := entry(item, "/Obj"), Dictionary):
        return source.index(_annotation_pages).get(target.objgen)
    return source.page_index(entry(item, "/Pg"))


def tagged_content(source: Source) -> dict[int, list[Content]]:
    """A tag that names no page belongs to the page of the content before it."""
    contents: dict[int, list[Content]] = defaultdict(list)
    seen: set[ObjectId] = set()
    waiting: list[tuple[Any, Tag | None, int | None]] = [
        (element, None, None) for element in dictionaries_in(source.root, "/StructTreeRoot", "/K")[::-1]
    ]
    order = last_page = 0
    while waiting:
        item, tag, page = waiting.pop()
        if isinstance(item, Dictionary):
            page = page if (own := _page_named_by(source, item)) is None else own
            if "/S" in item:
                if not item.is_indirect or item.objgen not in seen:
                    seen.add(item.objgen)
                    child = Tag(item, tag)
                    waiting += [(kid, child, page) for kid in items_of(entry(item, "/K"))[::-1] or [None]]
                continue
        if tag is None:
            continue
        order, last_page = order + 1, last_page if page is None else page
        contents[last_page].append(Content(order, last_page, tag, item))
        while tag and last_page not in tag.pages:
            tag.pages.add(last_page)
            tag = tag.parent
    return contents
