"""Reads RAR with the UnRAR library. Its test mode passes the data to a callback and writes nothing."""

import contextlib
from collections.abc import Iterator
from functools import partial
from typing import Any

from archive_entry import Damaged, Entry, Kind, Source, Write, from_windows_time, password_refusal, split_archive
from rar_headers import readable_path
from unrar.cffi.unrarlib import RAROpenArchiveDataEx

from unrar.cffi._unrarlib import ffi, lib  # isort: skip

END_OF_ARCHIVE = 10
VOLUME, ENCRYPTED_HEADERS = 0x1, 0x80
ENCRYPTED = 0x4
UNIX = 3
LINKS: dict[int, Kind] = {1: "symlink", 2: "symlink", 3: "symlink", 4: "hardlink", 5: "hardlink"}
NAME_CHARACTERS = 8192
UNDECODED = "\ufffe"
PRIVATE_BYTES = {ord(UNDECODED): None} | {0xE000 + byte: 0xDC00 + byte for byte in range(0x80, 0x100)}


class Session:
    """The library's callback. An exception cannot pass through the library, so it is kept until the call returns."""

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


@contextlib.contextmanager
def opened_rar(session: Session, path: str) -> Iterator[tuple[Any, int]]:
    """Returns the library's handle and the archive's flags."""
    callback_data = ffi.new_handle(session)
    opening = RAROpenArchiveDataEx(path, lib.C_RAR_OM_EXTRACT if session.source.wants_data else 0)
    opening.value.Callback = ffi.cast("UNRARCALLBACK", lib.PyUNRARCALLBACKStub)
    opening.value.UserData = ffi.cast("long", callback_data)
    handle = lib.RAROpenArchiveEx(opening.value)
    session.check(opening.value.OpenResult, bool(opening.value.Flags & ENCRYPTED_HEADERS))
    # A ZIP would show a comment that the password hides here.
    if not opening.value.Flags & ENCRYPTED_HEADERS:
        session.source.comment = ffi.string(opening.value.CmtBufW).encode(errors="replace")
    try:
        yield handle, opening.value.Flags
    finally:
        lib.RARCloseArchive(handle)


def name_of(characters: Any) -> str | bytes:
    """Old archives may have names in a code page. The library marks them, and maps their bytes to private use."""
    name: str = ffi.string(characters)
    if UNDECODED not in name:
        return name
    return name.translate(PRIVATE_BYTES).encode(errors="surrogateescape")


def read_rar(source: Source) -> Iterator[Entry]:
    session = Session(source)
    with opened_rar(session, source.path) as (_, flags):
        hides_names = bool(flags & ENCRYPTED_HEADERS)
    if flags & VOLUME:
        raise split_archive()
    with opened_rar(session, source.path if hides_names else readable_path(source)) as (handle, _):
        target = ffi.new("wchar_t[]", NAME_CHARACTERS)
        header = ffi.new("struct RARHeaderDataEx *", {"RedirName": target, "RedirNameSize": NAME_CHARACTERS})
        while (status := lib.RARReadHeaderEx(handle, header)) != END_OF_ARCHIVE:
            session.check(status, hides_names)
            encrypted = hides_names or bool(header.Flags & ENCRYPTED)
            kind = LINKS.get(header.RedirType, "folder" if header.Flags & lib.C_RHDF_DIRECTORY else "file")
            yield Entry(
                name=name_of(header.FileNameW),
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
