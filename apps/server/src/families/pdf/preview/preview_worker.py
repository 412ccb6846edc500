"""Measures, draws and reads the pages of a PDF for a viewer."""

import math
from typing import Any

import pymupdf
from filewright_worker import errors_mean_damage, serve
from page_text import clean, read_blocks
from pdf_file import flatten_form, open_pdf
from PIL import Image

MAX_PIXELS = 24e6
MAX_SIDE = 16_384


def measure(document: pymupdf.Document, is_locked: bool) -> list[dict[str, float]]:
    if is_locked:
        document.save("unlocked.pdf", encryption=pymupdf.mupdf.PDF_ENCRYPT_NONE)
    return [{"width": round(page.rect.width, 2), "height": round(page.rect.height, 2)} for page in document]


def page_with_entries(document: pymupdf.Document, number: int) -> pymupdf.Page:
    if document[number - 1].first_widget:
        flatten_form(document)
    return document[number - 1]


def read_lines(page: pymupdf.Page) -> list[dict[str, object]]:
    to_fractions = page.rotation_matrix * pymupdf.Matrix(1 / page.rect.width, 1 / page.rect.height)
    lines: list[dict[str, object]] = []
    # Someone who looks for a secret to redact must find it under a black box too.
    for line in (line for block in read_blocks(page, with_covered=True) for line in block["lines"]):
        text = clean("".join(span["text"] for span in line["spans"]))
        if not text.strip():
            continue
        box = pymupdf.Rect(line["bbox"]) * to_fractions
        across, down = line["dir"]
        lines.append(
            {
                "text": text,
                "box": {"left": box.x0, "top": box.y0, "width": box.width, "height": box.height},
                "size": max(span["size"] for span in line["spans"]),
                "angle": round(math.degrees(math.atan2(-down, across)) - page.rotation) % 360,
            }
        )
    return lines


def draw(page: pymupdf.Page, width: int) -> None:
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
        page = page_with_entries(document, request["page"])
        if request["task"] == "read":
            return read_lines(page)
        draw(page, request["width"])
        return None


serve(handle)
