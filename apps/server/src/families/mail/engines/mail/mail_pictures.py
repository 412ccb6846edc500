"""Finds the pictures that a mail carries, and turns them into data URLs."""

import base64
import io
from urllib.parse import unquote

from filewright_worker import Refusal
from picture_metadata import without_metadata
from PIL import Image, ImageOps
from read_mail import Attachment

SHOWN_AS_THEY_ARE = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif"}
READ = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
ORIENTATION = 0x0112
MAX_MEGABYTES = 300
MAX_SIDE_PIXELS = 560


def data_url(content: bytes) -> str | None:
    """Word shows neither WebP nor a photo's orientation, and browsers do not show TIFF, so these are saved again."""
    try:
        picture = Image.open(io.BytesIO(content), formats=READ)
        subtype = SHOWN_AS_THEY_ARE.get(picture.format or "")
        if not subtype or (subtype == "jpeg" and picture.getexif().get(ORIENTATION, 1) != 1):
            subtype, saved = subtype or "png", io.BytesIO()
            upright = ImageOps.exif_transpose(picture)
            upright = (
                upright if upright.mode in ("RGB", "L") else upright.convert("RGB" if subtype == "jpeg" else "RGBA")
            )
            upright.save(saved, subtype, quality=92, icc_profile=upright.info.get("icc_profile"))
            content = saved.getvalue()
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
    return f"data:image/{subtype};base64,{base64.b64encode(without_metadata(content)).decode()}"


def shown_width(url: str) -> int:
    """The width at which a picture between the texts leaves room for them on its page."""
    width, height = Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).size
    return max(1, round(width * min(1, MAX_SIDE_PIXELS / max(width, height))))


class Pictures:
    def __init__(self, attachments: list[Attachment]) -> None:
        self._by_address = {
            address.lower(): file for file in reversed(attachments) for address in file.addresses if address
        }
        self._urls: dict[Attachment, str | None] = {}
        self._length = 0
        # Those that an HTML body shows.
        self.used: set[Attachment] = set()

    def url_of(self, file: Attachment) -> str | None:
        if file not in self._urls:
            self._urls[file] = data_url(file.content)
        # A small mail can show one large picture thousands of times.
        self._length += len(self._urls[file] or "")
        if self._length > MAX_MEGABYTES * 2**20:
            message = f"This mail shows more than {MAX_MEGABYTES} MB of pictures. Extract its attachments instead."
            raise Refusal("limit_exceeded", message)
        return self._urls[file]

    def find(self, address: str) -> str | None:
        file = self._by_address.get(address.lower()) or self._by_address.get(unquote(address).lower())
        if file and (url := self.url_of(file)):
            self.used.add(file)
            return url
        return None
