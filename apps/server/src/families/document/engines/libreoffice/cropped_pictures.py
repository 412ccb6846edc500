"""Cuts off what an author cropped from a picture. The PDF filter only covers it, and the HTML filter shows it."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import uno
from messages import Request
from metafiles import draw_as_png, is_blank, is_vector
from office import Office, nested_properties, properties
from text_walk import GROUP

SIDES = ("Left", "Top", "Right", "Bottom")
WRITER_MIRRORS = ("HoriMirroredOnOddPages", "HoriMirroredOnEvenPages", "VertMirrored")
WRITER_FILES = ("odt", "ott", "fodt", "sxw")
WRITTEN = Path("cropped")
# A narrower strip cannot hold anything that could be read.
MIN_SHARE = 0.005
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


def as_crop(margins: Iterable[float]) -> Any:
    crop = uno.createUnoStruct("com.sun.star.text.GraphicCrop")
    crop.Left, crop.Top, crop.Right, crop.Bottom = map(round, margins)
    return crop


class Cropper:
    def __init__(self, office: Office, services: Any, format: str, target: str) -> None:
        self._office, self._services = office, services
        self._is_opendocument, self._keeps_vectors = format in WRITER_FILES, target == "pdf"
        self._provider = services.createInstance("com.sun.star.graphic.GraphicProvider")

    def _read_back(self) -> Any:
        graphic = self._provider.queryGraphic(properties(URL=WRITTEN.resolve().as_uri()))
        WRITTEN.unlink()
        return graphic

    def _part(self, graphic: Any, shares: list[float]) -> Any:
        """What remains if each side loses this share of the picture."""
        crop = as_crop(share * side for share, side in zip(shares, size_of(graphic) * 2, strict=True))
        settings = nested_properties(GraphicCropLogic=crop, RemoveCropArea=True, Quality=95, Compression=1)
        kind = "image/jpeg" if "jpeg" in graphic.MimeType else "image/png"
        self._provider.storeGraphic(
            graphic, properties(URL=WRITTEN.resolve().as_uri(), MimeType=kind, FilterData=settings)
        )
        return self._read_back()

    def _hides_something(self, graphic: Any, shares: list[float]) -> bool:
        """Looks at each strip that is cropped off. It is what remains after a crop from the opposite side."""
        strips = (
            [1 - share if (side + 2) % 4 == other else 0 for other in range(4)]
            for side, share in enumerate(shares)
            if share >= MIN_SHARE
        )
        return not all(is_blank(self._part(graphic, strip)) for strip in strips)

    def cut_off(self, picture: Any) -> None:
        margins, graphic = [getattr(picture.GraphicCrop, side) for side in SIDES], picture.Graphic
        mirrors = [name for name in WRITER_MIRRORS if getattr(picture, name, False)]
        # Writer crops a picture after it has mirrored it, and Word before.
        if self._is_opendocument and "HoriMirroredOnOddPages" in mirrors:
            margins[0], margins[2] = margins[2], margins[0]
        if self._is_opendocument and "VertMirrored" in mirrors:
            margins[1], margins[3] = margins[3], margins[1]
        if not graphic or not all(whole := size_of(graphic)):
            return
        shares = [max(margin, 0) / side for margin, side in zip(margins, whole * 2, strict=True)]
        remaining = whole[0] * (1 - shares[0] - shares[2]), whole[1] * (1 - shares[1] - shares[3])
        if min(remaining) <= 0:
            return
        if is_vector(graphic):
            draw_as_png(self._office, self._services, graphic, WRITTEN)
            graphic = self._read_back()
            # If only empty margins are cropped off, the drawing stays sharp and its text can be selected.
            if self._keeps_vectors and not self._hides_something(graphic, shares):
                return
        picture.Graphic = part = self._part(graphic, shares)
        # A negative crop is an empty margin, which stays.
        scales = [new / old for new, old in zip(size_of(part), remaining, strict=True)] * 2
        picture.GraphicCrop = as_crop(min(margin, 0) * scale for margin, scale in zip(margins, scales, strict=True))
        for name in mirrors:
            picture.setPropertyValue(name, True)


def cut_off_crops(document: Any, office: Office, services: Any, request: Request) -> None:
    for picture in pictures_of(document):
        if any(getattr(picture.GraphicCrop, side) > 0 for side in SIDES):
            Cropper(office, services, request["format"], request["target"]).cut_off(picture)
