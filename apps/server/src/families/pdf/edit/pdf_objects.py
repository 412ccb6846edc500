"""Reads the objects of real PDFs, in which any entry may be absent or of the wrong type."""

from collections.abc import Iterator
from typing import Any

from pikepdf import Array, Dictionary

ObjectId = tuple[int, int]


def entry(holder: Any, *path: str) -> Any:
    """Follows keys through dictionaries. Unlike pikepdf's `get`, it is quick where a key is absent."""
    for key in path:
        if not isinstance(holder, Dictionary) or key not in holder:
            return None
        holder = holder[key]
    return holder


def items_of(value: Any) -> list[Any]:
    """Many entries hold either an array or its only item."""
    return list(value) if isinstance(value, Array) else [] if value is None else [value]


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
