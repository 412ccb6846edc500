"""Writes a font file again in fewer bytes, with the same outlines."""

import io
from pathlib import Path
from typing import Any

from fontTools import subset
from fontTools.encodings.StandardEncoding import StandardEncoding
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.psCharStrings import T1OutlineExtractor, T2CharString
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.t1Lib import T1Font
from fontTools.ttLib import TTFont, newTable
from letters.glyph_names import Usage, wanted_glyphs
from letters.type1 import ENDING

HINT_SETTINGS = ("BlueValues", "OtherBlues", "BlueScale", "BlueShift", "BlueFuzz", "StemSnapH", "StemSnapV")
# A glyph's hints and its width share a stack of 48 numbers.
MAX_STEMS = 23
# A PDF places each glyph itself, so it needs only these tables, and the hints.
DRAWING_TABLES = {"GlyphOrder", "OS/2", "cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp", "name", "post"}


def _compile(font: TTFont, encoding: list[str], usage: Usage) -> bytes:
    top = font["CFF "].cff.topDictIndex[0]
    if encoding != StandardEncoding:
        kept = set(top.charset) - {".notdef"}
        top.Encoding = [
            name if code in usage.codes and name in kept else ".notdef" for code, name in enumerate(encoding)
        ]
        encoded = [name for name in top.Encoding if name != ".notdef"]
        if len(set(encoded)) < len(encoded):
            raise ValueError("fontTools writes only one code for a glyph.")
        # The format lists the codes of the first glyphs.
        top.charset = [".notdef", *encoded, *sorted(kept - set(encoded))]
    font.recalcBBoxes = False
    return bytes(font["CFF "].compile(font))


def trim_cff(data: bytes, usage: Usage) -> bytes:
    font = TTFont()
    font["CFF "] = table = newTable("CFF ")
    table.decompile(data, font)
    top = table.cff.topDictIndex[0]
    if hasattr(top, "ROS") or top.Encoding == "ExpertEncoding":
        return data
    # fontTools does not apply the format's default.
    top.rawDict.setdefault("charset", 0)
    encoding = StandardEncoding if top.Encoding == "StandardEncoding" else list(top.Encoding)
    font.setGlyphOrder(list(top.charset))
    subsetter = subset.Subsetter(subset.Options(desubroutinize=True, notdef_outline=True, glyph_names=True))
    subsetter.populate(glyphs=wanted_glyphs(top.charset, encoding, usage))
    subsetter.subset(font)
    return _compile(font, encoding, usage)


def _stem_hints(stems: list[tuple[float, float]], operator: str) -> list[float | str]:
    """CFF wants stems in order, apart, and each measured from the one before."""
    numbers: list[float | str] = []
    end = 0.0
    for start, width in sorted(stems)[:MAX_STEMS]:
        if not numbers or min(start, start + width) > end:
            numbers += [start - end, width]
            end = start + width
    return [*numbers, operator] if numbers else []


def _as_cff_glyph(glyph: Any, glyphs: Any) -> T2CharString:
    """Keeps the hints that the glyph starts with, as a viewer does that cannot change hints within a glyph."""
    pen = T2CharStringPen(None, glyphs, roundTolerance=0)
    reader = T1OutlineExtractor(pen, glyph.subrs)
    stems: dict[str, list[tuple[float, float]]] = {"hstem": [], "vstem": []}

    def note(operator: str) -> None:
        numbers, origin = reader.popall(), reader.sbx if operator == "vstem" else 0
        if not reader.sawMoveTo:
            stems[operator] += [
                (origin + start, width) for start, width in zip(numbers[::2], numbers[1::2], strict=True)
            ]

    reader.op_hstem = reader.op_hstem3 = lambda _: note("hstem")
    reader.op_vstem = reader.op_vstem3 = lambda _: note("vstem")
    reader.execute(glyph)
    hints = [each for operator, found in stems.items() for each in _stem_hints(found, operator)]
    return T2CharString(program=[reader.width, *hints, *pen.getCharString().program])


def type1_as_cff(data: bytes, usage: Usage) -> bytes:
    """Type 1 fonts are encrypted, so they cannot be deflated. CFF has the same outlines in a fifth of the bytes."""
    # A PDF may leave out the fixed ending, and pdfTeX does.
    Path("font.pfa").write_bytes(data if b"cleartomark" in data else data + ENDING)
    old = T1Font("font.pfa", encoding="latin-1")
    glyphs, private, encoding = old["CharStrings"], old["Private"], list(old["Encoding"])
    if "WeightVector" in old.font or old.font.get("PaintType"):
        raise ValueError("CFF has no multiple masters, and viewers do not stroke its outlines.")
    order = sorted(wanted_glyphs(list(glyphs), encoding, usage), key=lambda name: (name != ".notdef", name))
    hints = {key: private[key] for key in HINT_SETTINGS if private.get(key)}
    hints |= {key: private[key][0] for key in ("StdHW", "StdVW") if private.get(key)}
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder(order)
    outline = {key: list(old[key]) for key in ("FontMatrix", "FontBBox")}
    builder.setupCFF(old["FontName"], outline, {name: _as_cff_glyph(glyphs[name], glyphs) for name in order}, hints)
    return _compile(builder.font, encoding, usage)


def without_hints(data: bytes) -> bytes:
    """Hints are often most of a TrueType font. They fit letters to coarse screens, and many viewers skip them."""
    font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
    font.setGlyphOrder([f"glyph{number}" for number in range(font["maxp"].numGlyphs)])
    for glyph in font["glyf"].glyphs.values():
        glyph.trim(remove_hinting=True)
    # Some Chinese fonts use hints to put a character together from its strokes.
    parts = (glyph.getComponentNames(font["glyf"]) for glyph in font["glyf"].glyphs.values())
    if any(len(each) > 3 for each in parts):
        return data
    for tag in set(font.keys()) - DRAWING_TABLES:
        del font[tag]
    font.save(result := io.BytesIO())
    return result.getvalue()
