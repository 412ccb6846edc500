"""Finds how large each picture of a Word, PowerPoint or Excel file is shown."""

import math
import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

EMU_PER_INCH = 914_400
UNITS_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4, "pt": 72, "pc": 6, "px": 96}
VML_SIDE = re.compile(r"(?:^|;)\s*(width|height)\s*:\s*([\d.]+)(in|cm|mm|pt|pc|px)")


class Inches(NamedTuple):
    width: float
    height: float


# For a tile, or a use that is not known here. Such a picture keeps its pixels.
ANY_SIZE = Inches(math.inf, math.inf)
# For a picture that takes its size from a layout or from cells: a large screen or page.
LARGE = Inches(16, 12)


def _name(element: Element) -> str:
    """Without the namespace, which differs in strict files."""
    return element.tag.rpartition("}")[2]


def _child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        element = next((each for each in (() if element is None else element) if _name(each) == name), None)
    return element


def _extent(element: Element | None) -> Inches | None:
    sides = [int(element.get(key, 0)) / EMU_PER_INCH for key in ("cx", "cy")] if element is not None else [0, 0]
    return Inches(*sides) if min(sides) > 0 else None


def _fraction(text: str, whole: float) -> float:
    return float(text.rstrip("%f")) / {"%": 100, "f": 65_536}.get(text[-1], whole)


def _remaining(margins: Element | None, keys: tuple[str, ...] = tuple("lrtb"), whole: float = 100_000) -> Inches:
    """The shares of the width and the height that lie inside a rectangle's margins."""
    left, right, top, bottom = (_fraction("0" if margins is None else margins.get(key, "0"), whole) for key in keys)
    return Inches(max(1 - left - right, 1e-6), max(1 - top - bottom, 1e-6))


def _frame(ancestors: list[Element], page: Inches) -> Inches:
    """The size of the nearest shape, after the groups around it have scaled it."""
    size = None
    for element in reversed(ancestors):
        group = _child(element, "grpSpPr", "xfrm")
        outer, inner = _extent(_child(group, "ext")), _extent(_child(group, "chExt"))
        if size and outer and inner:
            across, down = outer.width / inner.width, outer.height / inner.height
            # A shape may be turned within its group.
            size = Inches(size.width * max(across, down), size.height * max(across, down))
        size = size or _extent(_child(element, "spPr", "xfrm", "ext")) or outer
        # Word and Excel draw a lone picture at its anchor's size, whatever the picture says.
        anchor = _extent(_child(element, "extent")) or _extent(_child(element, "ext"))
        if anchor and (not size or not any(_child(each, "grpSpPr") is not None for each in ancestors)):
            size = Inches(*map(max, size or anchor, anchor))
        if size and _name(element) in ("inline", "anchor"):
            break
    return size or page


def _whole_picture(element: Element, ancestors: list[Element], page: Inches) -> Inches:
    """The size of the picture with the parts that are cropped away."""
    if _name(element) == "blip" and _child(ancestors[-1], "tile") is None:
        frame, seen = _frame(ancestors, page), _remaining(_child(ancestors[-1], "srcRect"))
        filled = _remaining(_child(ancestors[-1], "stretch", "fillRect"))
        return Inches(frame.width * filled.width / seen.width, frame.height * filled.height / seen.height)
    if _name(element) == "imagedata":
        style = ancestors[-1].get("style", "")
        sides = {side: float(number) / UNITS_PER_INCH[unit] for side, number, unit in VML_SIDE.findall(style)}
        seen = _remaining(element, ("cropleft", "cropright", "croptop", "cropbottom"), 1)
        return Inches(sides.get("width", page.width) / seen.width, sides.get("height", page.height) / seen.height)
    return ANY_SIZE


def _uses(element: Element, ancestors: list[Element], ids: set[str], page: Inches) -> Iterator[tuple[str, Inches]]:
    for key, value in element.attrib.items():
        if value in ids and ("relationships}" in key or key.endswith("}relid")):
            yield value, _whole_picture(element, ancestors, page)
    ancestors.append(element)
    for child in element:
        yield from _uses(child, ancestors, ids, page)
    ancestors.pop()


def _uses_in(package: ZipFile, part: str, ids: set[str], page: Inches) -> list[tuple[str, Inches]]:
    try:
        return list(_uses(fromstring(package.read(part)), [], ids, page))
    except (KeyError, ValueError, IndexError, SyntaxError, RecursionError):
        # Binary workbooks and old drawings are not well-formed XML.
        return [(id, ANY_SIZE) for id in ids]


def shown_sizes(package: ZipFile) -> dict[str, Inches]:
    """The largest size of each picture that is shown, by its name in the package."""
    names = {unquote(name).lower(): name for name in package.namelist()}
    slides = names.get("ppt/presentation.xml")
    page = (slides and _extent(_child(fromstring(package.read(slides)), "sldSz"))) or LARGE
    sizes: dict[str, Inches] = {}
    for key in (key for key in names if key.endswith(".rels")):
        folder = posixpath.dirname(posixpath.dirname(key))
        targets = {
            each.get("Id", ""): posixpath.normpath(posixpath.join("/", folder, unquote(each.get("Target", "")).lower()))
            for each in fromstring(package.read(names[key]))
            if each.get("Type", "").endswith("/image") and each.get("TargetMode") != "External"
        }
        part = names.get(posixpath.join(folder, posixpath.basename(key).removesuffix(".rels")), "")
        for id, size in _uses_in(package, part, set(targets), page) if targets else ():
            if name := names.get(targets[id].lstrip("/")):
                sizes[name] = Inches(*map(max, size, sizes.get(name, size)))
    return sizes
