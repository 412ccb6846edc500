"""Reads PowerPoint 97–2003 presentations. The names of records are those of the MS-PPT specification."""

import struct
from collections.abc import Iterator
from pathlib import Path

import olefile
from reading import Reading, Role

SLIDE_PERSIST, SLIDE_SHOW_INFO, SLIDE_LIST_WITH_TEXT = 1011, 1017, 4080
DOCUMENT_ATOM, SHAPE, SHAPE_PROPERTIES, ANCHOR = 1001, 0xF004, 0xF00B, 0xF010
# A flag counts only together with the one 16 bits above it.
SHAPE_FLAGS, HIDDEN_SHAPE = 0x3BF, 0x20002
TEXT_ENCODINGS = {4000: "utf-16le", 4008: "latin-1"}
IS_CONTAINER = 0xF
IS_HIDDEN = 4

# Its type, its instance and its content.
Record = tuple[int, int, memoryview]


def record_at(data: memoryview, at: int) -> Record:
    options, kind, length = struct.unpack_from("<HHI", data, at)
    return kind, options, data[at + 8 : at + 8 + length]


def descendants(data: memoryview) -> Iterator[Record]:
    at = 0
    while at + 8 <= len(data):
        kind, options, content = record_at(data, at)
        yield kind, options >> 4, content
        if options & IS_CONTAINER == IS_CONTAINER:
            yield from descendants(content)
        at += 8 + len(content)


def is_unseen(shape: memoryview, slide_size: tuple[int, ...]) -> bool:
    """Whether a shape is hidden, or lies beside the slide."""
    for kind, count, content in descendants(shape):
        if kind == SHAPE_PROPERTIES:
            properties = dict(struct.iter_unpack("<HI", content[: 6 * count]))
            if properties.get(SHAPE_FLAGS, 0) & HIDDEN_SHAPE == HIDDEN_SHAPE:
                return True
        elif kind == ANCHOR and len(content) == 8:
            top, left, right, bottom = struct.unpack("<4h", content)
            if right <= 0 or bottom <= 0 or left >= slide_size[0] or top >= slide_size[1]:
                return True
    return False


def current_records(data: memoryview, last_edit: int) -> tuple[dict[int, int], int]:
    """The offsets of the records by their ids, and the document's id. Older saves stay in the file."""
    offsets: dict[int, int] = {}
    document = struct.unpack_from("<I", data, last_edit + 24)[0]
    while last_edit:
        earlier, directory = struct.unpack_from("<II", data, last_edit + 16)
        numbers = iter(record_at(data, directory)[2].cast("I"))
        for entry in numbers:
            for key in range(entry & 0xFFFFF, (entry & 0xFFFFF) + (entry >> 20)):
                offsets.setdefault(key, next(numbers))
        last_edit = earlier if earlier < last_edit else 0
    return offsets, document


def read(path: Path, reading: Reading) -> None:
    with olefile.OleFileIO(str(path)) as file:
        data = memoryview(file.openstream("PowerPoint Document").read())
        last_edit = struct.unpack_from("<I", file.openstream("Current User").read(), 16)[0]
    offsets, document = current_records(data, last_edit)
    parts = list(descendants(record_at(data, offsets[document])[2]))
    slide_size = next(struct.unpack_from("<2i", content) for kind, _, content in parts if kind == DOCUMENT_ATOM)
    outline = next(content for kind, instance, content in parts if (kind, instance) == (SLIDE_LIST_WITH_TEXT, 0))
    number, role = 0, Role.SHOWN
    for entry in descendants(outline):
        records = [entry]
        if entry[0] == SLIDE_PERSIST:
            records = list(descendants(record_at(data, offsets[struct.unpack_from("<I", entry[2])[0]])[2]))
            is_hidden = any(kind == SLIDE_SHOW_INFO and content[10] & IS_HIDDEN for kind, _, content in records)
            number, role = number + 1, Role.HIDDEN if is_hidden else Role.SHOWN
            reading.start(f"slide {number}")
        is_in_unseen_shape = False
        for kind, _, content in records:
            if kind == SHAPE:
                is_in_unseen_shape = is_unseen(content, slide_size)
            if kind in TEXT_ENCODINGS:
                text = bytes(content).decode(TEXT_ENCODINGS[kind], "replace")
                # The slide's number is stored as an asterisk.
                is_numbering = "*" in text and len(text.split()) <= 4
                reading.add(f"{text}\n", max(role, Role.OPTIONAL) if is_numbering or is_in_unseen_shape else role)
