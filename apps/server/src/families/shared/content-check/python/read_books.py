"""Reads EPUB, Kindle, zipped HTML and FictionBook files."""

import re
import shutil
from pathlib import Path
from typing import Any

from lxml import etree
from package import Package, name_of, parse, resolve
from read_html import read_page
from reading import Reading, Role
from text_decoding import decode, read_names_as_utf8

LENIENT_PARSER = etree.XMLParser(recover=True, resolve_entities=False)
IMPORTED = re.compile(r"@import\s[^;]*?([\w./%-]+\.css)")
PICTURE_TYPE = re.compile(r"image/(?!svg)")
FICTIONBOOK_INLINE = {"emphasis", "strong", "style", "strikethrough", "code", "a"}


def text_of(package: Package, base: str, link: str) -> str:
    part = resolve(base, link)
    return decode(package.read(part), None)[0] if part in package.NameToInfo else ""


def read_chapter(package: Package, part: str, reading: Reading) -> None:
    def style_sheet(link: str) -> str:
        sheet = text_of(package, part, link) if link.lower().endswith(".css") else ""
        return sheet + "".join(text_of(package, resolve(part, link), other) for other in IMPORTED.findall(sheet))

    read_page(decode(package.read(part), None)[0], reading, style_sheet)


def read_epub(path: Path, reading: Reading) -> None:
    with Package(path) as package:
        read_names_as_utf8(package)
        index_part = package.xml("META-INF/container.xml").find(".//{*}rootfile").get("full-path")
        index = etree.fromstring(package.read(index_part), LENIENT_PARSER)
        # A comic may have pictures in its spine.
        texts = [item for item in index.iter("{*}item") if not PICTURE_TYPE.match(item.get("media-type", ""))]
        items = {item.get("id"): resolve(index_part, item.get("href", "")) for item in texts}
        # A cover page is replaced by the book's own cover picture.
        covers = {resolve(index_part, one.get("href", "")) for one in index.iterfind(".//{*}reference[@type='cover']")}
        for part in dict.fromkeys(items.get(entry.get("idref")) for entry in index.iter("{*}itemref")):
            if part in package.NameToInfo and (reading.scope.is_result or part not in covers):
                read_chapter(package, part, reading)
        for entry in index.iterfind("{*}metadata/*"):
            reading.add_passage("", f"{entry.text or ''} ", Role.OPTIONAL)


def read_zipped_html(path: Path, reading: Reading) -> None:
    with Package(path) as package:
        pages = [name for name in package.namelist() if name.endswith((".html", ".xhtml", ".htm"))]
        read_chapter(package, "index.html" if "index.html" in pages else pages[0], reading)


def read_kindle(path: Path, reading: Reading) -> None:
    import mobi

    folder, unpacked = mobi.extract(str(path))
    try:
        if unpacked.endswith(".epub"):
            read_epub(Path(unpacked), reading)
        else:
            read_page(decode(Path(unpacked).read_bytes(), None)[0], reading)
    finally:
        shutil.rmtree(folder)


def walk_fictionbook(reading: Reading, element: Any) -> None:
    name = name_of(element)
    if name in ("p", "v", "td", "th", "subtitle", "text-author"):
        reading.start()
    is_note_mark = name == "a" and element.get("type") == "note"
    gap = "" if name in FICTIONBOOK_INLINE and not is_note_mark else " "
    reading.add(gap + (element.text or ""), Role.OPTIONAL if is_note_mark else Role.SHOWN)
    for child in element:
        walk_fictionbook(reading, child)
        reading.add(child.tail)
    reading.add(gap)


def read_fictionbook(path: Path, reading: Reading) -> None:
    for body in parse(path.read_bytes()).iterfind("{*}body"):
        walk_fictionbook(reading, body)
