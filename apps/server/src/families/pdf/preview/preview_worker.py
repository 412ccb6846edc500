"""Measures and draws the pages of a PDF for a viewer."""

import math
from typing import Any

import pymupdf
from filewright_worker import errors_mean_damage, serve
from pdf_file import flatten_form, open_pdf
from PIL import Image

MAX_PIXELS = 24e6
MAX_SIDE = 16_384


def measure(document: pymupdf.Document, is_locked: bool) -> list[dict[str, float]]:
    if is_locked:
        document.save("unlocked.pdf", encryption=pymupdf.mupdf.PDF_ENCRYPT_NONE)
    return [{"width": round(page.rect.width, 2), "height": round(page.rect.height, 2)} for page in document]


def draw(document: pymupdf.Document, number: int, width: int) -> None:
    if document[number - 1].first_widget:
        flatten_form(document)
    page = document[number - 1]
    box = page.rect
    zoom = min(width / box.width, math.sqrt(MAX_PIXELS / box.width / box.height), MAX_SIDE / box.height)
    size = max(1, round(box.width * zoom)), max(1, round(box.height * zoom))
    pixels = page.get_pixmap(matrix=pymupdf.Matrix(size[0] / box.width, size[1] / box.height))
    picture = Image.frombytes("RGB", (pixels.width, pixels.height), pixels.samples_mv)
    # Halving the colour's resolution blurs coloured text.
    picture.save("page.jpg", quality=80, subsampling=0)


def handle(request: dict[str, Any]) -> object:
    with errors_mean_damage("PDF"), open_pdf("file.pdf", request.get("password")) as document:
        if request["task"] == "measure":
            return measure(document, "password" in request)
        draw(document, request["page"], request["width"])
        return None


serve(handle)
