"""Checks a compressed tar while it is written. A check afterwards would add up to 50% to the packing time."""

import contextlib
import multiprocessing
import subprocess
import tempfile
import threading
import time
import zlib
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import IO, Any

from archive_checking import Listed, first_missing
from archive_entry import CHUNK
from archive_writing import pack
from read_libarchive import GZIP_WINDOW, check_ending, decompressing, sizes_in

POLL_SECONDS = 0.005
# Up to this size, a second process costs more time than it saves.
SMALL_TAR_BYTES = 4 * 2**20


def _feed(path: str, sink: IO[bytes], writer: Connection) -> None:
    """Copies a growing file to `sink`, until its writer says that it is finished."""
    with contextlib.suppress(BrokenPipeError), sink, open(path, "rb", buffering=0) as file:
        is_finished = False
        while not is_finished:
            is_finished = writer.poll(POLL_SECONDS)
            while chunk := file.read(CHUNK):
                sink.write(chunk)


def _growing_entries(path: str, format: str, writer: Connection) -> Iterator[Listed]:
    with decompressing(format, subprocess.PIPE) as (stream, program):
        threading.Thread(target=_feed, args=(path, program.stdin, writer), daemon=True).start()
        yield from sizes_in(stream)
        check_ending(stream, program)


def _finished_entries(path: str, format: str) -> Iterator[Listed]:
    if format != "tar.gz":
        with open(path, "rb") as file, decompressing(format, file) as (stream, program):
            yield from sizes_in(stream)
            check_ending(stream, program)
        return
    # Starting a program takes longer than this, which also checks the checksum.
    with tempfile.TemporaryFile() as tar:
        tar.write(zlib.decompress(Path(path).read_bytes(), GZIP_WINDOW))
        tar.seek(0)
        yield from sizes_in(tar)


def _follow(path: str, format: str, writer: Connection) -> None:
    writer.send(first_missing(_growing_entries(path, format, writer)))


def pack_and_check(request: dict[str, Any]) -> dict[str, object]:
    """Returns the first missing name, and how long the check went on after the packing."""
    if request["tarBytes"] <= SMALL_TAR_BYTES:
        pack(request)
        packed = time.monotonic()
        missing = first_missing(_finished_entries(request["output"], request["target"]))
        return {"missing": missing, "verifyMs": (time.monotonic() - packed) * 1000}
    Path(request["output"]).touch()
    ours, theirs = multiprocessing.Pipe()
    # A process is used because a thread would compete with the packing for the GIL.
    follower = multiprocessing.get_context("fork").Process(
        target=_follow, args=(request["output"], request["target"], theirs)
    )
    follower.start()
    with ours, theirs:
        try:
            pack(request)
        finally:
            packed = time.monotonic()
            ours.send("finished")
            theirs.close()
            # The follower's exit is not waited for. `multiprocessing` collects it when it next starts a process.
            missing = ours.recv()
    return {"missing": missing, "verifyMs": (time.monotonic() - packed) * 1000}
