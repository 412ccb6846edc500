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
# Poppler blurs a picture that it enlarges, but from this factor on it repeats the pixels.
REPEATS_PIXELS = 4
# A finer scan, or one with more pixels on its longer side, reads as well when Poppler enlarges it.
COARSE_DPI, COARSE_SIDE = 130, 1600

# By page number, for the pages whose text can only be in their pictures.
SCAN_DPI: dict[int, float] = {}
_coarse_pages: set[int] = set()


def validate(pdfinfo: Any) -> None:
    for number, page in enumerate(pdfinfo, 1):
        if page and page.images and not page.has_vector and (dpi := float(max(page.dpi.x, page.dpi.y))):
            SCAN_DPI[number] = dpi
            if dpi <= min(COARSE_DPI, COARSE_SIDE / float(max(page.width_inches, page.height_inches))):
                _coarse_pages.add(number)


def _render(pdf: Path, page: int, across: float, down: float, is_grey: bool) -> Image.Image:
    flags = f"-f {page} -l {page} -rx {across:f} -ry {down:f} {'-gray' * is_grey}".split()
    rendered = subprocess.run(["pdftoppm", "-hide-annotations", *flags, pdf], capture_output=True, check=True)
    return Image.open(io.BytesIO(rendered.stdout))


def _enlarged_sharply(pdf: Path, page: int, dpi: float, is_grey: bool) -> Image.Image:
    """Recovers the scan's own pixels, and enlarges those. Small print then has a third fewer misread words."""
    repeated = REPEATS_PIXELS * SCAN_DPI[page]
    large = _render(pdf, page, repeated, repeated, is_grey)
    size = round(large.width * dpi / repeated), round(large.height * dpi / repeated)
    whole = (0, 0, large.width / REPEATS_PIXELS, large.height / REPEATS_PIXELS)
    return large.reduce(REPEATS_PIXELS).resize(size, Image.Resampling.LANCZOS, whole)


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
    is_read_in_shades = raster_device != ORIENTATION_DEVICE and "mono" not in raster_device
    if is_read_in_shades and pageno in _coarse_pages and raster_dpi.x > SCAN_DPI[pageno]:
        picture = _enlarged_sharply(input_file, pageno, raster_dpi.x, is_grey)
    else:
        picture = _render(input_file, pageno, raster_dpi.x, raster_dpi.y, is_grey)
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


hookimpl(validate)
hookimpl(rasterize_pdf_page)
hookimpl(filter_ocr_image)
