"""The values that readers pass to writers. Long lists and maps are kept in a file, so that memory stays bounded."""

import os
import pickle
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO, Any

from filewright_worker import Refusal

# None, a bool, a str, a list or a map with str keys. A number is `bytes` with its JSON spelling, so no digit changes.
Value = Any

MAX_DEPTH = 100
BATCH, MAX_KEYS_IN_MEMORY = 100, 5000


class LongList:
    file: IO[bytes]

    def __init__(self, items: Iterable[Value] = ()) -> None:
        self._batches: list[tuple[int, int]] = []
        self._last: list[Value] = []
        for item in items:
            self.append(item)

    def append(self, item: Value) -> None:
        self._last.append(item)
        if len(self._last) == BATCH:
            offset = self.file.tell()
            pickle.dump(self._last, self.file)
            self._batches.append((self.file.tell() - offset, offset))
            self._last = []

    def __len__(self) -> int:
        return len(self._batches) * BATCH + len(self._last)

    def __iter__(self) -> Iterator[Value]:
        self.file.flush()
        for length, offset in self._batches:
            yield from pickle.loads(os.pread(self.file.fileno(), length, offset))
        yield from self._last

    def settled(self) -> Value:
        """A plain list if it is short."""
        return self if self._batches else self._last


class LongMap:
    def __init__(self, pairs: Iterable[tuple[str, Value]]) -> None:
        self._pairs = LongList(pairs)

    def __len__(self) -> int:
        return len(self._pairs)

    def items(self) -> Iterator[tuple[str, Value]]:
        return iter(self._pairs)

    def values(self) -> Iterator[Value]:
        return (value for _, value in self._pairs)


LISTS, MAPS = (list, LongList), (dict, LongMap)
NESTED = LISTS + MAPS


@contextmanager
def long_values() -> Iterator[None]:
    """Long lists and maps can be used only inside this."""
    with TemporaryFile(dir=".") as LongList.file:
        yield


def unique(name: str, taken: Container[str], numbers: dict[str, int]) -> str:
    """`numbers` remembers the last number that each name got."""
    numbered = name
    while numbered in taken:
        numbers[name] = numbers.get(name, 1) + 1
        numbered = f"{name} ({numbers[name]})"
    return numbered


def map_of(pairs: Iterable[tuple[str, Value]]) -> Value:
    """A key that is repeated gets a number, so that no value is lost."""
    members: dict[str, Value] = {}
    numbers: dict[str, int] = {}
    rest = iter(pairs)
    for key, value in rest:
        members[unique(key, members, numbers) if key in members else key] = value
        if len(members) > MAX_KEYS_IN_MEMORY:
            return LongMap(pair for part in (members.items(), rest) for pair in part)
    return members


def syntax_error(format_name: str, line: int, problem: str) -> Refusal:
    message = f"This {format_name} file has an error in line {line}: {problem}. Correct it, then retry."
    return Refusal("damaged_file", message, format=format_name, line=line)


def too_deep() -> Refusal:
    return Refusal("limit_exceeded", f"This file's data is nested more than {MAX_DEPTH} levels deep. Flatten it first.")


def no_content() -> Refusal:
    return Refusal("empty_file", "This file holds no data. Choose one that has content.")
