"""Decodes a HEIC at its full depth. Pillow has no colour pictures of more than 8 bits, so this writes the PNG."""

import array
import struct
import zlib

import pillow_heif
from PIL.PngImagePlugin import putchunk

PNG_COLOUR_TYPES = {"I;16": 0, "RGB;16": 2, "RGBA;16": 6}
CHANNELS = {0: 1, 2: 3, 6: 4}


def write_deep_png(path: str, index: int, name: str, exif: bytes) -> bool:
    """Writes one picture of the file, upright and with its profile. Returns False if that one is not deep."""
    picture = pillow_heif.open_heif(path, convert_hdr_to_8bit=False)[index]
    if (kind := PNG_COLOUR_TYPES.get(picture.mode)) is None:
        return False
    data, (width, height) = picture.data, picture.size
    with open(name, "wb") as file:
        file.write(b"\x89PNG\r\n\x1a\n")
        putchunk(file, b"IHDR", struct.pack(">IIBB3x", width, height, 16, kind))
        if profile := picture.info.get("icc_profile"):
            putchunk(file, b"iCCP", b"icc\0\0", zlib.compress(profile))
        if exif:
            putchunk(file, b"eXIf", exif.removeprefix(b"Exif\0\0"))
        stream = zlib.compressobj(0)
        for start in range(0, height * picture.stride, picture.stride):
            row = array.array("H", bytes(data[start : start + 2 * width * CHANNELS[kind]]))
            row.byteswap()
            putchunk(file, b"IDAT", stream.compress(b"\0" + row.tobytes()))
        putchunk(file, b"IDAT", stream.flush())
        putchunk(file, b"IEND")
    return True
