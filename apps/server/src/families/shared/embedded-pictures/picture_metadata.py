"""Removes a picture's metadata. It runs in LibreOffice's own Python too, which cannot load Pillow on macOS."""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress

JPEG_START, PNG_START = b"\xff\xd8\xff", b"\x89PNG\r\n\x1a\n"
# A marker with a length, or the end marker. In a scan's data, 0xff is followed only by 0 or a restart marker.
JPEG_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd9-\xfe]")
JPEG_METADATA = re.compile(rb"\xff[\xe0-\xef\xfe]..(?!JFIF\0|ICC_PROFILE\0|Adobe)", re.S)
JPEG_END = b"\xff\xd9"
EXIF_NAME = b"Exif\0\0"
PNG_METADATA = (b"eXIf", b"tEXt", b"iTXt", b"zTXt")
ORIENTATION, SHORT, LONG = 274, 3, 4


def orientation_only(block: bytes) -> bytes:
    """An EXIF block with nothing but this one's orientation. An upright picture needs none."""
    tiff = block.removeprefix(EXIF_NAME)

    def number(kind: str, at: int) -> int:
        return int(struct.unpack_from(("<" if tiff.startswith(b"II") else ">") + kind, tiff, at)[0])

    with suppress(struct.error):
        start = number("I", 4) + 2
        for at in range(start, start + 12 * number("H", start - 2), 12):
            value = number("I" if number("H", at + 2) == LONG else "H", at + 8)
            if number("H", at) == ORIENTATION and value in range(2, 9):
                return EXIF_NAME + b"MM\0*" + struct.pack(">IHHHIHHI", 8, 1, ORIENTATION, SHORT, 1, value, 0, 0)
    return b""


def jpeg_parts(content: bytes) -> Iterator[bytes]:
    """Ends with the picture, since a phone may add a video after it."""
    taken = at = 0
    while (marker := JPEG_MARKER.search(content, at)) and marker[0] != JPEG_END:
        start = marker.start()
        at = start + 2 + int.from_bytes(content[start + 2 : start + 4], "big")
        if JPEG_METADATA.match(content, start):
            yield content[taken:start]
            if content.startswith(EXIF_NAME, start + 4) and (exif := orientation_only(content[start + 4 : at])):
                yield b"\xff\xe1" + (len(exif) + 2).to_bytes(2, "big") + exif
            taken = at
    yield content[taken : marker.end() if marker else None]


def png_parts(content: bytes) -> Iterator[bytes]:
    yield PNG_START
    at, kind = len(PNG_START), b""
    while kind != b"IEND" and at < len(content):
        kind, end = content[at + 4 : at + 8], at + 12 + int.from_bytes(content[at : at + 4], "big")
        if kind not in PNG_METADATA:
            yield content[at:end]
        elif kind == b"eXIf" and (exif := orientation_only(content[at + 8 : end - 4]).removeprefix(EXIF_NAME)):
            yield len(exif).to_bytes(4, "big") + kind + exif + zlib.crc32(kind + exif).to_bytes(4, "big")
        at = end


def without_metadata(content: bytes) -> bytes:
    """A JPEG or a PNG without its location, camera and thumbnail. No pixel changes. Other files stay as they are."""
    if content.startswith(JPEG_START):
        return b"".join(jpeg_parts(content))
    return b"".join(png_parts(content)) if content.startswith(PNG_START) else content
