"""Makes a photo of a sheet of paper look like a scan: rectangular and evenly lit."""

from typing import TypeAlias

import cv2
import numpy
import pymupdf
from numpy.typing import NDArray

Pixels: TypeAlias = NDArray[numpy.uint8]
Corners: TypeAlias = NDArray[numpy.float32]

LONGEST_SIDE = 3500
SURVEY_SIDE = 500
A4_POINTS = 842
# Scans and screenshots have pure white. A camera's paper is darker.
WHITE = 250
MIN_SHEET_AREA = 0.25
# A box in a screenshot is exactly rectangular. This is a share of the picture's side.
MIN_DISTORTION = 0.01
# With more detail than this around the sheet, that may be text, so it is kept.
MAX_DETAIL_OUTSIDE = 0.05
# The light is estimated over this share of the picture, which is larger than a heading or a shaded row.
LIGHT_WINDOW = 1 / 14
MAX_GAIN = 3


def _survey(pixels: Pixels) -> Pixels:
    scale = SURVEY_SIDE / max(pixels.shape)
    size = (max(1, round(pixels.shape[1] * scale)), max(1, round(pixels.shape[0] * scale)))
    return numpy.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), numpy.uint8)


def _without_print(survey: Pixels, window: int) -> Pixels:
    return numpy.asarray(cv2.morphologyEx(survey, cv2.MORPH_CLOSE, numpy.ones((window, window))), numpy.uint8)


def _sheet_corners(survey: Pixels) -> Corners | None:
    """Clockwise from the top left."""
    edges = cv2.dilate(cv2.Canny(cv2.GaussianBlur(_without_print(survey, 9), (5, 5), 0), 20, 60), numpy.ones((3, 3)))
    hulls = [cv2.convexHull(each) for each in cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]]
    for hull in sorted(hulls, key=cv2.contourArea, reverse=True):
        if cv2.contourArea(hull) < MIN_SHEET_AREA * edges.size:
            break
        corners = cv2.approxPolyDP(hull, 0.02 * cv2.arcLength(hull, True), True).reshape(-1, 2).astype(numpy.float32)
        touches_border = (corners < 3).any() or (corners > numpy.array(edges.shape[::-1]) - 4).any()
        if len(corners) == 4 and not touches_border:
            corners = numpy.roll(corners, -int(corners.sum(axis=1).argmin()), axis=0)
            distortion = numpy.abs(corners - numpy.roll(corners, 1, axis=0)).min(axis=1).max()
            return corners if distortion > MIN_DISTORTION * SURVEY_SIDE else None
    return None


def _has_detail_outside(survey: Pixels, corners: Corners) -> bool:
    detail = (_without_print(survey, 5).astype(int) - survey).max(axis=2) > 25
    sheet = cv2.fillConvexPoly(numpy.zeros(detail.shape, numpy.uint8), corners.astype(numpy.int32), [1]) > 0
    return bool(detail[~sheet].sum() > MAX_DETAIL_OUTSIDE * detail.sum())


def _rectified(pixels: Pixels, corners: Corners, keeps_surroundings: bool) -> Pixels:
    top, right, bottom, left = numpy.linalg.norm(corners - numpy.roll(corners, -1, axis=0), axis=1)
    width, height = (top + bottom) / 2, (left + right) / 2
    rectangle = numpy.array([(0, 0), (width, 0), (width, height), (0, height)], numpy.float32)
    if keeps_surroundings:
        rectangle += corners.mean(axis=0) - rectangle.mean(axis=0)
        height, width = pixels.shape[:2]
    matrix = cv2.getPerspectiveTransform(corners, rectangle)
    size = (round(width), round(height))
    warped = cv2.warpPerspective(pixels, matrix, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return numpy.asarray(warped, numpy.uint8)


def _evenly_lit(pixels: Pixels) -> Pixels:
    light = cv2.GaussianBlur(_without_print(_survey(pixels), round(SURVEY_SIDE * LIGHT_WINDOW) | 1), (0, 0), 2)
    light = numpy.maximum(light, light.max() // MAX_GAIN)
    return numpy.asarray(cv2.divide(pixels, cv2.resize(light, pixels.shape[1::-1]), scale=255), numpy.uint8)


def _as_scan(page: pymupdf.Page) -> Pixels | None:
    """Returns None for a picture that needs no change."""
    native = max((max(width, height) for _, _, width, height, *_ in page.get_images()), default=SURVEY_SIDE)
    zoom = min(native, LONGEST_SIDE) / max(page.rect.width, page.rect.height)
    rendered = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom))
    pixels = numpy.frombuffer(rendered.samples, numpy.uint8).reshape(rendered.height, rendered.width, 3)
    survey = _survey(pixels)
    corners = _sheet_corners(survey)
    if corners is not None:
        # The outline lies just outside the sheet's edge.
        inside = corners + (corners.mean(axis=0) - corners) * 0.02
        pixels = _rectified(pixels, inside * max(pixels.shape) / SURVEY_SIDE, _has_detail_outside(survey, corners))
    elif numpy.percentile(survey.min(axis=2), 70) >= WHITE:
        return None
    return _evenly_lit(pixels)


def as_scans(photos: pymupdf.Document) -> pymupdf.Document:
    scans = pymupdf.open()
    for page in photos:
        pixels = _as_scan(page)
        if pixels is None:
            scans.insert_pdf(photos, from_page=page.number, to_page=page.number)
            continue
        height, width = (side * A4_POINTS / max(pixels.shape[:2]) for side in pixels.shape[:2])
        scan = scans.new_page(width=width, height=height)
        scan.insert_image(scan.rect, stream=cv2.imencode(".jpg", pixels[..., ::-1])[1].tobytes())
    return scans
