"""Leaves out the layouts that no slide uses. LibreOffice builds a master page for each, which no PDF shows."""

import re
from pathlib import Path, PurePosixPath
from xml.etree.ElementTree import Element, ParseError, fromstring, register_namespace, tostring
from zipfile import ZipFile

from saved_values import copy_package

SLIDE_PACKAGES = ("pptx", "pptm", "ppsx", "ppsm")
MASTER_LINKS = re.compile(r"ppt/slideMasters/_rels/[^/]+\.rels")
# Copying a larger package takes longer than its layouts do.
MAX_UNPACKED_BYTES = 16 * 2**20


def layouts_in(links: Element) -> dict[Element, str]:
    found = (link for link in links if link.get("Type", "").endswith("/slideLayout"))
    return {link: PurePosixPath(link.get("Target", "")).name.lower() for link in found}


def remove_unused_layouts(path: Path) -> None:
    """Only the masters' links to them are removed."""
    with ZipFile(path) as package:
        if sum(entry.file_size for entry in package.infolist()) > MAX_UNPACKED_BYTES:
            return
        try:
            links = {name: fromstring(package.read(name)) for name in package.namelist() if name.endswith(".rels")}
        except ParseError:
            return
        masters = {name: links.pop(name) for name in list(links) if MASTER_LINKS.fullmatch(name)}
        used = {layout for other in links.values() for layout in layouts_in(other).values()}
        for master in masters.values():
            for link in [link for link, layout in layouts_in(master).items() if layout not in used]:
                master.remove(link)
        register_namespace("", "http://schemas.openxmlformats.org/package/2006/relationships")
        copy_package(package, copy := Path("used-layouts"), {name: tostring(one) for name, one in masters.items()})
    copy.replace(path)
