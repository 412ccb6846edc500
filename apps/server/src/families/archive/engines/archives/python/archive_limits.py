"""Counts an archive's entries and bytes, and refuses it as soon as it exceeds a limit."""

from typing import Any

from archive_entry import Entry
from filewright_worker import Refusal

MAX_PATH, MAX_ALL_PATHS = 4000, 32 * 2**20


def too_many_entries(limit: int) -> Refusal:
    message = f"This archive has more than {limit:,} entries, the limit here. Split it and try again."
    return Refusal("limit_exceeded", message, max_entries=limit)


class Budget:
    def __init__(self, request: dict[str, Any]) -> None:
        self.max_entries, self.max_bytes = request["maxEntries"], request["maxBytes"]
        self.entries = self.bytes = self.path_bytes = 0

    def count_entry(self, entry: Entry) -> None:
        self.entries += 1
        if self.entries > self.max_entries:
            raise too_many_entries(self.max_entries)
        self.path_bytes += len(entry.comment)
        self.count_path(entry.name)
        self.count_bytes(entry.size or 0)

    def count_path(self, path: str | bytes) -> None:
        self.path_bytes += len(path)
        if len(path) > MAX_PATH or self.path_bytes > MAX_ALL_PATHS:
            raise Refusal("limit_exceeded", "The paths in this archive are too long. Pack it with fewer folders.")

    def count_bytes(self, size: int) -> None:
        self.bytes += size
        if self.bytes > self.max_bytes:
            message = f"This archive unpacks to more than {self.max_bytes:,} bytes, the limit here. Split it up."
            unit, scale = ("GB", 1e9) if self.max_bytes >= 1e9 else ("MB", 1e6)
            text = f"This archive unpacks to more than the limit of {self.max_bytes / scale:,.4g} {unit}. Split it up."
            raise Refusal("limit_exceeded", message, max_bytes=self.max_bytes, visitor_text=text)
