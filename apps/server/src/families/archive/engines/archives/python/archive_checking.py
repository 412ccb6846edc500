"""Reads a new archive to its end, and compares its entries with those that were to be packed."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from archive_data import entries_to_pack
from archive_entry import Damaged
from archive_reading import DAMAGE, opened

# The name, the kind and the size of an entry.
Listed = tuple[str | bytes, str, int | None]


def comparison_key(name: str | bytes, kind: str, size: int | None) -> tuple[str, str, int]:
    text = name.decode(errors="replace") if isinstance(name, bytes) else name
    # libarchive composes accents as it reads.
    return unicodedata.normalize("NFC", text.rstrip("/")), kind, (size or 0) if kind == "file" else 0


def first_missing(entries: Iterable[Listed]) -> str | None:
    """The first name that is absent, or has another kind or size."""
    wanted = [comparison_key(row["name"], row["kind"], row["size"]) for row in entries_to_pack()]
    try:
        found = [comparison_key(*entry) for entry in entries]
    except (Damaged, *DAMAGE):
        found = []
    # Most writers keep the order, and then nothing needs to be counted.
    return None if found == wanted else next((name for name, _, _ in Counter(wanted) - Counter(found)), None)


def _entries_of(request: dict[str, Any]) -> Iterator[Listed]:
    with opened(request, wants_data=False) as (_, entries):
        yield from ((entry.name, entry.kind, entry.size) for entry in entries)


def find_missing(request: dict[str, Any]) -> str | None:
    return first_missing(_entries_of(request))
