"""Reads PresentationML."""

from pathlib import Path
from typing import Any

from package import Package, link_id, name_of
from reading import Reading, Role

SHAPES = ("sp", "grpSp", "graphicFrame")


def is_off_the_slide(shape: Any, size: tuple[int, int]) -> bool:
    offset, extent = shape.find(".//{*}xfrm/{*}off"), shape.find(".//{*}xfrm/{*}ext")
    if offset is None or extent is None:
        return False
    spans = zip(("x", "y"), ("cx", "cy"), size, strict=True)
    return any(not -int(extent.get(length)) < int(offset.get(start)) < limit for start, length, limit in spans)


def is_unseen(element: Any, name: str, size: tuple[int, int]) -> bool:
    if name == "tc":
        return element.get("hMerge") in ("1", "true") or element.get("vMerge") in ("1", "true")
    if name == "p":
        return element.find("{*}fld[@type='slidenum']") is not None
    if name not in SHAPES:
        return name in ("fld", "oMath", "Fallback")
    if element.find("*/*/{*}ph[@type='sldNum']") is not None:
        return True
    identity = element.find("*/{*}cNvPr")
    if identity is not None and identity.get("hidden") in ("1", "true"):
        return True
    return name_of(element.getparent()) == "spTree" and is_off_the_slide(element, size)


def walk(parent: Any, reading: Reading, role: Role, size: tuple[int, int]) -> None:
    for element in parent:
        name = name_of(element)
        if name == "t":
            properties = parent.find("{*}rPr")
            is_raised = properties is not None and properties.get("baseline", "0") != "0"
            reading.add(f" {element.text or ''} " if is_raised else element.text, role)
            continue
        reading.add("\n" if name in ("p", "br") else None, role)
        walk(element, reading, max(role, Role.OPTIONAL) if is_unseen(element, name, size) else role, size)


def read(path: Path, reading: Reading) -> None:
    with Package(path) as package:
        main = package.main_part()
        presentation, links = package.xml(main), package.links(main)
        extent = presentation.find("{*}sldSz")
        size = (int(extent.get("cx")), int(extent.get("cy"))) if extent is not None else (2**31, 2**31)
        for number, entry in enumerate(presentation.iterfind("{*}sldIdLst/{*}sldId"), 1):
            slide = package.xml(links[link_id(entry)][1])
            reading.start(f"slide {number}")
            walk(slide, reading, Role.HIDDEN if slide.get("show") in ("0", "false") else Role.SHOWN, size)
