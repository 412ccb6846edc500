"""Removes the shapes, charts and pictures of a workbook that are hidden, by themselves or with their cells."""

import re
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from package_links import linked_parts
from saved_values import copy_package
from shape_text import kind_of
from text_walk import shape_texts

PICTURES = ("GraphicObjectShape", "OLE2Shape")
# In hundredths of a millimetre.
MIN_SHOWN_SIDE = 30
HIDDEN_LINE = re.compile(rb"""<(?:\w+:)?(row|col) ([^>]*\bhidden=["'][1t][^>]*)>""")
LINE_NUMBER = re.compile(rb"""\b(?:r|min|max)=["'](\d+)""")
# With another `editAs`, a shape keeps its size when its cells are hidden.
ANCHOR = re.compile(rb"""<((?:\w+:)?twoCellAnchor)(?: editAs=["']twoCell["'])?>.*?</\1>""", re.S)


def hidden_lines(sheet: bytes) -> dict[bytes, set[int]]:
    """The hidden rows and columns, counted from 0."""
    hidden: dict[bytes, set[int]] = {b"row": set(), b"col": set()}
    for kind, attributes in HIDDEN_LINE.findall(sheet):
        if numbers := [int(number) for number in LINE_NUMBER.findall(attributes)]:
            hidden[kind].update(range(min(numbers) - 1, min(max(numbers), min(numbers) + 2**14)))
    return hidden


def lies_within(anchor: bytes, kind: bytes, hidden: set[int]) -> bool:
    corners = re.findall(rb"<(?:\w+:)?%b>(\d+)</[^>]*>\s*<(?:\w+:)?%bOff>(-?\d+)" % (kind, kind), anchor)
    if len(corners) != 2:
        return False
    (first, _), (last, offset) = corners
    lines = range(int(first), int(last) + (int(offset) > 0))
    return bool(lines) and all(line in hidden for line in lines)


def without_hidden_anchors(drawing: bytes, hidden: dict[bytes, set[int]]) -> bytes:
    return ANCHOR.sub(
        lambda one: b"" if any(lies_within(one[0], *lines) for lines in hidden.items()) else one[0], drawing
    )


def remove_from_xlsx(path: Path) -> None:
    """LibreOffice leaves such a shape a few millimetres high, and forgets that its cells were hidden."""
    changed = {}
    with ZipFile(path) as package:
        for sheet in (name for name in package.namelist() if name.startswith("xl/worksheets/")):
            for part in linked_parts(package, sheet).values():
                if part.startswith("xl/drawings/") and part.endswith(".xml"):
                    drawing = package.read(part)
                    if (shown := without_hidden_anchors(drawing, hidden_lines(package.read(sheet)))) != drawing:
                        changed[part] = shown
        if not changed:
            return
        copy_package(package, copy := Path("shown-shapes"), changed)
    copy.replace(path)


def follows_hidden(lines: Any, index: int) -> bool:
    return not all(lines[one].IsVisible for one in {max(index - 1, 0), index})


def has_shrunk(shape: Any, sheet: Any) -> bool:
    size = shape.Size
    if min(size.Width, size.Height) >= MIN_SHOWN_SIDE:
        return False
    if kind_of(shape) in PICTURES or any(True for _ in shape_texts([shape])):
        return True
    # A line is flat by nature, so it must also lie where cells were hidden.
    if not shape.ResizeWithCell or not (cell := getattr(shape.Anchor, "CellAddress", None)):
        return False
    corner, place = shape.Anchor.Position, shape.Position
    is_in_row = max(size.Height, abs(place.Y - corner.Y)) < MIN_SHOWN_SIDE and follows_hidden(sheet.Rows, cell.Row)
    is_in_column = max(size.Width, abs(place.X - corner.X)) < MIN_SHOWN_SIDE
    return is_in_row or (is_in_column and follows_hidden(sheet.Columns, cell.Column))


def remove_from_sheets(document: Any) -> None:
    for sheet in document.Sheets:
        for shape in list(sheet.DrawPage):
            # A caption is a cell's comment, which the cell owns.
            if kind_of(shape) != "CaptionShape" and (not shape.Visible or has_shrunk(shape, sheet)):
                sheet.DrawPage.remove(shape)
