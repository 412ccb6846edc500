"""A PDF whose pages are copied, with what is looked up once for all the results that are made from it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from pdf_objects import ObjectId, entries_of, entry, items_of, tree_entries
from pikepdf import Array, Dictionary, Name, Object, Pdf, String

Index = TypeVar("Index")


class Place(NamedTuple):
    """Where a link or a bookmark leads."""

    page: int
    view: list[Any]


def _name_of(name: Any) -> bytes:
    return name[1:].encode() if isinstance(name, str) else bytes(name)[1 if isinstance(name, Name) else 0 :]


def inner_target(item: Any) -> Any:
    """The destination of a link or bookmark that leads to a page of its own file."""
    return entry(item, "/A", "/D") if entry(item, "/A", "/S") == Name.GoTo else entry(item, "/Dest")


class Source:
    def __init__(self, pdf: Pdf, title: str | None = None) -> None:
        self.pdf = pdf
        self.root = pdf.Root
        # The title of a new bookmark that contains the file's own bookmarks.
        self.title = title
        self.pages: list[Dictionary] = [page.obj for page in pdf.pages]
        self._numbers: dict[ObjectId, int] = {page.objgen: index for index, page in enumerate(self.pages)}
        self._indexes: dict[object, Any] = {}

    def index(self, build: Callable[["Source"], Index]) -> Index:
        """Calls `build` only once, so that a split does not read the whole file for each part."""
        if build not in self._indexes:
            self._indexes[build] = build(self)
        result: Index = self._indexes[build]
        return result

    def page_index(self, page: Any) -> int | None:
        return self._numbers.get(page.objgen) if isinstance(page, Object) else None

    @cached_property
    def named_destinations(self) -> dict[bytes, Any]:
        named = [*entries_of(entry(self.root, "/Dests")), *tree_entries(entry(self.root, "/Names", "/Dests"), "/Names")]
        return {_name_of(name): destination for name, destination in named if isinstance(name, str | Name | String)}

    def place_of(self, destination: Any) -> Place | None:
        if isinstance(destination, Name | String):
            destination = self.named_destinations.get(_name_of(destination))
        if isinstance(destination, Dictionary):
            destination = entry(destination, "/D")
        if not isinstance(destination, Array) or len(destination) == 0:
            return None
        page, *view = items_of(destination)
        index = page if isinstance(page, int) and 0 <= page < len(self.pages) else self.page_index(page)
        return None if index is None else Place(index, view or [Name.Fit])
