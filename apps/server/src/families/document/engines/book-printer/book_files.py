"""Writes all that the browser may load into one file, so that no name from the book reaches the disk."""

import hashlib
import re
from collections.abc import Iterator
from typing import BinaryIO

from epub_book import Book, parse_index

ENCRYPTION = "META-INF/encryption.xml"
ADOBE_METHOD = "http://ns.adobe.com/pdf/enc#RC"
FONT_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf", b"wOFF", b"wOF2")
UUID = re.compile(r"[0-9a-f]{32}", re.I)
XHTML_TYPE = "application/xhtml+xml; charset=utf-8"


def _masks(book: Book, method: str) -> Iterator[bytes]:
    """Each identifier is tried, because editors change which one is the book's own without masking the fonts anew."""
    for identifier in book.all_metadata("identifier"):
        if method != ADOBE_METHOD:
            yield hashlib.sha1("".join(identifier.split()).encode()).digest() * 52
        elif uuid := UUID.search(identifier.replace("-", "")):
            yield bytes.fromhex(uuid[0]) * 64


def _unmask(font: bytes, masks: Iterator[bytes]) -> bytes:
    for mask in masks:
        start = bytes(byte ^ other for byte, other in zip(font, mask, strict=False))
        if start.startswith(FONT_SIGNATURES):
            return start + font[len(start) :]
    return font


def _obfuscated_fonts(book: Book) -> dict[str | None, str]:
    """The method of each, by its path."""
    if ENCRYPTION not in book.package.NameToInfo:
        return {}
    return {
        book.find("", reference.get("URI", "")): method.get("Algorithm", "")
        for entry in parse_index(book.package.read(ENCRYPTION)).iter("{*}EncryptedData")
        for method, reference in zip(entry.iter("{*}EncryptionMethod"), entry.iter("{*}CipherReference"), strict=False)
    }


class Files:
    def __init__(self, output: BinaryIO) -> None:
        self._output = output
        self.places: dict[str, dict[str, int | str]] = {}

    def add(self, path: str, content: bytes, media_type: str) -> None:
        self.places[path] = {"start": self._output.tell(), "length": len(content), "type": media_type}
        self._output.write(content)

    def add_book(self, book: Book) -> None:
        methods = _obfuscated_fonts(book)
        for path in book.package.namelist():
            media_type = book.type_of(path)
            if media_type == "text/css" or path.lower().endswith(".css"):
                self.add(path, book.text(path).encode(), "text/css; charset=utf-8")
            elif path in methods:
                self.add(path, _unmask(book.package.read(path), _masks(book, methods[path])), media_type)
            elif not media_type.startswith(("audio/", "video/")):
                self.add(path, book.package.read(path), "image/svg+xml" if path.endswith(".svg") else media_type)
