"""Decodes DICOM pictures, applying the value window that the file specifies."""

from typing import Any

import numpy
import pydicom
from filewright_worker import Refusal, errors_mean_damage, serve
from PIL import Image
from pydicom import pixels

# The server's own limit applies.
Image.MAX_IMAGE_PIXELS = None


def pixel_aspect(study: pydicom.Dataset) -> float:
    """Each of these gives a pixel's height, then its width."""
    for name in ("PixelSpacing", "ImagerPixelSpacing", "NominalScannedPixelSpacing", "PixelAspectRatio"):
        if name in study and study[name].VM == 2 and all(sides := study[name].value):
            return float(sides[1] / sides[0])
    return 1


def is_grey(study: pydicom.Dataset) -> bool:
    return bool(study.PhotometricInterpretation.startswith("MONOCHROME"))


def describe(path: str) -> dict[str, object]:
    study = pydicom.dcmread(path, stop_before_pixels=True)
    if "Rows" not in study:
        raise Refusal("unsupported_conversion", "This DICOM file holds no picture, so converting it is unsupported.")
    pages = int(study.get("NumberOfFrames") or 1)
    return {
        "pixelAspect": pixel_aspect(study),
        "width": study.Columns,
        "height": study.Rows,
        "frames": 1,
        **({"pages": pages} if pages > 1 else {}),
        "transparent": False,
        "colours": "grey" if is_grey(study) else "full",
        "deep": study.BitsStored > 8,
        "losesDepth": not is_grey(study),
    }


def render_page(study: pydicom.Dataset, page: int, deep: bool) -> Image.Image:
    values = pixels.pixel_array(study, index=page)
    kind = study.PhotometricInterpretation
    if kind == "PALETTE COLOR":
        values = pixels.apply_color_lut(values, study)
    if is_grey(study):
        values = pixels.apply_voi_lut(pixels.apply_modality_lut(values, study), study)
    white, sample = (65_535, numpy.uint16) if deep else (255, numpy.uint8)
    if values.dtype != numpy.uint8 or deep:
        values = numpy.interp(values, (values.min(), values.max()), (0, white)).round().astype(sample)
    return Image.fromarray(white - values if kind == "MONOCHROME1" else values)


def decode(path: str, pages: list[int], deep: bool) -> list[str]:
    study = pydicom.dcmread(path)
    transfer_syntax = study.file_meta.TransferSyntaxUID
    if not pixels.get_decoder(transfer_syntax).is_available:
        message = "This DICOM file's compression is unsupported. Export it uncompressed and try again."
        raise Refusal("unsupported_conversion", message)
    names = [f"page-{index}.tiff" for index in range(len(pages))]
    for page, name in zip(pages, names, strict=True):
        render_page(study, page, deep).save(name)
    return names


def handle(request: dict[str, Any]) -> object:
    [path] = request["paths"]
    with errors_mean_damage("DCM"):
        return describe(path) if request["task"] == "describe" else decode(path, request["pages"], request["deep"])


serve(handle)
