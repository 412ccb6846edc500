"""Reads RAR with the UnRAR library. Its test mode hands over the data and writes nothing."""

import os
import re
import struct
from collections.abc import Iterator
from functools import partial
from typing import Any

from archive_entry import Damaged, Entry, Kind, Source, Write, from_windows_time, password_refusal, split_archive
from unrar.cffi.unrarlib import RAROpenArchiveDataEx

from unrar.cffi._unrarlib import ffi, lib  # isort: skip

RAR4, RAR4_FILE, RAR4_END, HAS_DATA, LARGE = b"Rar!\x1a\x07\0", 0x74, 0x7B, 0x8000, 0x100
RAR5_END, TAIL_BYTES = re.compile(rb"\x19\xb2\x3a\x35\x03\x05\0\0|\x1d\x77\x56\x51\x03\x05\x04\0"), 65_536
END_OF_ARCHIVE = 10
VOLUME, ENCRYPTED_HEADERS = 0x1, 0x80
ENCRYPTED = 0x4
UNIX = 3
LINKS: dict[int, Kind] = {1: "symlink", 2: "symlink", 3: "symlink", 4: "hardlink", 5: "hardlink"}
NAME_CHARACTERS = 8192


class Session:
    """Answers the library's questions. An exception cannot cross it, so it is kept until the call returns."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.write: Write = len
        self.failure: Exception | None = None

    def __call__(self, message: int, address: int, size: int) -> int:
        try:
            if message == lib.UCM_PROCESSDATA:
                self.write(ffi.buffer(ffi.cast("char *", address), size)[:])
                return 1
            if message == lib.UCM_NEEDPASSWORDW and self.source.password:
                password = ffi.new("wchar_t[]", self.source.password[: size - 1])
                ffi.memmove(ffi.cast("wchar_t *", address), password, ffi.sizeof(password))
                return 1
        except Exception as error:
            self.failure = error
        return -1

    def check(self, status: int, encrypted: bool) -> None:
        if self.failure and not isinstance(self.failure, Damaged):
            raise self.failure
        # Before RAR 5 a wrong password shows only as damage.
        if status in (lib.C_ERAR_MISSING_PASSWORD, lib.C_ERAR_BAD_PASSWORD) or (status and encrypted):
            raise password_refusal(self.source)
        if status:
            raise Damaged

    def copy(self, handle: Any, encrypted: bool, write: Write) -> None:
        self.write = write
        self.check(lib.RARProcessFileW(handle, lib.C_RAR_TEST, ffi.NULL, ffi.NULL), encrypted)


def ends_whole(source: Source) -> bool:
    """The library takes an archive that is cut off between two files for one that ends there."""
    file, size = source.file.fileno(), os.path.getsize(source.path)
    if os.pread(file, len(RAR4), 0) != RAR4:
        return bool(RAR5_END.search(os.pread(file, TAIL_BYTES, max(0, size - TAIL_BYTES))))
    offset = len(RAR4)
    while offset < size:
        header = os.pread(file, 36, offset)
        kind, flags, length = struct.unpack_from("<BHH", header, 2)
        if kind == RAR4_END or length < 7:
            return bool(kind == RAR4_END)
        high = header[32:36] if kind == RAR4_FILE and flags & LARGE else b""
        offset += length + (int.from_bytes(header[7:11] + high, "little") if flags & HAS_DATA else 0)
    return offset == size


def read_rar(source: Source) -> Iterator[Entry]:
    session = Session(source)
    callback_data = ffi.new_handle(session)
    opening = RAROpenArchiveDataEx(source.path, lib.C_RAR_OM_EXTRACT if source.wants_data else 0)
    opening.value.Callback = ffi.cast("UNRARCALLBACK", lib.PyUNRARCALLBACKStub)
    opening.value.UserData = ffi.cast("long", callback_data)
    handle = lib.RAROpenArchiveEx(opening.value)
    hides_names = bool(opening.value.Flags & ENCRYPTED_HEADERS)
    session.check(opening.value.OpenResult, hides_names)
    try:
        if opening.value.Flags & VOLUME:
            raise split_archive()
        if not hides_names and not ends_whole(source):
            raise Damaged
        target = ffi.new("wchar_t[]", NAME_CHARACTERS)
        header = ffi.new("struct RARHeaderDataEx *", {"RedirName": target, "RedirNameSize": NAME_CHARACTERS})
        while (status := lib.RARReadHeaderEx(handle, header)) != END_OF_ARCHIVE:
            session.check(status, hides_names)
            encrypted = hides_names or bool(header.Flags & ENCRYPTED)
            kind = LINKS.get(header.RedirType, "folder" if header.Flags & lib.C_RHDF_DIRECTORY else "file")
            yield Entry(
                name=ffi.string(header.FileNameW),
                kind=kind,
                size=header.UnpSizeHigh << 32 | header.UnpSize if kind == "file" else None,
                copy=partial(session.copy, handle, encrypted),
                modified=from_windows_time(header.MtimeHigh << 32 | header.MtimeLow),
                mode=header.FileAttr if header.HostOS == UNIX else 0,
                target=ffi.string(target) if header.RedirType else None,
                encrypted=encrypted,
            )
            if not source.wants_data:
                session.check(lib.RARProcessFileW(handle, lib.C_RAR_SKIP, ffi.NULL, ffi.NULL), encrypted=False)
    finally:
        lib.RARCloseArchive(handle)
