"""Converts the parts of a Word or PowerPoint file that only LibreOffice can read. Each keeps its name."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from metafiles import draw_as_png
from office import Office, properties
from package_links import linked_parts
from saved_values import copy_package

PART, CONVERTED = Path("part"), Path("converted")
METAFILES = (".emf", ".wmf", ".emz", ".wmz")


def cropped_links(root: ElementTree.Element) -> Iterator[str]:
    """The relationship ids of the pictures that have a crop, in DrawingML and in VML."""
    pictures = [one for one in root.iterfind(".//{*}imagedata") if any(key.startswith("crop") for key in one.attrib)]
    for fill in root.iterfind(".//{*}srcRect/.."):
        if any(box.attrib for box in fill.iterfind("{*}srcRect")):
            pictures += fill.iterfind("{*}blip")
    return (value for one in pictures for key, value in one.items() if key.endswith(("}embed", "}id")))


def cropped_metafiles(package: ZipFile) -> Iterator[str]:
    for part in package.namelist():
        links = {id: name for id, name in linked_parts(package, part).items() if name.lower().endswith(METAFILES)}
        if links and part.endswith(".xml"):
            yield from (links[id] for id in cropped_links(ElementTree.fromstring(package.read(part))) if id in links)


def metafile_as_png(office: Office, services: Any, content: bytes) -> bytes:
    PART.write_bytes(content)
    provider = services.createInstance("com.sun.star.graphic.GraphicProvider")
    if not (graphic := provider.queryGraphic(properties(URL=PART.resolve().as_uri()))):
        return content
    draw_as_png(office, services, graphic, CONVERTED)
    return CONVERTED.read_bytes()


def rtf_as_docx(office: Office, content: bytes) -> bytes:
    # LibreOffice would read this field's file from disk. An unknown field shows its saved result.
    PART.write_bytes(content.replace(b"INCLUDEPICTURE", b"UNKNOWN"))
    with office.opened(PART, "part.rtf") as document:
        if not document:
            return content
        document.storeToURL(CONVERTED.resolve().as_uri(), properties(FilterName="MS Word 2007 XML"))
    return CONVERTED.read_bytes()


def convert_parts(office: Office, services: Any, draws_metafiles: bool) -> None:
    """Reads `input` and writes `output`. Imported RTF becomes DOCX, and a cropped metafile a PNG that can be cut."""
    with ZipFile("input") as package:
        metafiles = set(cropped_metafiles(package)) if draws_metafiles else set()
        changed = {name: metafile_as_png(office, services, package.read(name)) for name in metafiles}
        for name in package.namelist():
            if (content := package.read(name)).startswith(b"{\\rtf"):
                changed[name] = rtf_as_docx(office, content)
        copy_package(package, Path("output"), changed)
