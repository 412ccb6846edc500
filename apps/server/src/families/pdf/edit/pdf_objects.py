"""Reads the objects of real PDFs, in which any entry may be absent or of the wrong type."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from pikepdf import Array, Dictionary, Object, Pdf, PdfError, String

ObjectId = tuple[int, int]
NAME = re.compile(rb"/[^\x00\t\n\f\r /\[\]()<>{}%]*")


def entry(holder: Any, *path: str | Object) -> Any:
    """Follows keys through dictionaries. Unlike pikepdf's `get`, it is quick where a key is absent."""
    for key in path:
        if not isinstance(holder, Dictionary) or key not in holder:
            return None
        holder = holder[key]
    return holder


def items_of(value: Any) -> list[Any]:
    """Many entries hold either an array or its only item."""
    if value is None:
        return []
    # pikepdf ends an iteration with a C++ exception, which takes longer than reading a short array.
    return [value[index] for index in range(len(value))] if isinstance(value, Array) else [value]


def dictionaries_in(holder: Any, *path: str) -> list[Dictionary]:
    return [each for each in items_of(entry(holder, *path)) if isinstance(each, Dictionary)]


def remove_keys(holder: Any, *keys: str) -> None:
    for key in keys:
        if isinstance(holder, Dictionary) and key in holder:
            del holder[key]


def descendants(roots: list[Dictionary]) -> Iterator[Dictionary]:
    """The nodes of a tree that is joined by `/Kids`, in order. A node is visited once, even in a circle."""
    seen: set[ObjectId] = set()
    waiting = roots[::-1]
    while waiting:
        node = waiting.pop()
        if node.is_indirect and node.objgen in seen:
            continue
        seen.add(node.objgen)
        yield node
        waiting += dictionaries_in(node, "/Kids")[::-1]


def tree_entries(root: Any, kind: str) -> Iterator[tuple[Any, Any]]:
    """The keys and values of a name tree (`kind` is `/Names`) or a number tree (`/Nums`)."""
    for node in descendants([root] if isinstance(root, Dictionary) else []):
        pairs = items_of(entry(node, kind))
        yield from zip(pairs[::2], pairs[1::2], strict=False)


@lru_cache(maxsize=4096)
def name_from(written: bytes) -> Object | None:
    try:
        return Object.parse(written)
    except PdfError:
        return None


def names_in(data: bytes) -> list[Object]:
    """All that looks like a name in PDF syntax. It may find too many, but misses none."""
    return [name for written in set(NAME.findall(data)) if (name := name_from(written)) is not None]


def entries_of(holder: Any) -> list[tuple[Any, Any]]:
    if not isinstance(holder, Dictionary):
        return []
    try:
        return list(holder.items())
    except UnicodeDecodeError:
        # pikepdf cannot list keys that are not UTF-8.
        return [(name, holder[name]) for name in names_in(holder.unparse(resolved=True)) if name in holder]


def name_tree(pdf: Pdf, entries: dict[bytes, Any]) -> Object:
    pairs = [part for name in sorted(entries) for part in (String(name), entries[name])]
    return pdf.make_indirect(Dictionary(Names=Array(pairs)))
