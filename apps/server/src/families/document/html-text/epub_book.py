"""Reads an EPUB's files, its metadata and every item of its spine, also those outside the main reading order."""

import mimetypes
import re
import unicodedata
from contextlib import suppress
from html import escape
from typing import NamedTuple
from urllib.parse import quote
from zipfile import ZipFile

from dom import Element, text_of
from filewright_worker import damaged_file
from lxml import etree
from markup import OUTSIDE, parse_html, parse_xhtml, resolve
from text_decoding import decode, read_names_as_utf8

LENIENT_PARSER = etree.XMLParser(recover=True, resolve_entities=False)
BARE_AMPERSAND = re.compile(rb"&(?!#?\w+;)")
DECLARED_ENCODING = re.compile(rb"""(?:encoding=|charset[= ])["']?([\w-]+)""")


class Chapter(NamedTuple):
    path: str
    root: Element
    # The `properties` of its entry in the spine.
    properties: str = ""


def loose_name(path: str) -> str:
    """Books that were made on Windows or macOS often link to a file in another case or Unicode form."""
    return unicodedata.normalize("NFC", path).lower().replace("\\", "/")


def parse_index(content: bytes) -> Element:
    """Parses a package document or an NCX. An unescaped ampersand in a title is common, and reading apps accept it."""
    is_utf16 = b"\0" in content[:4]
    escaped = content if is_utf16 else BARE_AMPERSAND.sub(b"&amp;", content.lstrip())
    # A file that is empty, or is not XML, lists nothing.
    with suppress(etree.XMLSyntaxError):
        if (root := etree.fromstring(escaped, LENIENT_PARSER)) is not None:
            return root
    return etree.Element("empty")


class Book:
    def __init__(self, package: ZipFile) -> None:
        self.package = package
        read_names_as_utf8(package)
        self._names = {loose_name(name): name for name in package.namelist()}
        container = parse_index(package.read("META-INF/container.xml"))
        self.index_path = container.find(".//{*}rootfile").get("full-path")
        self.index = parse_index(package.read(self.index_path))
        if len(self.index) == 0:
            raise damaged_file("EPUB")
        self.items = {item.get("id"): item for item in self.index.iter("{*}item")}
        self._types = {self.path_of(item): item.get("media-type", "") for item in self.items.values()}

    def find(self, base: str, link: str) -> str | None:
        """The path of the file that a link leads to, if the book has that file."""
        if OUTSIDE.match(link := link.strip()):
            return None
        # Some books do not escape a percent sign in a file name.
        paths = resolve(base, link), resolve(base, quote(link, safe="/#")), resolve(base, quote(link))
        exact = next((path for path in paths if path in self.package.NameToInfo), None)
        return exact or self._names.get(loose_name(paths[0]))

    def path_of(self, item: Element) -> str:
        return self.find(self.index_path, item.get("href", "")) or ""

    def type_of(self, path: str) -> str:
        return self._types.get(path) or mimetypes.guess_type(path)[0] or ""

    def text(self, path: str) -> str:
        if not (found := self.find("", quote(path))):
            return ""
        content = self.package.read(found)
        # EPUB requires Unicode, so try that before guessing.
        with suppress(UnicodeError):
            return content.decode("utf-8-sig")
        named = DECLARED_ENCODING.search(content[:1024])
        declared = named[1].decode() if named else ""
        return decode(content, None, "" if declared.lower().startswith("utf") else declared)[0]

    def all_metadata(self, name: str) -> list[str]:
        return [text for entry in self.index.iterfind(f"{{*}}metadata//{{*}}{name}") if (text := text_of(entry))]

    def metadata(self, name: str) -> str:
        return next(iter(self.all_metadata(name)), "")

    def meta(self, name: str) -> str:
        """The value of a `meta` element, in the form of EPUB 2 or 3."""
        entries = (one for one in self.index.iter("{*}meta") if name in (one.get("name"), one.get("property")))
        return next((one.get("content") or text_of(one) for one in entries), "")

    def is_right_to_left(self) -> bool:
        return self.index.find("{*}spine[@page-progression-direction='rtl']") is not None

    def picture(self, path: str) -> tuple[str, bytes] | None:
        found = self.find("", quote(path))
        is_picture = found and self.type_of(found).startswith("image/")
        return (self.type_of(found), self.package.read(found)) if found and is_picture else None

    def cover(self) -> str | None:
        named = [entry.get("content") for entry in self.index.iterfind(".//{*}meta[@name='cover']")]
        items = [item for id, item in self.items.items() if id in named or "cover-image" in item.get("properties", "")]
        return self.path_of(items[0]) if items else None

    def _chapter(self, item: Element, properties: str = "") -> Chapter | None:
        # An item that is not HTML may name a fallback item.
        for _ in self.items:
            if "html" in item.get("media-type", "") or item.get("fallback") not in self.items:
                break
            item = self.items[item.get("fallback")]
        path, media_type = self.path_of(item), item.get("media-type", "")
        if media_type.startswith("image/") and "svg" not in media_type:
            return Chapter(path, parse_html(f'<img src="/{escape(quote(path))}">'), properties)
        if not any(kind in media_type for kind in ("html", "xml", "oeb1")) and "htm" not in path.lower()[-5:]:
            return None
        return Chapter(path, parse_xhtml(self.text(path)), properties)

    def chapters(self) -> list[Chapter]:
        spine = {entry.get("idref"): entry.get("properties", "") for entry in self.index.iter("{*}itemref")}
        chapters = [one for id in spine if id in self.items and (one := self._chapter(self.items[id], spine[id]))]
        # A chapter outside the spine, such as the notes, is included if a link leads to it.
        others = {self.path_of(item): item for item in self.items.values() if "html" in item.get("media-type", "")}
        for path in ("", *(chapter.path for chapter in chapters)):
            others.pop(path, None)
        for chapter in chapters:
            for link in chapter.root.iterfind(".//{*}a[@href]") if others else []:
                item = others.pop(self.find(chapter.path, link.get("href")) or "", None)
                if item is not None and "nav" not in item.get("properties", "") and (other := self._chapter(item)):
                    chapters.append(other)
        if not chapters:
            raise damaged_file("EPUB")
        return chapters
