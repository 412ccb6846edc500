"""Unpacks an archive into a list of entries and their data. An entry's name never reaches the disk."""

import json
import os
from pathlib import Path
from typing import Any, BinaryIO

from archive_entry import COMMENT, Damaged, Entry, Place, Source, Write, password_refusal
from archive_limits import MAX_PATH, Budget
from archive_names import check_encoding, decode_names
from archive_reading import opened
from filewright_worker import progress

PROGRESS_STEP = 8 * 2**20


class Unpacking:
    def __init__(self, request: dict[str, Any], source: Source, spool: BinaryIO | None) -> None:
        self.source, self.spool, self.budget = source, spool, Budget(request)
        self.expected: int | None = request.get("expectedBytes")
        self.written = 0

    def copy(self, entry: Entry, write: Write) -> int:
        """Checks the entry against the size that it states or, if it states none, against the budget."""
        size = 0

        def checked(chunk: bytes) -> None:
            nonlocal size
            size += len(chunk)
            if entry.size is None:
                self.budget.count_bytes(len(chunk))
            elif size > entry.size:
                raise Damaged
            write(chunk)
            self.report(len(chunk))

        entry.copy(checked)
        if entry.size not in (None, size):
            raise Damaged
        return size

    def report(self, size: int) -> None:
        """Reports progress by the bytes written or, if the total is unknown, by how far the archive has been read."""
        self.written += size
        if self.written % PROGRESS_STEP < size:
            read = self.source.file.tell() / os.path.getsize(self.source.path)
            progress(min(1, self.written / self.expected if self.expected else read))

    def store(self, entry: Entry) -> tuple[Place, int]:
        """For repacking, data stays in the archive or goes into one spool file. Creating files is slow."""
        if self.spool is None:
            with open(str(self.budget.entries), "wb") as file:
                return {"file": file.name}, self.copy(entry, file.write)
        if entry.place:
            return entry.place, entry.size or 0
        return {"file": self.spool.name, "start": self.spool.tell()}, self.copy(entry, self.spool.write)

    def target_of(self, entry: Entry) -> str | bytes | None:
        data = bytearray()
        self.copy(entry, lambda chunk: data.extend(chunk[: MAX_PATH + 1 - len(data)]))
        return entry.target or (bytes(data) if entry.kind == "symlink" else None)

    def unpack_entry(self, entry: Entry) -> dict[str, Any]:
        if entry.encrypted and not self.source.password:
            raise password_refusal(self.source)
        self.budget.count_entry(entry)
        if entry.kind in ("file", "hardlink"):
            (place, size), target = self.store(entry), entry.target
        else:
            place, size, target = None, 0, self.target_of(entry)
        self.budget.count_path(target or "")
        row = {
            "name": entry.name,
            "kind": entry.kind,
            "size": size,
            "modified": entry.modified,
            "mode": entry.mode & 0o777 or None,
            "owner": entry.owner,
            "target": target,
            "place": place,
            "comment": entry.comment.decode("latin-1") or None,
        }
        return {key: value for key, value in row.items() if value is not None}


def unpack(request: dict[str, Any]) -> str | None:
    """Writes `raw-entries.json`, and returns the encoding of the names if it had to be guessed."""
    check_encoding(request.get("encoding", "utf-8"))
    with opened(request, wants_data=True) as (source, entries), open("spool", "wb") as spool:
        unpacking = Unpacking(request, source, spool if request["forRepacking"] else None)
        rows = [unpacking.unpack_entry(entry) for entry in entries]
    Path(COMMENT).write_bytes(source.comment)
    guessed = decode_names(rows, request.get("encoding"))
    Path("raw-entries.json").write_text(json.dumps(rows))
    return guessed
