"""Measures how far a scan's lines of text slant."""

import math
from statistics import median

import numpy as np
import pymupdf
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image, ImageFilter

LONGEST_SIDE = 1200
STRIPS = 64
# In degrees. A smaller skew is not visible and does not affect OCR.
MIN_SKEW, MAX_SKEW = 0.4, 20
COARSE_STEP, FINE_STEP = 0.5, 0.05
# Lines of text make one angle stand out from the others. A photo has no such angle.
MIN_PROMINENCE = 3
# Letters have many corners. The straight edges of a scanner's border or a picture have none.
CORNERS = ImageFilter.Kernel((3, 3), (0, 0, 0, 0, 1, -1, 0, -1, 1), scale=1)
MIN_CONTRAST = 16


def find_ink(page: pymupdf.Page) -> Image.Image:
    """Returns a mask of the unrotated page that is white where it has fine detail."""
    zoom = LONGEST_SIDE / max(page.rect.width, page.rect.height)
    matrix = page.derotation_matrix * pymupdf.Matrix(zoom, zoom)
    pixels = page.get_pixmap(matrix=matrix, colorspace=pymupdf.csGRAY, annots=False)
    corners = Image.frombytes("L", (pixels.width, pixels.height), pixels.samples_mv).filter(CORNERS)
    ink = Image.new("L", corners.size)
    # The filter leaves the outermost pixels as they were.
    inner = corners.crop((1, 1, max(1, ink.width - 1), max(1, ink.height - 1)))
    ink.paste(inner.point(lambda value: 255 * (value > MIN_CONTRAST)), (1, 1))
    return ink


def _sharpness(shifted: NDArray[np.float32], fall: float) -> float:
    """How abruptly lines and gaps alternate, when the page is summed along a line that falls by this many rows."""
    strips = np.arange(STRIPS)
    rows = shifted[strips, np.rint(shifted.shape[1] // 2 + fall * ((strips + 0.5) / STRIPS - 0.5)).astype(int)].sum(0)
    # Over two rows, a line's edge counts for more than noise does.
    return float(np.square(rows[2:] - rows[:-2]).sum())


def _slant(ink: Image.Image) -> tuple[float, float]:
    """Returns the best angle's score divided by the median score, and that angle."""
    strips = np.asarray(ink.convert("F").resize((STRIPS, ink.height), Image.Resampling.BOX)).T.copy()
    margin = math.ceil(ink.width * math.tan(math.radians(MAX_SKEW + COARSE_STEP)) / 2) + 2
    # Each strip at every shift up and down, without a copy.
    shifted = sliding_window_view(np.pad(strips, ((0, 0), (2 * margin, 2 * margin))), ink.height + 2 * margin, axis=1)

    def sweep(middle: float, reach: float, step: float) -> list[tuple[float, float]]:
        angles = (middle + step * count for count in range(-round(reach / step), round(reach / step) + 1))
        return [(_sharpness(shifted, ink.width * math.tan(math.radians(angle))), angle) for angle in angles]

    coarse = sweep(0, MAX_SKEW, COARSE_STEP)
    best, angle = max(sweep(max(coarse)[1], COARSE_STEP, FINE_STEP))
    return best / (median(score for score, _ in coarse) or math.inf), angle


def measure_skew(ink: Image.Image) -> float:
    """In degrees clockwise, also for a sideways page. Returns 0 if the page is straight or the angle is unclear."""
    prominence, angle = max(_slant(ink), _slant(ink.transpose(Image.Transpose.ROTATE_90)))
    return angle if prominence >= MIN_PROMINENCE and abs(angle) >= MIN_SKEW else 0
