"""Reads and writes the containers of a font's tables."""

import io
import struct
from pathlib import Path

from filewright_worker import Refusal
from fontTools.misc.macRes import ResourceReader
from fontTools.ttLib import TTCollection, TTFont
from reference_encoder import write_woff2

NO_RECALCULATION = {"recalcBBoxes": False, "recalcTimestamp": False}

EOT_VERSION, EOT_MAGIC, EOT_COMPRESSED, EOT_XOR_ENCRYPTED = 0x00020001, 0x504C, 0x4, 0x10000000
DEFAULT_CHARSET = 1
FAMILY, STYLE, FULL_NAME, VERSION = 1, 2, 4, 5


def unwrap_eot(data: bytes) -> bytes:
    total, size, _, flags = struct.unpack_from("<4I", data)
    if len(data) < total:
        raise EOFError
    if flags & EOT_COMPRESSED:
        message = "This EOT font is packed with MicroType Express, which is unsupported. Use its TTF or WOFF instead."
        raise Refusal("unsupported_conversion", message)
    font = data[total - size : total]
    return bytes(byte ^ 0x50 for byte in font) if flags & EOT_XOR_ENCRYPTED else font


def wrap_eot(font: TTFont, data: bytes) -> bytes:
    os2 = font["OS/2"]
    panose = font.getTableData("OS/2")[32:42]
    ranges = [getattr(os2, f"ulUnicodeRange{index}") for index in (1, 2, 3, 4)]
    ranges += [getattr(os2, f"ulCodePageRange{index}", 0) for index in (1, 2)]
    header = struct.pack("<3I10s2B", len(data), EOT_VERSION, 0, panose, DEFAULT_CHARSET, os2.fsSelection & 1)
    header += struct.pack(
        "<I2H7I16x", os2.usWeightClass, os2.fsType, EOT_MAGIC, *ranges, font["head"].checkSumAdjustment
    )
    names = [font["name"].getDebugName(name) or "" for name in (FAMILY, STYLE, VERSION, FULL_NAME)]
    # The last text lists the sites that may use the font: with none, all may.
    for text in (name.encode("utf-16le") for name in [*names, ""]):
        header += struct.pack("<2xH", len(text)) + text
    return struct.pack("<I", 4 + len(header) + len(data)) + header + data


def read_faces(path: str, format: str) -> list[TTFont]:
    if format == "ttx":
        font = TTFont(recalcTimestamp=False)
        font.importXML(path)
        return [font]
    data = Path(path).read_bytes()
    if format == "dfont":
        return [open_complete_font(resource.data) for resource in ResourceReader(io.BytesIO(data))["sfnt"]]
    if format == "ttc":
        return [open_complete_font(data, index) for index in range(len(TTCollection(io.BytesIO(data), lazy=True)))]
    return [open_complete_font(unwrap_eot(data) if format == "eot" else data)]


def open_complete_font(data: bytes, index: int = -1) -> TTFont:
    """Tables are read only when asked for, so truncation is detected from the table directory."""
    font = TTFont(io.BytesIO(data), fontNumber=index, **NO_RECALCULATION)
    if font.flavor != "woff2" and any(entry.offset + entry.length > len(data) for entry in font.reader.tables.values()):
        raise EOFError
    return font


def write_face(font: TTFont, path: str, target: str) -> None:
    # A signature covers the bytes of the old file.
    if "DSIG" in font:
        del font["DSIG"]
    if target == "ttx":
        font.saveXML(path)
        return
    if target == "woff2":
        write_woff2(font, path)
        return
    font.flavor = "woff" if target == "woff" else None
    font.save(path)
    if target == "eot":
        data = Path(path).read_bytes()
        Path(path).write_bytes(wrap_eot(open_complete_font(data), data))
