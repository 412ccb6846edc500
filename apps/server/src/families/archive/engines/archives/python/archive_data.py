"""Reads the entries to pack, and each one's data from its `Place`, in any order and any number of times."""

import json
import struct
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from archive_entry import CHUNK, Damaged, Place

ZIP_HEADER = struct.Struct("<26xHH")


def entries_to_pack() -> list[dict[str, Any]]:
    """Parses all lines at once, which is three times as fast as one by one."""
    entries: list[dict[str, Any]] = json.loads(b"[%s]" % b",".join(Path("entries.jsonl").read_bytes().splitlines()))
    return entries


def plain_chunks(file: BinaryIO, size: int) -> Iterator[bytes]:
    while size and (chunk := file.read(min(size, CHUNK))):
        size -= len(chunk)
        yield chunk


def small_entry(packed: bytes, size: int, method: int, checksum: int) -> bytes:
    """`zipfile` takes longer to open a small entry than to unpack it."""
    is_deflated = method == zipfile.ZIP_DEFLATED
    data = (zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, size + 1) if is_deflated else packed)[:size]
    if zlib.crc32(data) != checksum:
        raise Damaged
    return data


def zipped_chunks(file: BinaryIO, size: int, method: int, packed_size: int, checksum: int) -> Iterator[bytes]:
    """Skips the entry's own header, which some programs write differently from the ZIP's directory."""
    try:
        file.seek(sum(ZIP_HEADER.unpack(file.read(ZIP_HEADER.size))), 1)
        if max(size, packed_size) <= CHUNK:
            yield small_entry(file.read(packed_size), size, method, checksum)
            return
        info = zipfile.ZipInfo()
        info.file_size, info.compress_type, info.compress_size, info.CRC = size, method, packed_size, checksum
        data = zipfile.ZipExtFile(file, "r", info)
        while chunk := data.read(CHUNK):
            yield chunk
    except (zipfile.BadZipFile, zlib.error, struct.error, EOFError) as error:
        raise Damaged from error


def chunks_at(file: BinaryIO, place: Place, size: int) -> Iterator[bytes]:
    """Returns exactly `size` bytes, or fails."""
    file.seek(place.get("start", 0))
    for chunk in zipped_chunks(file, size, *place["zip"]) if "zip" in place else plain_chunks(file, size):
        size -= len(chunk)
        if chunk:
            yield chunk
    if size:
        raise Damaged
