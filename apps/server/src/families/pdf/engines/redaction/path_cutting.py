"""Cuts the part that an area hides out of lines, outlines and clips. A signature is often one long curve."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import Any

import pikepdf
import pymupdf
from marks import Box, Point, box_around
from pikepdf import Operator
from pymupdf import mupdf

BUILDERS = ("m", "l", "c", "v", "y", "h", "re")
CLIPS = ("W", "W*")
# For each operator that ends a path: how it fills, and whether it strokes.
PAINTERS = {
    "n": ("n", False),
    "f": ("f", False),
    "F": ("f", False),
    "f*": ("f*", False),
    "S": ("n", True),
    "s": ("n", True),
    "B": ("f", True),
    "b": ("f", True),
    "B*": ("f*", True),
    "b*": ("f*", True),
}
OTHER_PAINTERS = ("Tj", "TJ", "'", '"', "Do", "INLINE IMAGE")
COLOURS = ("g", "rg", "k", "cs", "sc", "scn")
CLOSING_PAINTERS = ("s", "b", "b*")
# In points. The exact rest of a curve would tell how it goes on, so a cut curve becomes short lines on this grid.
GRID = 0.05
MAX_STEPS = 200

# The two ends of a line, or the four points of a curve, on the page.
Segment = tuple[Point, ...]


@dataclass
class Subpath:
    segments: list[Segment]
    is_closed: bool = False

    def closed(self) -> "Subpath":
        start, end = self.segments[0][0], self.segments[-1][-1]
        return Subpath(self.segments + ([(end, start)] if start != end else []), True)


def _moved(point: Point, matrix: pymupdf.Matrix) -> Point:
    x, y = point
    return x * matrix.a + y * matrix.c + matrix.e, x * matrix.b + y * matrix.d + matrix.f


def _subpaths(instructions: list[Any], matrix: pymupdf.Matrix) -> list[Subpath]:
    subpaths, at = [Subpath([])], (0.0, 0.0)
    for operands, operator in instructions:
        name, numbers = str(operator), [float(each) for each in operands]
        if name == "re":
            x, y, width, height = numbers
            numbers = [x, y, x + width, y, x + width, y + height, x, y + height]
        points = [_moved(each, matrix) for each in zip(numbers[::2], numbers[1::2], strict=True)]
        if name in ("m", "re"):
            subpaths.append(Subpath(list(pairwise(points))))
            at = points[0]
        elif name in ("l", "c", "v", "y"):
            subpaths[-1].segments.append((at, *[at] * (name == "v"), *points, *points[-1:] * (name == "y")))
            at = points[-1]
        if name in ("h", "re", *CLOSING_PAINTERS) and subpaths[-1].segments:
            subpaths[-1:] = [last := subpaths[-1].closed(), Subpath([])]
            at = last.segments[0][0]
    return [each for each in subpaths if each.segments]


def _touches(points: list[Point], area: Box) -> bool:
    left, low, right, high = box_around(points)
    return left <= area[2] and right >= area[0] and low <= area[3] and high >= area[1]


def _hidden_span(start: Point, end: Point, area: Box) -> tuple[float, float] | None:
    """The part of a line that is in the area, as fractions of its length."""
    first, last = 0.0, 1.0
    for origin, target, low, high in zip(start, end, area[:2], area[2:], strict=True):
        if origin != target:
            one, other = sorted((side - origin) / (target - origin) for side in (low, high))
            first, last = max(first, one), min(last, other)
        elif not low <= origin <= high:
            return None
    return (first, last) if first < last else None


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _flattened(curve: Segment) -> list[Point]:
    steps = min(MAX_STEPS, 2 + int(3 * math.sqrt(sum(math.dist(*pair) for pair in pairwise(curve)))))
    inner = []
    for step in range(1, steps):
        points = list(curve)
        while len(points) > 1:
            points = [_between(one, other, step / steps) for one, other in pairwise(points)]
        inner.append((round(points[0][0] / GRID) * GRID, round(points[0][1] / GRID) * GRID))
    return [curve[0], *inner, curve[-1]]


def _visible_parts(segment: Segment, area: Box) -> Iterator[Segment]:
    lines = pairwise(_flattened(segment) if len(segment) > 2 else segment) if _touches(list(segment), area) else []
    spans = [(start, end, _hidden_span(start, end, area)) for start, end in lines]
    hidden = [span for _, _, span in spans if span]
    # A straight line that passes through has nothing to hide.
    if not hidden or (len(segment) == 2 and hidden[0][0] > 0 and hidden[0][1] < 1):
        yield segment
        return
    for start, end, span in spans:
        if span is None:
            yield start, end
            continue
        if span[0] > 0:
            yield start, _between(start, end, span[0])
        if span[1] < 1:
            yield _between(start, end, span[1]), end


def _cut(subpaths: list[Subpath], area: Box, is_outline: bool) -> list[Subpath]:
    """An outline takes the straight way through the area, which changes nothing outside. A stroke gets a gap."""
    result = []
    for subpath in subpaths:
        parts = [part for segment in subpath.segments for part in _visible_parts(segment, area)]
        if parts == subpath.segments:
            result.append(subpath)
            continue
        runs: list[Subpath] = []
        for part in parts:
            end = runs[-1].segments[-1][-1] if runs else None
            if end is None or (end != part[0] and not is_outline):
                runs.append(Subpath([]))
            elif end != part[0]:
                runs[-1].segments.append((end, part[0]))
            runs[-1].segments.append(part)
        result += [run.closed() for run in runs] if is_outline else runs
    return result


def _instructions(subpaths: list[Subpath], to_own: pymupdf.Matrix) -> Iterator[Any]:
    def numbers(points: Segment) -> list[Decimal]:
        return [Decimal(f"{each:.6f}") for point in points for each in _moved(point, to_own)]

    for subpath in subpaths:
        yield numbers(subpath.segments[0][:1]), Operator("m")
        for segment in subpath.segments:
            yield numbers(segment[1:]), Operator("l" if len(segment) == 2 else "c")
        if subpath.is_closed:
            yield [], Operator("h")


def _cut_path(path: list[Any], matrix: pymupdf.Matrix, areas: list[Box]) -> list[Any] | None:
    """`path` ends with its painting operator. Returns None if it stays as it is."""
    fill, strokes = PAINTERS[str(path[-1][1])]
    clips = [each for each in path if str(each[1]) in CLIPS]
    subpaths = _subpaths(path, matrix)
    points = [point for subpath in subpaths for segment in subpath.segments for point in segment]
    if not points or not (areas := [area for area in areas if _touches(points, area)]):
        return None
    before = ([each.closed() for each in subpaths] if clips or fill != "n" else [], subpaths if strokes else [])
    outlines, lines = before
    for area in areas:
        outlines, lines = _cut(outlines, area, True), _cut(lines, area, False)
    if (outlines, lines) == before and (outlines or lines):
        return None
    written: list[Any] = []
    if outlines and fill != "n":
        written += [*_instructions(outlines, ~matrix), ([], Operator(fill))]
    if lines:
        written += [*_instructions(lines, ~matrix), ([], Operator("S"))]
    if clips:
        # A clip that is all hidden must still keep its content from the rest of the page.
        outlines = outlines or [Subpath([(areas[0][:2], areas[0][2:])], True)]
        written += [*_instructions(outlines, ~matrix), *clips, ([], Operator("n"))]
    return written


def _without_idle_patterns(instructions: list[Any]) -> list[Any]:
    """A pattern can hold a picture. It must not stay chosen when all that it painted is gone."""
    # For filling and for stroking: the index of the instruction that chose the colour.
    chosen: dict[bool, int] = {}
    saved, idle = [], set()
    for index, (operands, operator) in enumerate(instructions):
        name = str(operator)
        if name == "q":
            saved.append(dict(chosen))
        elif name == "Q" and saved:
            chosen = saved.pop()
        elif name.lower() in COLOURS:
            chosen[name.isupper()] = index
            if name.lower() == "scn" and operands and isinstance(operands[-1], pikepdf.Name):
                idle.add(index)
        elif name in OTHER_PAINTERS or (name in PAINTERS and name != "n"):
            idle -= set(chosen.values())
    return [each for index, each in enumerate(instructions) if index not in idle]


def _cut_stream(document: pymupdf.Document, xref: int, resources: Any, base: pymupdf.Matrix, areas: list[Box]) -> None:
    matrix, saved = base, []
    written: list[Any] = []
    path: list[Any] = []
    is_changed = False
    with pikepdf.new() as scratch:
        for instruction in pikepdf.parse_content_stream(scratch.make_stream(document.xref_stream(xref))):
            operands, operator = instruction
            name = str(operator)
            if name in BUILDERS or name in CLIPS:
                path.append((operands, operator))
                continue
            if name in PAINTERS:
                path.append((operands, operator))
                cut = _cut_path(path, matrix, areas)
                written += path if cut is None else cut
                path, is_changed = [], is_changed or cut is not None
                continue
            written.append(instruction)
            if name == "q":
                saved.append(matrix)
            elif name == "Q" and saved:
                matrix = saved.pop()
            elif name == "cm":
                matrix = pymupdf.Matrix(*map(float, operands)) * matrix
            elif name == "Do":
                form = mupdf.pdf_dict_gets(mupdf.pdf_dict_gets(resources, "XObject"), str(operands[0])[1:])
                if mupdf.pdf_to_name(mupdf.pdf_dict_gets(form, "Subtype")) == "Form":
                    own = pymupdf.Matrix(mupdf.pdf_dict_get_matrix(form, mupdf.PDF_ENUM_NAME_Matrix))
                    _cut_stream(
                        document, mupdf.pdf_to_num(form), mupdf.pdf_dict_gets(form, "Resources"), own * matrix, areas
                    )
        kept = _without_idle_patterns(written)
        if is_changed or len(kept) < len(written):
            document.update_stream(xref, pikepdf.unparse_content_stream(kept))


def cut_paths(page: pymupdf.Page, areas: list[Box]) -> None:
    """Use it after MuPDF's filter, which gives a page its own copy of each form."""
    own = mupdf.pdf_page_from_fz_page(page.this)
    content = mupdf.pdf_to_num(mupdf.pdf_page_contents(own))
    _cut_stream(page.parent, content, mupdf.pdf_page_resources(own), pymupdf.Matrix(1, 1), areas)
