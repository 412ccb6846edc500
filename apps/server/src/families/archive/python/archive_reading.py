"""Lists and unpacks any archive within the limits. Entries become numbered files: their names never reach the disk."""

import codecs
import contextlib
import os
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import Any, cast

import chardet
from archive_entry import Damaged, Entry, Source, password_refusal, too_many_entries
from filewright_worker import Refusal, progress
from libarchive import ArchiveError
from read_libarchive import COMPRESSIONS, holds_tar, read_compressed, read_deb, read_stream
from read_rar import read_rar
from read_sevenzip import read_sevenzip
from read_zip import read_zip


def read_disc(source: Source) -> Iterator[Entry]:
    """Only 7-Zip reads UDF, and only libarchive prefers the full names and links of Rock Ridge."""
    descriptors = os.pread(source.file.fileno(), 16 * 2048, 16 * 2048)
    return read_sevenzip(source) if b"\0BEA01" in descriptors else read_stream(source)


READERS: dict[str, Callable[[Source], Iterator[Entry]]] = {
    **dict.fromkeys(["zip", "jar"], read_zip),
    **dict.fromkeys(["7z", "wim", "squashfs", "arj", "lzh"], read_sevenzip),
    **dict.fromkeys([*COMPRESSIONS, *(f"tar.{name}" for name in COMPRESSIONS)], read_compressed),
    **dict.fromkeys(["tar", "cpio", "ar", "rpm", "xar", "cab"], read_stream),
    "deb": read_deb,
    "iso": read_disc,
    "rar": read_rar,
}
DAMAGE = (Damaged, ArchiveError, zipfile.BadZipFile, zlib.error, struct.error, EOFError, UnicodeDecodeError)
# The code pages that systems have written file names in.
NAME_ENCODINGS = [
    *("utf-8", "cp437", "cp850", "cp852", "cp857", "cp866", "cp737", "cp862", "cp874"),
    *("cp1251", "cp1252", "cp1256", "cp932", "euc-jp", "gb18030", "big5hkscs", "cp949"),
]
# Listing a compressed stream means decompressing it, so a survey goes only this far.
SURVEY_STREAM_BYTES = 16 * 2**20
MAX_PATH, MAX_ALL_PATHS = 4000, 32 * 2**20
PROGRESS_STEP = 8 * 2**20


class Budget:
    def __init__(self, request: dict[str, Any]) -> None:
        self.max_entries, self.max_bytes = request["maxEntries"], request["maxBytes"]
        self.entries = self.bytes = self.path_bytes = 0

    def admit(self, entry: Entry) -> None:
        self.entries += 1
        if self.entries > self.max_entries:
            raise too_many_entries(self.max_entries)
        self.spend_on_path(entry.name)
        self.spend(entry.size or 0)

    def spend_on_path(self, path: str | bytes) -> None:
        self.path_bytes += len(path)
        if len(path) > MAX_PATH or self.path_bytes > MAX_ALL_PATHS:
            raise Refusal("limit_exceeded", "The paths in this archive are too long. Pack it with fewer folders.")

    def spend(self, size: int) -> None:
        self.bytes += size
        if self.bytes > self.max_bytes:
            message = f"This archive unpacks to more than {self.max_bytes:,} bytes, the limit here. Split it up."
            raise Refusal("limit_exceeded", message, max_bytes=self.max_bytes)


@contextlib.contextmanager
def opened(request: dict[str, Any], wants_data: bool) -> Iterator[tuple[Source, Iterator[Entry]]]:
    path, format = request["path"], request["format"].removeprefix("tar.")
    with open(path, "rb", buffering=0) as file:
        source = Source(file, path, format, request.get("password"), request["maxEntries"], wants_data)
        try:
            if format in COMPRESSIONS and holds_tar(source):
                source.format = f"tar.{format}"
            with contextlib.closing(cast(Any, READERS[source.format](source))) as entries:
                yield source, entries
        except DAMAGE as error:
            raise Refusal("damaged_file", "") from error


def survey(request: dict[str, Any]) -> dict[str, object]:
    budget, files, size, encrypted = Budget(request), 0, 0, False
    with opened(request, wants_data=False) as (source, entries):
        is_stream = source.format.startswith("tar.") or source.format in ("deb", "rpm")
        for entry in entries:
            budget.admit(entry)
            encrypted |= entry.encrypted
            is_far = is_stream and budget.bytes + budget.entries * 4096 > SURVEY_STREAM_BYTES
            if is_far or source.format in COMPRESSIONS:
                return {"format": source.format, "encrypted": False}
            if entry.kind == "file":
                files, size = files + 1, size + (entry.size or 0)
    contents = {"entries": budget.entries, "files": files, "bytes": size}
    return {"format": source.format, "encrypted": encrypted, "contents": contents}


def save(entry: Entry, path: str, budget: Budget, report: Callable[[int], None]) -> int:
    size = 0
    with contextlib.ExitStack() as stack:
        output = stack.enter_context(open(path, "wb")) if entry.kind == "file" else None

        def write(chunk: bytes) -> None:
            nonlocal size, output
            size += len(chunk)
            if entry.size is None:
                budget.spend(len(chunk))
            elif size > entry.size:
                raise Damaged
            output = output or stack.enter_context(open(path, "wb"))
            output.write(chunk)
            report(len(chunk))

        entry.copy(write)
    if entry.size not in (None, size):
        raise Damaged
    return size


def reporter(source: Source, expected: int | None) -> Callable[[int], None]:
    """Reports by what was written or, where the total is unknown, by how far the archive has been read."""
    written = 0

    def report(size: int) -> None:
        nonlocal written
        written += size
        if written % PROGRESS_STEP < size:
            progress(min(1, written / expected if expected else source.file.tell() / os.path.getsize(source.path)))

    return report


def decode_names(rows: list[dict[str, Any]], given: str | None) -> str | None:
    """Gives the encoding, if it had to be guessed."""
    places = [(row, key) for row in rows for key in ("name", "target") if isinstance(row.get(key), bytes)]
    sample = b"\n".join(row[key] for row, key in places if not row[key].isascii())
    encoding = given or chardet.detect(sample, include_encodings=NAME_ENCODINGS)["encoding"] or "cp437"
    for row, key in places:
        row[key] = row[key].decode(encoding, "replace")
    return None if given or codecs.lookup(encoding).name == "utf-8" else encoding


def list_files(request: dict[str, Any]) -> list[str]:
    budget, rows = Budget(request), list[dict[str, Any]]()
    with opened(request, wants_data=False) as (_, entries):
        for entry in entries:
            budget.admit(entry)
            if entry.kind == "file":
                rows.append({"name": entry.name})
    decode_names(rows, None)
    return [row["name"] for row in rows]


def unpack(request: dict[str, Any]) -> dict[str, object]:
    try:
        b"a".decode(request.get("encoding", "utf-8"), "replace")
    except (LookupError, UnicodeError):
        message = f"The encoding “{request['encoding']}” is unknown. Try one such as cp437, shift_jis or gbk."
        raise Refusal("invalid_request", message) from None
    budget, rows = Budget(request), list[dict[str, Any]]()
    with opened(request, wants_data=True) as (source, entries):
        report = reporter(source, request.get("expectedBytes"))
        for entry in entries:
            if entry.encrypted and not source.password:
                raise password_refusal(source)
            budget.admit(entry)
            path = str(len(rows))
            size = save(entry, path, budget, report)
            if entry.kind == "symlink" and size and not entry.target:
                with open(path, "rb") as link:
                    entry.target = link.read(MAX_PATH + 1)
            budget.spend_on_path(entry.target or "")
            row: dict[str, Any] = {
                "name": entry.name,
                "kind": entry.kind,
                "size": size,
                "mode": entry.mode & 0o777 or None,
            }
            row |= {"modified": entry.modified, "target": entry.target}
            rows.append({key: value for key, value in row.items() if value is not None})
    return {"guessedEncoding": decode_names(rows, request.get("encoding")), "entries": rows}
