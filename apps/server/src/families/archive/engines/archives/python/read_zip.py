"""Reads ZIP. Names come from `zipfile`, which keeps their bytes; 7-Zip decodes what `zipfile` cannot."""

import contextlib
import os
import stat
import struct
import time
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial

from archive_data import chunks_at
from archive_entry import Damaged, Entry, Place, Source, Write, from_windows_time, kind_of, split_archive
from archive_limits import too_many_entries
from read_sevenzip import contents

ENCRYPTED, UTF8_NAME = 0x1, 0x800
UNICODE_PATH, UNIX_TIMES, WINDOWS_TIMES = 0x7075, 0x5455, 0x000A
UNICODE_PATH_TAG = struct.pack("<H", UNICODE_PATH)
UNIX, DOS_FOLDER = 3, 0x10
END_RECORDS_BYTES = 66_000


def check_end_records(source: Source) -> None:
    """`zipfile` loads the whole directory at once, so the entry count is checked first."""
    source.file.seek(max(0, os.path.getsize(source.path) - END_RECORDS_BYTES))
    tail = source.file.read()
    end = tail.rfind(b"PK\x05\x06")
    if end < 0:
        raise Damaged
    if struct.unpack_from("<H", tail, end + 4)[0] not in (0, 0xFFFF):
        raise split_archive()
    is_zip64 = end >= 76 and tail.startswith(b"PK\x06\x06", end - 76)
    if is_zip64 and struct.unpack_from("<Q", tail, end - 44)[0] > source.max_entries:
        raise too_many_entries(source.max_entries)


def extra_fields(extra: bytes) -> dict[int, bytes]:
    fields = {}
    while len(extra) >= 4:
        tag, size = struct.unpack_from("<HH", extra)
        fields[tag], extra = extra[4 : 4 + size], extra[4 + size :]
    return fields


def name_of(info: zipfile.ZipInfo, unicode_path: bytes) -> str | bytes:
    if info.flag_bits & UTF8_NAME or (info.orig_filename.isascii() and not unicode_path):
        return info.orig_filename
    raw = info.orig_filename.encode("cp437")
    is_current = unicode_path[1:5] == struct.pack("<I", zlib.crc32(raw))
    return unicode_path[5:].decode(errors="replace") if is_current else raw


def mode_of(info: zipfile.ZipInfo) -> int:
    mode = info.external_attr >> 16 if info.create_system == UNIX else 0
    is_marked = info.external_attr & DOS_FOLDER or info.orig_filename.endswith(("/", "\\"))
    if is_marked and info.file_size == 0:
        return stat.S_IFDIR | stat.S_IMODE(mode)
    # Data that was piped into `zip` is recorded as a pipe.
    return mode if stat.S_ISLNK(mode) else stat.S_IMODE(mode)


def is_plain(info: zipfile.ZipInfo) -> bool:
    return not info.flag_bits & ENCRYPTED and info.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def modified_of(info: zipfile.ZipInfo, extra: dict[int, bytes]) -> float:
    """The header's own time has no zone and no odd seconds, so most programs add an exact one."""
    if unix := int.from_bytes(extra.get(UNIX_TIMES, b"")[1:5], "little"):
        return unix
    windows = int.from_bytes(extra.get(WINDOWS_TIMES, b"")[8:16], "little")
    return from_windows_time(windows) or time.mktime((*info.date_time, 0, 0, 0))


def place_of(source: Source, info: zipfile.ZipInfo) -> Place:
    if not 0 <= info.header_offset < 2**63:
        raise Damaged
    return {"file": source.path, "start": info.header_offset, "zip": (info.compress_type, info.compress_size, info.CRC)}


def copy_plain(source: Source, info: zipfile.ZipInfo, write: Write) -> None:
    for chunk in chunks_at(source.file, place_of(source, info), info.file_size):
        write(chunk)


def read_zip(source: Source) -> Iterator[Entry]:
    check_end_records(source)
    with zipfile.ZipFile(source.file) as archive, contextlib.ExitStack() as stack:
        source.comment = archive.comment
        needs_seven_zip = source.wants_data and not all(map(is_plain, archive.infolist()))
        take = stack.enter_context(contents(source)) if needs_seven_zip else None
        for info in archive.infolist():
            # A listing needs only one of the extra fields, which few entries have.
            is_needed = source.wants_data or UNICODE_PATH_TAG in info.extra
            extra, mode = extra_fields(info.extra) if is_needed else {}, mode_of(info)
            yield Entry(
                name=name_of(info, extra.get(UNICODE_PATH, b"")),
                kind=kind_of(mode),
                size=info.file_size,
                copy=partial(take, info.file_size) if take else partial(copy_plain, source, info),
                modified=modified_of(info, extra) if source.wants_data else None,
                mode=mode,
                encrypted=bool(info.flag_bits & ENCRYPTED),
                place=None if take else place_of(source, info),
                comment=info.comment,
            )
