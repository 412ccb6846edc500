"""Writes WOFF2 with Google's encoder, which transforms the glyphs in a fraction of fontTools' time."""

import struct
import subprocess
from itertools import pairwise
from pathlib import Path

from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import flagOverlapSimple

GLYPH_HEADER = 10


def _has_overlap_flags(font: TTFont) -> bool:
    """Reads the table's bytes, since parsing each glyph is what makes fontTools slow."""
    glyphs, index = font.getTableData("glyf"), font.getTableData("loca")
    layout, unit = (">I", 1) if font["head"].indexToLocFormat else (">H", 2)
    for start, end in pairwise(unit * place for (place,) in struct.iter_unpack(layout, index)):
        if end > start and (contours := struct.unpack_from(">h", glyphs, start)[0]) > 0:
            program = start + GLYPH_HEADER + 2 * contours
            if glyphs[program + 2 + struct.unpack_from(">H", glyphs, program)[0]] & flagOverlapSimple:
                return True
    return False


def _would_lose_something(font: TTFont) -> bool:
    """The encoder drops a vendor's data, cubic curves, and the flag that tells macOS how to fill crossing contours."""
    has_vendor_data = font.flavorData and (font.flavorData.metaData or font.flavorData.privData)
    return bool(has_vendor_data or ("glyf" in font and (font["head"].glyphDataFormat or _has_overlap_flags(font))))


def write_woff2(font: TTFont, path: str) -> None:
    if not _would_lose_something(font):
        font.flavor = None
        font.save(plain := Path(path).with_suffix(".ttf"))
        # It writes beside its input. It refuses some fonts that fontTools takes, such as one with unknown outlines.
        if subprocess.run(["woff2_compress", plain], capture_output=True).returncode == 0:
            return
    font.flavor = "woff2"
    font.save(path)
