"""Puts pictures on PDF pages without encoding them again."""

import re
from pathlib import Path
from typing import Any

import img2pdf
from filewright_worker import damaged_file, serve
from PIL import ExifTags, Image

Image.MAX_IMAGE_PIXELS = None

Size = tuple[float, float]

A4_WIDTH = 595.28
SHORTEST_SIDE, LONGEST_SIDE = 3, 14_400
# Cameras and screenshots state 72 or 96 whatever their size. Scanners and faxes state their real resolution.
MIN_REAL_DPI = 97
ROTATIONS = {3: "180", 6: "90", 8: "270"}
MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")


def without_metadata(jpeg: bytes) -> bytes:
    """The same pixels and colour profile, with no EXIF, XMP, comment, or video after the picture's end."""
    kept, at = [], 0
    while (found := MARKER.search(jpeg, at)) and (kind := found[0][1]) != 0xD9:
        end = found.end() + int.from_bytes(jpeg[found.end() : found.end() + 2], "big")
        is_metadata = kind == 0xFE or (
            0xE1 <= kind <= 0xEF and not jpeg.startswith((b"ICC_PROFILE", b"Adobe"), found.end() + 2)
        )
        kept.append(jpeg[at : found.start() if is_metadata else end])
        at = end
    if found:
        return b"".join([*kept, jpeg[at : found.end()]])
    raise damaged_file("JPEG")


def natural_size(source: Image.Image | None, page: int, pixels: Size, resized: bool) -> Size:
    """In points: a scan's real size, or else the size on a screen, but no wider than A4. `pixels` are square."""
    dpi = 0.0
    if source:
        source.seek(page)
        dpi = max(float(density) for density in source.info.get("dpi", (0, 0)))
    if not resized and dpi >= MIN_REAL_DPI:
        return pixels[0] * 72 / dpi, pixels[1] * 72 / dpi
    scale = min(72 / 96, A4_WIDTH / min(pixels))
    return pixels[0] * scale, pixels[1] * scale


def sides(size: dict[str, float], is_turned: bool) -> Size:
    return (size["height"], size["width"]) if is_turned else (size["width"], size["height"])


def layout(size: Size, paper: dict[str, float] | None) -> tuple[float, float, float, float]:
    """The page's width and height, then the picture's."""
    if paper:
        page = sides(paper, size[0] > size[1])
        scale = min(page[0] / size[0], page[1] / size[1])
        return page[0], page[1], size[0] * scale, size[1] * scale
    scale = min(max(1, SHORTEST_SIDE / min(size)), LONGEST_SIDE / max(size))
    width, height = size[0] * scale, size[1] * scale
    return max(width, SHORTEST_SIDE), max(height, SHORTEST_SIDE), width, height


def handle(request: dict[str, Any]) -> str:
    source = Image.open(request["source"]) if request["source"] else None
    pictures = [Path(name).read_bytes() for name in request["pictures"]]
    rotation, aspect = "0", 1
    if source and request["pictures"] == [request["source"]]:
        pictures = [without_metadata(pictures[0])]
        rotation = ROTATIONS.get(source.getexif().get(ExifTags.Base.Orientation, 1), "0")
        # Only a JPEG that is embedded unchanged can still have pixels that are not square.
        aspect = 1 / request["pixel_aspect"] if rotation in ("90", "270") else request["pixel_aspect"]
    pages = iter(request["pages"])

    def place(width: int, height: int, _dpi: object) -> tuple[float, float, float, float]:
        if placement := request.get("placement"):
            is_turned = rotation in ("90", "270")
            return (*sides(placement["page"], is_turned), *sides(placement["picture"], is_turned))
        pixels = width * max(1, aspect), height * max(1, 1 / aspect)
        return layout(natural_size(source, next(pages), pixels, request["resized"]), request["paper"])

    with open("result.pdf", "wb") as result:
        img2pdf.convert(
            pictures,
            outputstream=result,
            layout_fun=place,
            rotation=img2pdf.Rotation[rotation],
            engine=img2pdf.Engine.internal,
            nodate=True,
        )
    return "result.pdf"


serve(handle)
