"""Copies the bookmarks of the pages that are kept."""

from collections import defaultdict
from dataclasses import dataclass, field

from object_copier import Copier
from pdf_objects import ObjectId, entry
from pikepdf import Array, Dictionary, Name, Pdf
from source_pdf import Source, inner_target

TREE_KEYS = ("/Parent", "/First", "/Last", "/Next", "/Prev", "/Count", "/SE")


@dataclass(eq=False)
class Bookmark:
    item: Dictionary
    order: int
    parent: "Bookmark | None"
    # None for one that leads to no page of this file.
    page: int | None


@dataclass
class Copy:
    item: Dictionary
    is_closed: bool = False
    children: list["Copy"] = field(default_factory=list)


def read_bookmarks(source: Source) -> list[Bookmark]:
    bookmarks: list[Bookmark] = []
    seen: set[ObjectId] = set()
    waiting: list[tuple[Dictionary, Bookmark | None]] = [(entry(source.root, "/Outlines", "/First"), None)]
    while waiting:
        item, parent = waiting.pop()
        if not isinstance(item, Dictionary) or item.objgen in seen:
            continue
        seen.add(item.objgen)
        place = source.place_of(inner_target(item))
        bookmarks.append(Bookmark(item, len(bookmarks), parent, place.page if place else None))
        waiting += [(entry(item, "/Next"), parent), (entry(item, "/First"), bookmarks[-1])]
    return bookmarks


def _ancestors(bookmark: Bookmark) -> list[Bookmark]:
    ancestors = []
    while bookmark.parent:
        bookmark = bookmark.parent
        ancestors.append(bookmark)
    return ancestors


def _by_page(source: Source) -> dict[int | None, list[Bookmark]]:
    """A bookmark without a page goes with its children, or else with its parent. A broken one is dropped."""
    bookmarks: dict[int | None, list[Bookmark]] = defaultdict(list)
    for bookmark in source.index(read_bookmarks):
        if bookmark.page is not None:
            bookmarks[bookmark.page].append(bookmark)
        elif "/First" not in bookmark.item and inner_target(bookmark.item) is None:
            bookmarks[next((up.page for up in _ancestors(bookmark) if up.page is not None), None)].append(bookmark)
    return bookmarks


def _copy_bookmarks(copier: Copier) -> list[Copy]:
    """A bookmark whose page is left out is replaced by its children."""
    by_page = copier.source.index(_by_page)
    kept = {bookmark for page in (None, *copier.pages) for bookmark in by_page.get(page, [])}
    kept |= {up for bookmark in kept for up in _ancestors(bookmark) if up.page is None}
    top: list[Copy] = []
    copies: dict[Bookmark, Copy] = {}
    for bookmark in sorted(kept, key=lambda each: each.order):
        count = entry(bookmark.item, "/Count")
        item = copier.fill(copier.reserve(bookmark.item), bookmark.item, without=TREE_KEYS)
        copies[bookmark] = Copy(item, is_closed=isinstance(count, int) and count < 0)
        siblings = next((copies[up].children for up in _ancestors(bookmark) if up in copies), top)
        siblings.append(copies[bookmark])
    if copier.source.title is None:
        return top
    start = Array([next(iter(copier.pages.values())), Name.Fit])
    return [Copy(copier.result.make_indirect(Dictionary(Title=copier.source.title, Dest=start)), children=top)]


def _link(parent: Copy) -> int:
    """Returns the number of descendants that show."""
    items = [child.item for child in parent.children]
    if not items:
        return 0
    parent.item.First, parent.item.Last = items[0], items[-1]
    for before, after in zip(items, items[1:], strict=False):
        before.Next, after.Prev = after, before
    for item in items:
        item.Parent = parent.item
    count = len(items) + sum(map(_link, parent.children))
    parent.item.Count = -count if parent.is_closed else count
    return 0 if parent.is_closed else count


def write_bookmarks(result: Pdf, copiers: list[Copier]) -> None:
    if top := [copy for copier in copiers for copy in _copy_bookmarks(copier)]:
        result.Root.Outlines = result.make_indirect(Dictionary(Type=Name.Outlines))
        _link(Copy(result.Root.Outlines, children=top))
