"""Keeps the cells of a long document's tables compressed. As objects, 2,000 pages of a ledger would take 1.5 GB."""

import pickle
import zlib
from collections import UserList, deque
from collections.abc import Iterator
from typing import cast

from model import Cell, Table

# About 100 MB. Shorter documents are spared the time that packing takes.
MAX_PLAIN_CELLS = 40_000
MAX_OPEN_TABLES = 16


def _pack(cells: list[Cell]) -> bytes:
    return zlib.compress(pickle.dumps(cells), 1)


class _PackedCells(UserList[Cell]):
    """A list that is unpacked when it is used, and packed again, with its changes, once several others have been."""

    def __init__(self, cells: list[Cell], opened: deque["_PackedCells"]) -> None:
        self._content: bytes | list[Cell] = _pack(cells)
        self._opened = opened

    def _open(self) -> list[Cell]:
        if isinstance(self._content, bytes):
            self._content = cast(list[Cell], pickle.loads(zlib.decompress(self._content)))
            self._opened.append(self)
            if len(self._opened) > MAX_OPEN_TABLES:
                oldest = self._opened.popleft()
                oldest._content = _pack(oldest._open())
        return self._content

    data = cast(list[Cell], property(_open))

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._open())


class CellPacker:
    def __init__(self) -> None:
        self._count = 0
        self._opened: deque[_PackedCells] = deque()

    def add(self, table: Table) -> None:
        self._count += len(table.cells)
        if self._count > MAX_PLAIN_CELLS:
            table.cells = cast(list[Cell], _PackedCells(table.cells, self._opened))
