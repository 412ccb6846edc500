"""Reads the formats that are one stream: tar and its relatives, and single compressed files."""

import contextlib
import io
import os
import subprocess
import tarfile
import tempfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import IO, Any

import libarchive
from archive_entry import CHUNK, Damaged, Entry, Kind, Source, Write, kind_of
from libarchive import ffi
from libarchive.entry import new_archive_entry
from libarchive.read import ArchiveRead, new_archive_read

COMPRESSIONS = {"gz", "bz2", "xz", "zst", "lz4", "lz", "lzma", "z"}
AR_TABLES = {"/", "//", "/SYM64/", "__.SYMDEF", "__.SYMDEF SORTED"}
READ_AS = {"rpm": "cpio", "iso": "iso9660"}
GZIP_TRAILING_BYTES = 2
GZIP_WINDOW = 16 + zlib.MAX_WBITS
READ_BYTES = 16 * 1024
TAR_END_MARK_BYTES = 2 * tarfile.BLOCKSIZE
MAX_OWNER_NAME = 64
PADDING_LIMIT = 2**30


@contextlib.contextmanager
def decompressing(format: str, stdin: IO[bytes] | int) -> Iterator[tuple[IO[bytes], "subprocess.Popen[bytes]"]]:
    # libarchive does not check gzip's checksum.
    command = ["gzip", "-dc"] if format.endswith("gz") else ["bsdcat"]
    with subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE) as program:
        assert program.stdout
        try:
            yield program.stdout, program
        finally:
            program.kill()


def check_ending(stream: IO[bytes], program: "subprocess.Popen[bytes]") -> None:
    """The checksum comes after the last entry and its padding."""
    for _ in range(PADDING_LIMIT // CHUNK):
        if not stream.read(CHUNK):
            if program.wait() in (0, GZIP_TRAILING_BYTES):
                return
            break
    raise Damaged


def first_block(source: Source) -> bytes:
    if source.format == "gz":
        # This usually saves starting a program.
        start = os.pread(source.file.fileno(), READ_BYTES, 0)
        if len(head := zlib.decompressobj(GZIP_WINDOW).decompress(start, tarfile.BLOCKSIZE)) == tarfile.BLOCKSIZE:
            return head
    source.file.seek(0)
    with decompressing(source.format, source.file) as (stream, program):
        head = stream.read(tarfile.BLOCKSIZE)
        if len(head) < tarfile.BLOCKSIZE:
            check_ending(stream, program)
    # `bsdcat` passes on what it does not recognise.
    if head == os.pread(source.file.fileno(), tarfile.BLOCKSIZE, 0):
        raise Damaged
    return head


def contains_tar(source: Source) -> bool:
    head = first_block(source)
    with contextlib.suppress(tarfile.HeaderError):
        return bool(tarfile.TarInfo.frombuf(head, "utf-8", "replace"))
    return False


def copy_blocks(header: Any, format: str, write: Write) -> None:
    left = header.size
    # On a wrong checksum the binding gives a stray block. The buffer is so large that it shows in the size.
    for block in header.get_blocks(min(CHUNK, header.size + io.DEFAULT_BUFFER_SIZE)) if header.size else []:
        write(block)
        left -= len(block)
        # In XAR the library adds zeros behind every file but the first.
        if format == "xar" and left == 0:
            return


@contextlib.contextmanager
def reader_of(stream: IO[bytes], format: str) -> Iterator[Any]:
    """The binding's own readers take no options."""
    with new_archive_read(READ_AS.get(format, format)) as pointer:
        if format == "tar":
            # Archives that were joined end to end have members after an end mark.
            ffi.libarchive.archive_read_set_options(ffi.c_archive_p(pointer), b"read_concatenated_archives")
        ffi.read_open_fd(pointer, stream.fileno(), READ_BYTES)
        yield ArchiveRead(pointer)


def headers_in(archive: Any, format: str) -> Iterator[Any]:
    end = 0
    try:
        for header in archive:
            end = archive.bytes_read + (header.size or 0)
            yield header
    except libarchive.ArchiveError:
        # Other data after a tar's end mark, such as a signature, is not damage.
        if format != "tar" or not end or archive.bytes_read < end + TAR_END_MARK_BYTES:
            raise


def owner_of(header: Any) -> tuple[int, int, str, str]:
    user, group = (name[:MAX_OWNER_NAME] if isinstance(name, str) else "" for name in (header.uname, header.gname))
    return header.uid, header.gid, user, group


def sizes_in(stream: IO[bytes]) -> Iterator[tuple[bytes, Kind, int]]:
    """The name, kind and size of each entry of a tar that we wrote, in a third of the time that `entries_in` takes."""
    with reader_of(stream, "tar") as archive, new_archive_entry() as header:
        while ffi.read_next_header2(archive._pointer, header) != ffi.ARCHIVE_EOF:
            yield ffi.entry_pathname(header) or b"", kind_of(ffi.entry_filetype(header)), ffi.entry_size(header)


def entries_in(stream: IO[bytes], format: str) -> Iterator[Entry]:
    with reader_of(stream, format) as archive:
        for header in headers_in(archive, format):
            yield Entry(
                name=header.pathname or "",
                kind="hardlink" if header.islnk else kind_of(header.filetype),
                size=header.size if header.isreg else None,
                copy=partial(copy_blocks, header, format),
                modified=header.mtime,
                mode=header.perm,
                target=header.linkpath,
                owner=owner_of(header),
            )
        # The library treats a truncated header in `ar` as the end of the archive.
        if format == "ar" and archive.bytes_read < os.fstat(stream.fileno()).st_size - 1:
            raise Damaged


def copy_stream(stream: IO[bytes], write: Write) -> None:
    while chunk := stream.read(CHUNK):
        write(chunk)


def read_compressed(source: Source) -> Iterator[Entry]:
    source.file.seek(0)
    with decompressing(source.format, source.file) as (stream, program):
        if source.format in COMPRESSIONS:
            yield Entry(name="", kind="file", size=None, copy=partial(copy_stream, stream))
        else:
            yield from entries_in(stream, "tar")
        check_ending(stream, program)


def read_stream(source: Source) -> Iterator[Entry]:
    entries = entries_in(source.file, source.format)
    return (entry for entry in entries if source.format != "ar" or entry.name not in AR_TABLES)


def read_deb(source: Source) -> Iterator[Entry]:
    """Lays a package out as `dpkg-deb --raw-extract` does: its files, and its control files in DEBIAN."""
    for member in entries_in(source.file, "ar"):
        part = str(member.name).partition(".tar")[0]
        if part not in ("control", "data"):
            continue
        with tempfile.TemporaryFile(buffering=0) as inner:
            member.copy(inner.write)
            inner.seek(0)
            for entry in entries_in(inner, "tar"):
                yield entry if part == "data" else replace(entry, name=f"DEBIAN/{entry.name!s}")
