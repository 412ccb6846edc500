"""Writes a TAR. libarchive only compresses it, because its headers take most of the time for small files."""

import stat
import struct
import tarfile
import zlib
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import libarchive
from libarchive import ffi
from libarchive.entry import new_archive_entry

TYPES = {"file": tarfile.REGTYPE, "folder": tarfile.DIRTYPE, "symlink": tarfile.SYMTYPE}
# The name, the numbers, the checksum, the type, the link's target, the format's mark, the user and the group.
USTAR = struct.Struct("100s48s8sc100s8s32s32s183x")
NUMBERS, NUMBERS_BYTES = b"%07o\0%07o\0%07o\0%011o\0%011o\0", 48
NAME_BYTES, OWNER_BYTES = 100, 31
NO_OWNER = (0, 0, "", "")
BATCH_BYTES = 128 * 1024
END_MARK = bytes(2 * tarfile.BLOCKSIZE)


def header_of(entry: dict[str, Any], mode: int, modified: int) -> bytes:
    """`tarfile` is ten times slower, so it gets only the entries that need a PAX header."""
    kind, target = TYPES[entry["kind"]], entry.get("target", "") if entry["kind"] == "symlink" else ""
    name = entry["name"] + "/" * (kind == tarfile.DIRTYPE)
    uid, gid, user, group = entry.get("owner", NO_OWNER)
    numbers = NUMBERS % (mode, uid, gid, entry["size"], modified)
    fits = len(name) <= NAME_BYTES >= len(target) and len(user) <= OWNER_BYTES >= len(group)
    if fits and len(numbers) == NUMBERS_BYTES and b"-" not in numbers and (name + target + user + group).isascii():
        rest = kind, target.encode(), tarfile.POSIX_MAGIC, user.encode(), group.encode()
        header = USTAR.pack(name.encode(), numbers, b" " * 8, *rest)
        # The lower half of an Adler-32 is the sum of the bytes, plus one.
        return b"%b%06o\0 %b" % (header[:148], (zlib.adler32(header) & 0xFFFF) - 1, header[156:])
    info = tarfile.TarInfo(name)
    info.type, info.linkname, info.size, info.mode, info.mtime = kind, target, entry["size"], mode, modified
    info.uid, info.gid, info.uname, info.gname = uid, gid, user, group
    return info.tobuf(tarfile.PAX_FORMAT, "utf-8")


def _batches(pieces: Iterable[bytes]) -> Iterator[bytes]:
    batch = bytearray()
    for piece in pieces:
        batch += piece
        if len(batch) >= BATCH_BYTES:
            yield bytes(batch)
            batch.clear()
    yield bytes(batch + END_MARK)


def write_tar(path: str, pieces: Iterable[bytes], filter: str | None, options: str) -> None:
    """`pieces` are the headers, the data and the padding. A thread compresses them while the next ones are read."""
    writing = libarchive.file_writer(path, "raw", filter, options=options)
    with writing as archive, new_archive_entry() as whole, ThreadPoolExecutor(1) as thread:
        ffi.entry_set_filetype(whole, stat.S_IFREG)
        ffi.write_header(archive._pointer, whole)
        written: Future[object] = thread.submit(object)
        for batch in _batches(pieces):
            written.result()
            written = thread.submit(ffi.write_data, archive._pointer, batch, len(batch))
        written.result()
