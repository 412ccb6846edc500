"""An OCRmyPDF plugin: renders with Poppler, as Ghostscript leaves some pictures blank."""

import io
import os
import subprocess
from functools import partial
from pathlib import Path
from typing import Any

from ocrmypdf import hookimpl
from PIL import Image

# Detecting a page's orientation needs fewer pixels than reading it.
ORIENTATION_DEVICE, ORIENTATION_DPI = "jpeggray", 200
# For the pictures that Tesseract reads, which ignores their extension. PNG would take a sixth of a page's time.
PACKED_TIFF = {"format": "TIFF", "compression": "packbits"}
# For the picture that OCRmyPDF reads. Pillow 9.4 closes a compressed TIFF's file descriptor twice. Pages run in
# threads, so the second close can hit a file or a pipe that another page has just opened.
RAW_TIFF = {"format": "TIFF"}


def rasterize_pdf_page(
    input_file: Path,
    output_file: Path,
    raster_device: str,
    raster_dpi: Any,
    pageno: int,
    page_dpi: Any,
    rotation: int | None,
) -> Path:
    if raster_device == ORIENTATION_DEVICE and raster_dpi.x > ORIENTATION_DPI:
        raster_dpi = page_dpi = type(raster_dpi)(ORIENTATION_DPI, ORIENTATION_DPI)
    is_grey = "gray" in raster_device or "mono" in raster_device
    flags = f"-f {pageno} -l {pageno} -rx {raster_dpi.x:f} -ry {raster_dpi.y:f} {'-gray' * is_grey}".split()
    rendered = subprocess.run(["pdftoppm", "-hide-annotations", *flags, input_file], capture_output=True, check=True)
    picture: Image.Image = Image.open(io.BytesIO(rendered.stdout))
    if "mono" in raster_device:
        picture = picture.convert("1", dither=Image.Dither.NONE)
    dpi = page_dpi or raster_dpi
    if rotation:
        picture = picture.rotate(rotation, expand=True)
        dpi = dpi.flip_axis() if rotation % 180 else dpi
    picture.save(output_file, dpi=(dpi.x, dpi.y), **(PACKED_TIFF if raster_device == ORIENTATION_DEVICE else RAW_TIFF))
    return output_file


def filter_ocr_image(image: Any) -> Any:
    # The rendered page is no longer needed, but would stay on the disk until all pages are done.
    image.load()
    os.remove(image.filename)
    image.save = partial(image.save, **PACKED_TIFF)
    return image


hookimpl(rasterize_pdf_page)
hookimpl(filter_ocr_image)
