"""Reads chapters in the order of their times, and writes them where FFmpeg and mutagen do not."""

import os
import struct
from typing import Any, NamedTuple

import av
from media_file import text_of

LARGEST_NUMBER = 2**32 - 1
ID3_HEADER_BYTES = 10


class Chapter(NamedTuple):
    """In seconds."""

    start: float
    end: float
    metadata: dict[str, str]

    @property
    def title(self) -> str:
        return self.metadata.get("title", "")


def chapters_within(container: Any, start: float, end: float) -> list[Chapter]:
    """The chapters of a clip, with times from its start. An MP3 may list them in any order."""
    chapters, origin = [], (container.start_time or 0) / av.time_base
    for each in container.chapters():
        first, last = (float(each[edge] * each["time_base"]) - origin for edge in ("start", "end"))
        if first < end and (start == 0 or last > start):
            metadata = {text_of(key): text_of(value) for key, value in each["metadata"].items()}
            chapters.append(Chapter(max(0, first - start), max(0, min(max(first, last), end) - start), metadata))
    return sorted(chapters, key=lambda chapter: chapter.start)


def sort_id3_chapters(path: str) -> None:
    """mutagen sorts an MP3's or AIFF's frames by size, and some players list the chapters in that order."""
    with open(path, "r+b") as file:
        if file.read(12).startswith(b"FORM"):
            while (chunk := struct.unpack(">4sI", file.read(8)))[0] != b"ID3 ":
                file.seek(chunk[1] + chunk[1] % 2, os.SEEK_CUR)
        else:
            file.seek(0)
        header, start = file.read(ID3_HEADER_BYTES), file.tell()
        tag = file.read(sum(byte << 7 * place for place, byte in enumerate(reversed(header[6:]))))
        frames, at = [], 0
        while at < len(tag) and tag[at]:
            frames.append(tag[at : at + ID3_HEADER_BYTES + int.from_bytes(tag[at + 4 : at + 8], "big")])
            at += len(frames[-1])
        # A chapter's start follows its id.
        chapters = [frame for frame in frames if frame.startswith(b"CHAP")]
        ordered = iter(sorted(chapters, key=lambda frame: frame[ID3_HEADER_BYTES:].partition(b"\0")[2][:4]))
        file.seek(start)
        file.writelines(next(ordered) if frame.startswith(b"CHAP") else frame for frame in frames)


def _chunk(name: bytes, content: bytes) -> bytes:
    return name + struct.pack("<I", len(content)) + content + b"\0" * (len(content) % 2)


def write_wav_chapters(path: str, chapters: list[Chapter]) -> None:
    """As cue points with labels, which sound editors show as markers."""
    with open(path, "r+b") as file:
        head = file.read(256)
        (rate,) = struct.unpack_from("<I", head, head.index(b"fmt ") + 12)
        points, labels = [], []
        for number, chapter in enumerate(chapters, 1):
            sample = min(round(chapter.start * rate), LARGEST_NUMBER)
            points.append(struct.pack("<II4s8xI", number, sample, b"data", sample))
            labels.append(_chunk(b"labl", struct.pack("<I", number) + chapter.title.encode() + b"\0"))
        file.write(b"\0" * (file.seek(0, os.SEEK_END) % 2))
        file.write(_chunk(b"cue ", struct.pack("<I", len(points)) + b"".join(points)))
        file.write(_chunk(b"LIST", b"adtl" + b"".join(labels)))
        size = file.tell() - 8
        # A file of over 4 GiB is an RF64, which states its size in a wider field.
        is_large = head.startswith(b"RF64")
        file.seek(20 if is_large else 4)
        file.write(struct.pack("<Q", size) if is_large else struct.pack("<I", min(size, LARGEST_NUMBER)))
