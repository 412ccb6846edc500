"""Removes the metadata of the JPEG and PNG photos in an office file of any kind. Nothing else in the file changes."""

import base64
import binascii
import re
import struct
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

import olefile
from picture_metadata import JPEG_START, PNG_START, without_metadata

# A picture's record in Office 97 to 2003 (OfficeArtBlip): its type, its size, one or two ids and a tag.
BLIP = re.compile(rb"[\x1d\x1e\x2a]\xf0(....)(?:.{17}|.{33})(?=\xff\xd8\xff|\x89PNG)", re.S)
WORKBOOK_DRAWINGS, CONTINUE = 0xEB, 0x3C
RTF_PICTURE = re.compile(rb"(\\[a-z]+(?:-?\d+|\s)\s*|}\s*)((?:ffd8ff|89504e47)[0-9a-f\s]{100,})", re.I)
RTF_BINARY = re.compile(rb"\\bin(\d{1,10}) ?(?=\xff\xd8\xff|\x89PNG)")
XML_PICTURE = re.compile(rb"(?<=>)\s*(?:/9j/|iVBORw0KGgo)[A-Za-z0-9+/=\s]+(?=</)")


def clean_in_place(data: bytearray, start: int, end: int) -> None:
    """Zeros after the picture's end keep its size, so that no offset in the file changes."""
    picture = bytes(data[start:end])
    if len(clean := without_metadata(picture)) <= len(picture):
        data[start : start + len(picture)] = clean.ljust(len(picture), b"\0")


def clean_records(stream: bytes) -> bytes:
    data, end = bytearray(stream), 0
    while blip := BLIP.search(stream, end):
        end = max(blip.end(), blip.end(1) + int.from_bytes(blip[1], "little"))
        clean_in_place(data, blip.end(), end)
    return bytes(data)


def drawing_pieces(stream: bytes) -> Iterator[slice]:
    """A workbook stores its pictures in pieces of 8 kB."""
    at, is_drawing = 0, False
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        is_drawing = kind == WORKBOOK_DRAWINGS or (is_drawing and kind == CONTINUE)
        if is_drawing:
            yield slice(at + 4, at + 4 + size)
        at += 4 + size


def clean_workbook(stream: bytes) -> bytes:
    pieces = list(drawing_pieces(stream))
    data, clean, at = bytearray(stream), clean_records(b"".join(stream[piece] for piece in pieces)), 0
    for piece in pieces:
        size = len(stream[piece])
        data[piece], at = clean[at : at + size], at + size
    return bytes(data)


def clean_compound_file(path: Path) -> None:
    with olefile.OleFileIO(str(path), write_mode=True) as file:
        for name in file.listdir():
            stream = file.openstream(name).read()
            clean = clean_workbook(stream) if name[-1] == "Workbook" else clean_records(stream)
            if clean != stream:
                file.write_stream(name, clean)


def clean_package(path: Path) -> None:
    with ZipFile(path) as package:
        changed = {}
        for entry in package.infolist():
            with package.open(entry) as part:
                is_photo = part.read(len(PNG_START)).startswith((JPEG_START, PNG_START))
            if is_photo and (clean := without_metadata(photo := package.read(entry))) != photo:
                changed[entry] = clean
        if not changed:
            return
        with ZipFile(copy := path.with_name("without-metadata"), "w") as result:
            for entry in package.infolist():
                result.writestr(entry, changed.get(entry) or package.read(entry))
    copy.replace(path)


def clean_rtf(content: bytes) -> bytes:
    def cleaned(found: re.Match[bytes]) -> bytes:
        digits = b"".join(found[2].split())
        picture = bytes.fromhex(digits[: len(digits) // 2 * 2].decode())
        clean = without_metadata(picture)
        return found[0] if clean == picture else found[1] + clean.hex("\n", -64).encode()

    data, end = bytearray(content), 0
    while binary := RTF_BINARY.search(content, end):
        end = binary.end() + int(binary[1])
        clean_in_place(data, binary.end(), end)
    return RTF_PICTURE.sub(cleaned, data)


def clean_xml(content: bytes) -> bytes:
    def cleaned(found: re.Match[bytes]) -> bytes:
        try:
            picture = base64.b64decode(found[0])
        except binascii.Error:
            # Text can begin like a picture.
            return found[0]
        return found[0] if (clean := without_metadata(picture)) == picture else base64.encodebytes(clean)

    return XML_PICTURE.sub(cleaned, content)


def remove_photo_metadata(path: Path) -> None:
    with path.open("rb") as file:
        start = file.read(len(olefile.MAGIC))
    if start.startswith(b"PK"):
        clean_package(path)
    elif start == olefile.MAGIC:
        clean_compound_file(path)
    else:
        path.write_bytes((clean_rtf if start.startswith(b"{\\rt") else clean_xml)(path.read_bytes()))
