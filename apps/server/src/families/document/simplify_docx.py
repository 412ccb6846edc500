"""Rewrites the parts of a DOCX that Pandoc or calibre would skip, refuse or follow to another file."""

import re
from pathlib import Path
from typing import Any
from xml.dom import minidom
from zipfile import ZipFile

STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
GRAPHICS = ("w:drawing", "w:pict", "w:object", "mc:AlternateContent")


def ancestors(node: minidom.Node) -> list[minidom.Element]:
    parent = node.parentNode
    return [parent, *ancestors(parent)] if isinstance(parent, minidom.Element) else []


def lift_text_boxes(document: minidom.Document) -> None:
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


def split_crowded_runs(document: minidom.Document) -> None:
    """Of a run that holds a picture, Pandoc reads nothing else."""
    for run in document.getElementsByTagName("w:r"):
        children = [child for child in run.childNodes if isinstance(child, minidom.Element)]
        if not any(child.tagName in GRAPHICS for child in children):
            continue
        styles: list[Any] = [child for child in children if child.tagName == "w:rPr"]
        parent: Any = run.parentNode
        for child in [child for child in children if child not in styles][:-1]:
            own = parent.insertBefore(document.createElement("w:r"), run)
            for part in [*(style.cloneNode(True) for style in styles), child]:
                own.appendChild(part)


def simplified(xml: bytes) -> bytes:
    document = minidom.parseString(xml)
    # LibreOffice declares this on each equation, but Pandoc looks for it on the root alone.
    for root in document.getElementsByTagName("w:document"):
        root.setAttribute("xmlns:m", "http://schemas.openxmlformats.org/officeDocument/2006/math")
    lift_text_boxes(document)
    split_crowded_runs(document)
    return document.toxml("utf-8")


def without_local_files(xml: bytes) -> bytes:
    """calibre reads a picture's `file:` address from the disk."""
    document = minidom.parseString(xml)
    for relation in document.getElementsByTagNameNS("*", "Relationship"):
        is_hyperlink = relation.getAttribute("Type").endswith("/hyperlink")
        if relation.getAttribute("Target").startswith("file:") and not is_hyperlink:
            relation.setAttribute("Target", "missing")
    return document.toxml("utf-8")


def simplify_docx(path: Path, output: Path) -> None:
    with ZipFile(path) as source, ZipFile(output, "w") as copy:
        for name in source.namelist():
            part = source.read(name)
            if name.endswith((".xml", ".rels")):
                part = STRICT_NAMESPACE.sub(rb"http://schemas.openxmlformats.org/\1/2006/", part)
            if name.endswith(".rels"):
                part = without_local_files(part)
            elif re.fullmatch(r"word/(document\d*|footnotes|endnotes)\.xml", name):
                part = simplified(part)
            copy.writestr(name, part)
