"""Cuts off what an author cropped from a picture. The PDF filter only covers it, and the HTML filter shows it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import uno
from office import nested_properties, properties
from text_walk import GROUP

SIDES = ("Left", "Top", "Right", "Bottom")
WRITER_MIRRORS = ("HoriMirroredOnOddPages", "HoriMirroredOnEvenPages", "VertMirrored")
WRITER_FILES = ("odt", "ott", "fodt", "sxw")
PIXELS = 1
# For a picture that states no resolution, in hundredths of a millimetre.
PIXEL_SIZE = 2540 / 96


def pictures_among(shapes: Any) -> Iterator[Any]:
    for shape in shapes:
        kind = shape.ShapeType
        if kind == GROUP:
            yield from pictures_among(shape)
        elif kind.endswith(".GraphicObjectShape"):
            yield shape


def pictures_of(document: Any) -> list[Any]:
    if hasattr(document, "GraphicObjects"):
        return [*document.GraphicObjects, *pictures_among(document.DrawPage)]
    pages = [*document.DrawPages, *getattr(document, "MasterPages", ())]
    return [picture for page in pages for picture in pictures_among(page)]


def size_of(graphic: Any) -> tuple[float, float]:
    """A crop is measured against this size."""
    stated, pixels = graphic.Size100thMM, graphic.SizePixel
    return (stated.Width, stated.Height) if stated.Width else (pixels.Width * PIXEL_SIZE, pixels.Height * PIXEL_SIZE)


def cut_off(picture: Any, provider: Any, is_opendocument: bool) -> None:
    margins, graphic = [getattr(picture.GraphicCrop, side) for side in SIDES], picture.Graphic
    mirrors = [name for name in WRITER_MIRRORS if getattr(picture, name, False)]
    # Writer crops a picture after it has mirrored it, and Word before.
    if is_opendocument and "HoriMirroredOnOddPages" in mirrors:
        margins[0], margins[2] = margins[2], margins[0]
    if is_opendocument and "VertMirrored" in mirrors:
        margins[1], margins[3] = margins[3], margins[1]
    if not graphic or graphic.getType() != PIXELS or not graphic.SizePixel.Width:
        return
    crop = uno.createUnoStruct("com.sun.star.text.GraphicCrop")
    crop.Left, crop.Top, crop.Right, crop.Bottom = (max(margin, 0) for margin in margins)
    whole = size_of(graphic)
    remaining = whole[0] - crop.Left - crop.Right, whole[1] - crop.Top - crop.Bottom
    if min(remaining) <= 0:
        return
    path = Path("cropped").resolve()
    settings = nested_properties(GraphicCropLogic=crop, RemoveCropArea=True, Quality=95, Compression=1)
    kind = "image/jpeg" if "jpeg" in graphic.MimeType else "image/png"
    provider.storeGraphic(graphic, properties(URL=path.as_uri(), MimeType=kind, FilterData=settings))
    part = provider.queryGraphic(properties(URL=path.as_uri()))
    path.unlink()
    # A negative crop is an empty margin, which stays.
    scales = [new / old for new, old in zip(size_of(part), remaining, strict=True)] * 2
    crop.Left, crop.Top, crop.Right, crop.Bottom = (
        round(min(margin, 0) * scale) for margin, scale in zip(margins, scales, strict=True)
    )
    picture.Graphic = part
    picture.GraphicCrop = crop
    for name in mirrors:
        picture.setPropertyValue(name, True)


def cut_off_crops(document: Any, services: Any, format: str) -> None:
    for picture in pictures_of(document):
        if any(getattr(picture.GraphicCrop, side) > 0 for side in SIDES):
            cut_off(picture, services.createInstance("com.sun.star.graphic.GraphicProvider"), format in WRITER_FILES)
