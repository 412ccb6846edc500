"""Removes from a document's picture what its reader never sees: the parts that were cropped off, and the metadata."""

import re
import struct
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from PIL import ExifTags, Image

JPEG_QUALITY = 92
JPEG_START, PNG_START = b"\xff\xd8\xff", b"\x89PNG\r\n\x1a\n"
# A marker with a length, or the end marker. In a scan's data, 0xff is followed only by 0 or a restart marker.
JPEG_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd9-\xfe]")
JPEG_METADATA = re.compile(rb"\xff[\xe0-\xef\xfe]..(?!JFIF\0|ICC_PROFILE\0|Adobe)", re.S)
JPEG_END = b"\xff\xd9"
EXIF_NAME = b"Exif\0\0"
PNG_METADATA = (b"eXIf", b"tEXt", b"iTXt", b"zTXt")
UNREADABLE = (OSError, ValueError, SyntaxError, SystemError, struct.error, Image.DecompressionBombError)


class Crop(NamedTuple):
    """The share of the picture that each side loses. A negative one adds a margin."""

    left: float
    top: float
    right: float
    bottom: float


def share_of(text: str, whole: float = 100_000) -> float:
    """Reads a side of Office's crop. DrawingML counts 100,000 to the whole, and VML 1, or 65,536 with an `f`."""
    return float(text.rstrip("%f") or 0) / {"%": 100, "f": 65_536}.get(text[-1:], whole)


def cropped(content: bytes, crop: Crop) -> tuple[str, bytes] | None:
    """The media type and the content of what remains. None if nothing is cut, or if Pillow cannot draw the picture."""
    if max(crop) <= 0:
        return None
    left, top, right, bottom = (max(share, 0) for share in crop)
    try:
        with Image.open(BytesIO(content), formats=("JPEG", "PNG", "GIF", "BMP", "TIFF", "WEBP")) as picture:
            width, height = picture.size
            box = round(width * left), round(height * top), round(width * (1 - right)), round(height * (1 - bottom))
            format = "JPEG" if picture.format in ("JPEG", "MPO") or picture.mode == "CMYK" else "PNG"
            settings = {
                "icc_profile": picture.info.get("icc_profile"),
                "exif": orientation_only(picture.info.get("exif", b"")),
            }
            picture.crop(box).save(result := BytesIO(), format, quality=JPEG_QUALITY, comment=b"", **settings)
    except UNREADABLE:
        return None
    return f"image/{format.lower()}", result.getvalue()


def orientation_only(block: bytes) -> bytes:
    """An EXIF block with nothing but this one's orientation. An upright picture needs none."""
    stored, kept = Image.Exif(), Image.Exif()
    try:
        stored.load(block)
        orientation = stored.get(ExifTags.Base.Orientation)
    except UNREADABLE:
        return b""
    kept[ExifTags.Base.Orientation] = orientation
    return kept.tobytes() if orientation in range(2, 9) else b""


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
