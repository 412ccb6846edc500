"""What every reader takes and gives."""

import stat
from collections.abc import Callable
from dataclasses import dataclass
from typing import BinaryIO, Literal

from filewright_worker import Refusal

CHUNK = 256 * 1024

Kind = Literal["file", "folder", "symlink", "hardlink", "special"]
Write = Callable[[bytes], object]


class Damaged(Exception):
    """The archive contradicts itself or ends too early."""


@dataclass
class Source:
    file: BinaryIO
    path: str
    format: str
    password: str | None
    max_entries: int
    # Without it only headers are wanted. With it, the data of each entry is copied, in order.
    wants_data: bool


@dataclass
class Entry:
    # Bytes where the archive does not say what encoding its names have.
    name: str | bytes
    kind: Kind
    size: int | None
    copy: Callable[[Write], object]
    modified: float | None = None
    mode: int = 0
    # A symbolic link without one has its target as its data.
    target: str | bytes | None = None
    encrypted: bool = False


def kind_of(mode: int) -> Kind:
    kinds: dict[int, Kind] = {0: "file", stat.S_IFREG: "file", stat.S_IFDIR: "folder", stat.S_IFLNK: "symlink"}
    return kinds.get(stat.S_IFMT(mode), "special")


def pour(read: Callable[[int], bytes], write: Write) -> None:
    while chunk := read(CHUNK):
        write(chunk)


def password_refusal(source: Source) -> Refusal:
    """The server words these two itself."""
    return Refusal("wrong_password" if source.password else "password_required", "")


def too_many_entries(limit: int) -> Refusal:
    message = f"This archive has more than {limit:,} entries, the limit here. Split it and try again."
    return Refusal("limit_exceeded", message, max_entries=limit)


def split_archive() -> Refusal:
    message = "This is one part of a split archive, which is unsupported. Join the parts and try again."
    return Refusal("unsupported_conversion", message)
