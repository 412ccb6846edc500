"""Reads headers, and decodes pictures into files that sharp can read."""

import os
import struct
import zipfile
from itertools import pairwise

from colour import is_hdr, needs_conversion, signal_of, to_srgb
from deep_heic import write_deep_png
from PIL import ExifTags, Image, ImageOps, ImageSequence

PLUGINS = {"heic": "HEIF", "apng": "PNG", "ora": "PNG", "kra": "PNG", "mpo": "JPEG"}
COLOURS = {"1": "bilevel", "L": "grey", "LA": "grey", "I;16": "grey", "P": "palette"}
MAX_PIXELS_SEARCHED = 4_000_000
POINTS_PER_INCH = 72
EPS_DPI = 300
AV1_HIGH_DEPTH = 0x40


def open_picture(path: str, format: str) -> Image.Image:
    # A painting program's file is a ZIP that contains the merged picture beside its layers.
    source = zipfile.Path(path, "mergedimage.png").open("rb") if format in ("ora", "kra") else path
    picture = Image.open(source, formats=[PLUGINS.get(format, format.upper())])
    if format == "icns":
        picture.load()
    return picture


def apng_seconds(path: str) -> float:
    seconds = 0.0
    with open(path, "rb") as file:
        file.seek(8)
        while (chunk := struct.unpack(">I4s", file.read(8)))[1] != b"IEND":
            end = file.tell() + chunk[0] + 4
            if chunk[1] == b"fcTL":
                count, unit = struct.unpack(">20xHH", file.read(24))
                seconds += displayed_delay(1000 * count / (unit or 100)) / 1000
            file.seek(end, os.SEEK_SET)
    return seconds


def avif_seconds(path: str) -> float:
    with open(path, "rb") as file:
        track = file.read(2**20).partition(b"mdhd")[2]
    unit, count = struct.unpack_from(">20xIQ" if track[0] else ">12xII", track)
    return float(count / unit)


def is_deep(picture: Image.Image, path: str) -> bool:
    if picture.format != "AVIF":
        return bool(picture.info.get("bit_depth", 8) > 8)
    with open(path, "rb") as file:  # Pillow does not expose the codec's settings.
        settings = file.read(65_536).partition(b"av1C")[2]
    return len(settings) > 2 and bool(settings[2] & AV1_HIGH_DEPTH)


def displayed_delay(delay: float) -> int:
    """Browsers show a frame for 100 ms if its delay is 10 ms or less."""
    return round(delay) if delay > 10 else 100


def is_transparent(picture: Image.Image) -> bool:
    if not picture.has_transparency_data or picture.width * picture.height > MAX_PIXELS_SEARCHED:
        return bool(picture.has_transparency_data)
    return bool(picture.convert("RGBA").getchannel("A").getextrema()[0] != 255)


def frames_differ(picture: Image.Image, count: int) -> bool:
    """Some stills are saved as a few equal frames, which encoders merge into one."""
    if picture.width * picture.height * count > MAX_PIXELS_SEARCHED:
        return True
    frames = (frame.convert("RGBA").tobytes() for frame in ImageSequence.Iterator(picture))
    return any(earlier != later for earlier, later in pairwise(frames))


def describe(path: str, format: str) -> dict[str, object]:
    picture = open_picture(path, format)
    width, height = picture.size
    if format == "eps":
        left, bottom, right, top = picture.tile[0].args[1]
        width, height = (round(side * EPS_DPI / POINTS_PER_INCH) for side in (right - left, top - bottom))
        return {"width": width, "height": height, "frames": 1, "transparent": True, "colours": "full", "dpi": EPS_DPI}
    across, down = picture.info.get("dpi") or picture.info.get("aspect") or (1, 1)
    if format in ("avif", "mpo") and picture.getexif().get(ExifTags.Base.Orientation, 1) > 4:
        width, height, across, down = height, width, down, across
    signal = signal_of(picture, path)
    header: dict[str, object] = {
        "width": width,
        "height": height,
        "frames": 1,
        "transparent": is_transparent(picture),
        "colours": COLOURS.get(picture.mode, "full"),
        "deep": is_deep(picture, path),
        # Only Pillow applies colour codes and reads the frames of an AVIF.
        "losesDepth": needs_conversion(signal) or (format == "avif" and getattr(picture, "n_frames", 1) > 1),
        "hdr": is_hdr(signal),
        "pixelAspect": float(down / across) if across and down else 1,
    }
    count = getattr(picture, "n_frames", 1) - bool(picture.info.get("default_image"))
    if count == 1:
        return header
    if format in ("heic", "mpo"):
        return {**header, "pages": count}
    if not frames_differ(picture, count):
        return header
    return {**header, "frames": count, "duration": (apng_seconds if format == "apng" else avif_seconds)(path)}


def frames_of(picture: Image.Image) -> tuple[list[Image.Image], list[int]]:
    frames, delays = [], []
    for frame in ImageSequence.Iterator(picture):
        frames.append(frame.convert("RGBA"))
        delays.append(displayed_delay(frame.info.get("duration", 0)))
    # An APNG may start with a still for viewers that cannot play it.
    first = 1 if picture.info.get("default_image") else 0
    return frames[first:], delays[first:]


def decode(path: str, format: str, pages: list[int], animated: bool, metadata: bool, deep: bool) -> list[str]:
    picture = open_picture(path, format)
    signal = signal_of(picture, path)
    if animated:
        frames, delays = frames_of(picture)
        first, *rest = (to_srgb(ImageOps.exif_transpose(frame), signal) for frame in frames)
        settings = {"loop": picture.info.get("loop", 0), "icc_profile": picture.info.get("icc_profile")}
        first.save(
            "frames.webp", save_all=True, append_images=rest, duration=delays, lossless=True, method=0, **settings
        )
        return ["frames.webp"]

    # The picture that a viewer opens is the first page, wherever the file keeps it.
    order = sorted(range(getattr(picture, "n_frames", 1)), key=lambda index: index != picture.tell())
    names: list[str] = []
    for page in pages:
        picture.seek(order[page])
        name = f"page-{len(names)}.png"
        if deep and write_deep_png(path, order[page], name, picture.info.get("exif") or b"" if metadata else b""):
            names.append(name)
            continue
        ImageOps.exif_transpose(picture, in_place=True)
        pixels = to_srgb(picture.convert("RGBA") if picture.has_transparency_data else picture, signal)
        # Uncompressed TIFF is the quickest to write and read, but only PNG passes EXIF to sharp.
        names.append(f"page-{len(names)}.{'png' if metadata else 'tiff'}")
        exif = picture.info.get("exif", b"") if metadata else b""
        pixels.save(names[-1], compress_level=0, exif=exif, icc_profile=picture.info.get("icc_profile"))
    return names
