"""Copies objects into another PDF, without following a reference to anything that was left out."""

import re
from collections.abc import Container
from typing import Any

from pdf_objects import ObjectId, entries_of, entry, items_of
from pikepdf import Array, Dictionary, Name, Object, Pdf, Stream
from source_pdf import Source

REFERENCE = re.compile(rb"\d R\b")
# These hold only what is drawn. All copies of a page share them.
SHARED_KEYS = {"/Resources", "/Contents", "/AP", "/Group", "/OC"}
SHARED_TYPES = (Name.OCG, Name.OCMD, Name.Font, Name.Filespec)
# Only pages, annotations, fields, bookmarks and the roots of their trees have these.
TREE_KEYS = ("/Parent", "/Kids", "/Rect", "/FT", "/Pages", "/ParentTree")


def _is_tree_node(value: Dictionary) -> bool:
    is_tag_or_bead = entry(value, "/P", "/K") is not None or entry(value, "/P", "/Type") == Name.Page
    return is_tag_or_bead or any(key in value for key in TREE_KEYS)


class Copier:
    """Makes one copy of some pages of a source. A page that is repeated needs a copier for each time."""

    def __init__(self, source: Source, result: Pdf, first: "Copier | None" = None) -> None:
        self.source = source
        self.result = result
        # The source's first copier has every page that is kept.
        self.first: Copier = first or self
        # The copies, by their page's index in the source.
        self.pages: dict[int, Dictionary] = {}
        self._copies: dict[ObjectId, Any] = {}

    @property
    def leaves_pages_out(self) -> bool:
        return len(self.first.pages) < len(self.source.pages)

    def reserve(self, original: Object) -> Dictionary:
        """Declares that a page, an annotation or another node of a tree is kept. `fill` gives it its entries."""
        copy = self.result.make_indirect(Dictionary())
        self.adopt(original, copy)
        return copy

    def adopt(self, original: Object, copy: Dictionary) -> None:
        """References to the original will lead to this object of the result."""
        if original.is_indirect:
            self._copies.setdefault(original.objgen, copy)

    def copy_of(self, original: Any) -> Any:
        """The copy that was already made or reserved."""
        return self._copies.get(original.objgen) if isinstance(original, Object) else None

    def fill(self, copy: Dictionary, original: Dictionary, without: Container[str] = ()) -> Dictionary:
        for key, value in entries_of(original):
            if key in without:
                continue
            if key == "/Dest":
                value = self.destination(value)
            elif key == "/DR":
                # A form needs only fonts, but some writers give it the resources of all pages.
                fonts = self.shared(entry(value, "/Font"))
                value = None if fonts is None else Dictionary(Font=fonts)
            else:
                value = self.shared(value) if key in SHARED_KEYS else self.copy(value)
            if value is not None:
                copy[key] = value
        return copy

    def destination(self, destination: Any) -> Array | None:
        """A named destination becomes a direct one, because names clash between files."""
        place = self.source.place_of(destination)
        if place is None or place.page not in self.first.pages:
            return None
        page = self.pages[place.page] if place.page in self.pages else self.first.pages[place.page]
        return Array([page, *map(self.copy, place.view)])

    def shared(self, value: Any) -> Any:
        """Copies the value with all that it refers to, once for each result."""
        if not isinstance(value, Dictionary | Array | Stream):
            return self.copy(value)
        return self.result.copy_foreign(value if value.is_indirect else self.source.pdf.make_indirect(value))

    def copy(self, value: Any) -> Any:
        """Returns None for what was left out."""
        if not isinstance(value, Object):
            return value
        if value.is_indirect:
            if value.objgen in self._copies:
                return self._copies[value.objgen]
            if isinstance(value, Stream) or entry(value, "/Type") in SHARED_TYPES:
                return self.shared(value)
            if isinstance(value, Dictionary) and _is_tree_node(value):
                return None
        written = value.unparse(resolved=True)
        if written[:2] != b"<<" and written[:1] != b"[":
            return Object.parse(written)
        if not value.is_indirect and b"/GoTo" not in written and not REFERENCE.search(written):
            return Object.parse(written)
        return self._copy_array(value) if isinstance(value, Array) else self._copy_dictionary(value)

    def _copy_array(self, array: Array) -> Array:
        copy = Array()
        if array.is_indirect:
            copy = self._copies[array.objgen] = self.result.make_indirect(copy)
        for item in items_of(array):
            if (copied := self.copy(item)) is not None or item is None:
                copy.append(copied)
        return copy

    def _copy_dictionary(self, original: Dictionary) -> Dictionary | None:
        is_jump = entry(original, "/S") == Name.GoTo
        destination = self.destination(entry(original, "/D")) if is_jump else None
        if is_jump and destination is None:
            return None
        copy = self.reserve(original) if original.is_indirect else Dictionary()
        if is_jump:
            copy.D = destination
        return self.fill(copy, original, without=("/D", "/SD") if is_jump else ())
