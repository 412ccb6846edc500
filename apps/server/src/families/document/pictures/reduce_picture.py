"""Writes a picture of an Office file again, in its own format, so that nothing else in the file must change."""

import io
from typing import Any, NamedTuple

from PIL import ExifTags, Image
from shown_sizes import Inches

FORMATS = ["JPEG", "PNG", "TIFF", "BMP"]
# A smaller change in scale would lose sharpness for little gain.
MAX_SCALE = 0.85
# Below this quality, a PNG gets a palette.
LOWEST_LOSSLESS_QUALITY = 65
# What Office assumes for a picture that states no resolution.
USUAL_DPI = (96, 96)
TURNED_ORIENTATIONS = (5, 6, 7, 8)


class Reduced(NamedTuple):
    data: bytes
    is_scaled: bool


def _scale(size: tuple[int, int], shown: Inches, dpi: float, is_turned: bool) -> float:
    # Programs differ in whether they turn a photo as its camera says, so it keeps enough pixels for both.
    sizes = (size, size[::-1]) if is_turned else (size,)
    scale = dpi * max(max(shown.width / width, shown.height / height) for width, height in sizes)
    return scale if scale < MAX_SCALE else 1


def _scaled(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    picture.draft(None, (2 * size[0], 2 * size[1]))
    if picture.mode == "P" or "transparency" in picture.info:
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    return picture.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)


def _with_palette(picture: Image.Image) -> Image.Image:
    """Only for an opaque picture, since Pillow's palettes with transparency show bands."""
    if picture.mode == "RGBA" and picture.getchannel("A").getextrema() == (255, 255):
        picture = picture.convert("RGB")
    return picture.quantize(palette=picture.quantize()) if picture.mode == "RGB" else picture


def reduce_picture(data: bytes, shown: Inches, dpi: float, quality: int) -> Reduced | None:
    """Keeps the orientation, the colour profile and the size in inches. Returns None for what would lose more."""
    picture: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
    format = "JPEG" if picture.format == "MPO" else picture.format
    is_animated = format != "JPEG" and getattr(picture, "n_frames", 1) > 1
    if is_animated or picture.mode not in ("L", "LA", "P", "RGB", "RGBA", "CMYK"):
        return None
    orientation = picture.getexif().get(ExifTags.Base.Orientation, 1)
    # Pillow turns a TIFF as it reads it.
    if format == "TIFF" and orientation != 1:
        return None
    scale = _scale(picture.size, shown, dpi, orientation in TURNED_ORIENTATIONS)
    settings: dict[str, Any] = {"icc_profile": picture.info.get("icc_profile")}
    settings["dpi"] = tuple(max(1, float(each) * scale) for each in picture.info.get("dpi", USUAL_DPI))
    if orientation != 1:
        settings["exif"] = Image.Exif()
        settings["exif"][ExifTags.Base.Orientation] = orientation
    size = (max(1, round(picture.width * scale)), max(1, round(picture.height * scale)))
    # A copy has none of a TIFF's tags.
    picture = _scaled(picture, size) if scale < 1 else picture.copy()
    if format == "JPEG":
        settings |= {"quality": quality, "optimize": True, "comment": b""}
    elif format == "TIFF":
        settings["compression"] = "tiff_lzw"
    elif format == "PNG" and quality < LOWEST_LOSSLESS_QUALITY:
        picture = _with_palette(picture)
    picture.save(result := io.BytesIO(), format, **settings)
    return Reduced(result.getvalue(), scale < 1)
