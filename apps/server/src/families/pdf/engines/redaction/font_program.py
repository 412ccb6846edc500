"""Builds a TrueType font anew from some of its glyphs, in a given order."""

import io

from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

KEPT_TABLES = ("head", "hhea", "maxp", "loca", "glyf", "hmtx", "cvt ", "fpgm", "prep", "name", "OS/2")
SYMBOL_BASE = 0xF000
WINDOWS_SYMBOL, MACINTOSH = (3, 0), (1, 0)


def _open(data: bytes) -> TTFont:
    font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
    font.setGlyphOrder([".notdef", *(f"g{index}" for index in range(1, font["maxp"].numGlyphs))])
    return font


def glyphs_of_codes(data: bytes, codes: list[int]) -> list[int]:
    """For a simple font without an encoding."""
    font = _open(data)
    names = (font["cmap"].getcmap(*WINDOWS_SYMBOL) or font["cmap"].getcmap(*MACINTOSH)).cmap
    return [font.getGlyphID(names.get(SYMBOL_BASE + code) or names[code]) for code in codes]


def rebuilt(data: bytes, glyphs: dict[int, int], is_simple: bool) -> tuple[bytes, dict[int, int]]:
    """`glyphs` has the number of each code's glyph. Returns the font, and the same for it."""
    font = _open(data)
    outlines, metrics = font["glyf"], font["hmtx"]
    names = {code: font.getGlyphName(glyph) for code, glyph in sorted(glyphs.items())}
    order = list(dict.fromkeys([".notdef", *names.values()]))
    # The list grows by the parts of accented letters.
    for name in order:
        order += [part for part in dict.fromkeys(outlines[name].getComponentNames(outlines)) if part not in order]
    outlines.glyphs = {name: outlines[name] for name in order}
    metrics.metrics = {name: metrics[name] for name in order}
    for tag in set(font.keys()) - {"GlyphOrder", *KEPT_TABLES}:
        del font[tag]
    font.setGlyphOrder(order)
    if is_simple:
        font["cmap"] = cmap = newTable("cmap")
        cmap.tableVersion, cmap.tables = 0, []
        table = CmapSubtable.newSubtable(4)
        (table.platformID, table.platEncID), table.language = WINDOWS_SYMBOL, 0
        table.cmap = {SYMBOL_BASE + code: name for code, name in names.items()}
        cmap.tables.append(table)
    font.save(result := io.BytesIO())
    return result.getvalue(), {code: font.getGlyphID(name) for code, name in names.items()}
