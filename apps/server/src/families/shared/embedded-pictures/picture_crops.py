"""Removes from a document's picture the parts that were cropped off, which its reader never sees."""

import struct
from io import BytesIO
from typing import NamedTuple

from picture_metadata import orientation_only
from PIL import Image

JPEG_QUALITY = 92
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
