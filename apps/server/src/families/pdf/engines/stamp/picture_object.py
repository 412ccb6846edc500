"""Stores a picture in a PDF. The converter has already turned it upright and removed its metadata."""

import zlib
from pathlib import Path

from pdf_standards import allow_transparency
from pikepdf import Array, Name, Pdf, Stream
from PIL import Image

COLOUR_SPACES = {"L": Name.DeviceGray, "RGB": Name.DeviceRGB}


def _image(pdf: Pdf, picture: Image.Image, jpeg: bytes | None = None) -> Stream:
    image = pdf.make_stream(b"", Type=Name.XObject, Subtype=Name.Image, BitsPerComponent=8)
    image.write(jpeg or zlib.compress(picture.tobytes()), filter=Name.DCTDecode if jpeg else Name.FlateDecode)
    image.Width, image.Height, image.ColorSpace = picture.width, picture.height, COLOUR_SPACES[picture.mode]
    return image


def picture_object(pdf: Pdf, path: str) -> Stream:
    with Image.open(path) as picture:
        if picture.format == "JPEG" and picture.mode in COLOUR_SPACES:
            image = _image(pdf, picture, Path(path).read_bytes())
        else:
            # Pillow clips 16-bit grey instead of scaling it.
            pixels = (picture.point(lambda value: value / 257) if picture.mode == "I;16" else picture).convert("RGBA")
            image = _image(pdf, pixels.convert("RGB"))
            if (alpha := pixels.getchannel("A")).getextrema() != (255, 255):
                image.SMask = _image(pdf, alpha)
                allow_transparency(pdf)
        profile = picture.info.get("icc_profile") or b""
        if profile[16:20] == b"RGB " and image.ColorSpace == Name.DeviceRGB:
            image.ColorSpace = Array([Name.ICCBased, pdf.make_stream(profile, N=3)])
        return image
