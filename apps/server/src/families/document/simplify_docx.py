"""Rewrites the parts of a DOCX that Pandoc would skip."""

import re
from pathlib import Path
from typing import Any
from xml.dom import minidom
from zipfile import ZipFile


def ancestors(node: minidom.Node) -> list[minidom.Element]:
    parent = node.parentNode
    return [parent, *ancestors(parent)] if isinstance(parent, minidom.Element) else []


def simplified(xml: bytes) -> bytes:
    document = minidom.parseString(xml)
    # LibreOffice declares this on each equation, but Pandoc looks for it on the root alone.
    for root in document.getElementsByTagName("w:document"):
        root.setAttribute("xmlns:m", "http://schemas.openxmlformats.org/officeDocument/2006/math")
    # From the last box, so that those in one paragraph keep their order and nested ones move first.
    for box in reversed(document.getElementsByTagName("w:txbxContent")):
        above = ancestors(box)
        anchor = next((element for element in above if element.tagName == "w:p"), None)
        # Word stores each box twice, the second time for older readers.
        if anchor is None or any(element.tagName == "mc:Fallback" for element in above):
            continue
        parent: Any = anchor.parentNode
        for block in reversed(list(box.childNodes)):
            parent.insertBefore(block, anchor.nextSibling)
    return document.toxml("utf-8")


def simplify_docx(path: Path, output: Path) -> None:
    with ZipFile(path) as source, ZipFile(output, "w") as copy:
        for name in source.namelist():
            part = source.read(name)
            copy.writestr(name, simplified(part) if re.fullmatch(r"word/document\d*\.xml", name) else part)
