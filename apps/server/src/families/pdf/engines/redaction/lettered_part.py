"""Finds the part of a picture that may have letters, so that OCR is not spent on rules and backgrounds."""

import cv2
import numpy
from PIL import Image

MIN_CONTRAST = 24
# In pixels. A straight edge of this length is a rule, or the stem of a very large letter.
RULE = 80
MIN_LETTER = 7
SQUARE = numpy.ones((3, 3), numpy.uint8)


def lettered_part(picture: Image.Image) -> tuple[int, int, int, int] | None:
    """Works on edges, since letters may be light on dark. None if nothing looks like a letter."""
    _, edges = cv2.threshold(cv2.morphologyEx(numpy.asarray(picture), cv2.MORPH_GRADIENT, SQUARE), MIN_CONTRAST, 255, 0)
    left, top, width, height = cv2.boundingRect(edges)
    if min(width, height) < MIN_LETTER:
        return None
    edges = edges[top : top + height, left : left + width]
    across, down = (
        cv2.morphologyEx(edges, cv2.MORPH_OPEN, numpy.ones(shape, numpy.uint8), borderValue=0)
        for shape in ((1, RULE), (RULE, 1))
    )
    shapes = cv2.connectedComponentsWithStats(edges & ~(across | down))[2][1:]
    letters = shapes[(shapes[:, 2] >= MIN_LETTER) & (shapes[:, 3] >= MIN_LETTER)]
    if len(letters) == 0:
        return None
    starts, ends = letters[:, :2].min(axis=0) - RULE, (letters[:, :2] + letters[:, 2:4]).max(axis=0) + RULE
    # Small print that runs together looks like a thick rule.
    if cv2.countNonZero(cv2.erode(across, numpy.ones((MIN_LETTER + 2, 1), numpy.uint8), borderValue=0)):
        starts, ends = (0, 0), (width, height)
    return (
        left + max(0, int(starts[0])),
        top + max(0, int(starts[1])),
        left + min(width, int(ends[0])),
        top + min(height, int(ends[1])),
    )
