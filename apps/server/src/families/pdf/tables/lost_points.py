"""Restores the decimal points that OCR overlooks in a table's small print."""

import re
from collections import defaultdict
from dataclasses import replace
from statistics import median, mode
from typing import Any

import pymupdf
from model import Cell, Table
from text_lines import raw_text

FIGURE = re.compile(r"(?P<whole>\d+)(?:(?P<mark>[.,])(?P<decimals>\d{1,2}))?")
# So many of a column's figures with decimals are measured to find the width of a digit.
MIN_MODELS, MAX_MODELS = 3, 9
# Pixels to the em.
EM = 48
# In digits' widths.
POINT, BEARINGS = 0.5, 0.1
# A point leaves this upper part of the digits' height empty.
ABOVE_POINT = 0.6


def _ink(page: pymupdf.DisplayList, cell: Cell, size: float) -> Any:
    """A mask of the cell's figure, cut to its ink. It is empty if there is none."""
    import numpy as np

    line = cell.paragraphs[0].lines[0]
    left, right = max(cell.box[0] + 1, line.box.x0 - size / 3), min(cell.box[2] - 1, line.box.x1 + size)
    clip = (left, line.origin[1] - 0.75 * size, right, line.origin[1] + 0.05 * size)
    pixels = page.get_pixmap(matrix=pymupdf.Matrix(EM / size, EM / size), colorspace=pymupdf.csGRAY, clip=clip)
    grey = np.frombuffer(pixels.samples, np.uint8).reshape(pixels.height, pixels.width)
    ink = grey < (int(grey.min(initial=255)) + 2 * int(grey.max(initial=0))) / 3
    rows, columns = ink.nonzero()
    return ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1] if len(rows) else ink[:0, :0]


def _shows_point(ink: Any, digits: int, decimals: int, pitch: float) -> bool:
    """It is too wide for its digits alone, and has a gap where the column's other figures have their point."""
    height, width = ink.shape
    if not digits * pitch < width < (digits + 2 * POINT) * pitch:
        return False
    # A last 1 is narrow, which moves the point towards the end of the ink.
    start, end = (round(width - (decimals + share) * pitch) for share in (POINT + BEARINGS, -POINT))
    is_empty = ~ink[: round(ABOVE_POINT * height), start:end].any(axis=0)
    return bytes([1]) * round(0.8 * POINT * pitch) in is_empty.tobytes()


def _restore(page: pymupdf.DisplayList, column: list[tuple[Cell, re.Match[str]]]) -> None:
    marked = [(cell, figure) for cell, figure in column if figure["mark"]]
    if len(marked) < MIN_MODELS or len(marked) == len(column):
        return
    decimals, mark = mode(len(figure["decimals"]) for _, figure in marked), mode(figure["mark"] for _, figure in marked)
    bare = [(cell, figure[0]) for cell, figure in column if not figure["mark"] and len(figure[0]) > decimals]
    models = [(cell, len(figure[0]) - 1) for cell, figure in marked[:MAX_MODELS]]
    size = median(cell.paragraphs[0].lines[0].size for cell, _ in models) or 1
    pitch = median(_ink(page, cell, size).shape[1] / (digits + POINT - BEARINGS) for cell, digits in models)
    for cell, digits in bare:
        if _shows_point(_ink(page, cell, size), len(digits), decimals, pitch):
            paragraph = cell.paragraphs[0]
            paragraph.runs = [replace(paragraph.runs[0], text=digits[:-decimals] + mark + digits[-decimals:])]


def restore_points(page: pymupdf.Page, tables: list[Table]) -> None:
    """A figure gets its column's decimals only where the picture shows them, since 44 may well stand beside 4.5."""
    shown = page.get_displaylist()
    for table in tables:
        columns = defaultdict(list)
        for cell in (each for each in table.cells if len(each.paragraphs) == 1 and each.row >= table.header_rows):
            if figure := FIGURE.fullmatch(raw_text(cell.paragraphs[0].runs).strip()):
                columns[cell.column].append((cell, figure))
        for column in columns.values():
            _restore(shown, column)
