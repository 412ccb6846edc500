"""The types and errors that all readers share."""

import shutil
import stat
from collections.abc import Callable
from dataclasses import dataclass
from typing import BinaryIO, Literal, TypedDict

from filewright_worker import Refusal
from optional_keys import NotRequired

# The file in which an archive's own comment goes from unpacking to packing.
COMMENT = "comment"
CHUNK = 256 * 1024
WINDOWS_EPOCH_SECONDS = 11_644_473_600
# Debian 12 and Homebrew name the program 7zz, and Debian 13 names it 7z.
SEVEN_ZIP = "7zz" if shutil.which("7zz") else "7z"

Kind = Literal["file", "folder", "symlink", "hardlink", "special"]
Write = Callable[[bytes], object]
KINDS: dict[int, Kind] = {0: "file", stat.S_IFREG: "file", stat.S_IFDIR: "folder", stat.S_IFLNK: "symlink"}


class Damaged(Exception):
    """The archive contradicts itself or ends too early."""


class Place(TypedDict):
    """The location of an entry's data."""

    file: str
    start: NotRequired[int]
    # For an entry that is still in its ZIP: the method, the packed size and the checksum.
    zip: NotRequired[tuple[int, int, int]]


@dataclass
class Source:
    file: BinaryIO
    path: str
    format: str
    password: str | None
    max_entries: int
    # If false, only headers are read. If true, the data of each entry is copied, in order.
    wants_data: bool
    # The reader sets it.
    comment: bytes = b""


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
    # The ids and the names of the user and the group.
    owner: tuple[int, int, str, str] | None = None
    # Only where the data can be read later, without that of the entries before it.
    place: Place | None = None
    comment: bytes = b""


def kind_of(mode: int) -> Kind:
    return KINDS.get(stat.S_IFMT(mode), "special")


def from_windows_time(ticks: int) -> float | None:
    return max(0, ticks / 1e7 - WINDOWS_EPOCH_SECONDS) or None


def password_refusal(source: Source) -> Refusal:
    """The server adds the message for these two codes."""
    return Refusal("wrong_password" if source.password else "password_required", "")


def split_archive() -> Refusal:
    message = "This is one part of a split archive, which is unsupported. Join the parts and try again."
    return Refusal("unsupported_conversion", message)
