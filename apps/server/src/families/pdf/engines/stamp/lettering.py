"""Writes shaped lines into a PDF, and embeds each font once, with only the glyphs that were used."""

import io
import re
import secrets
import string
from itertools import groupby

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pikepdf import Array, Dictionary, Name, Pdf
from shaping import Cluster, Line
from typefaces import Typeface

ASCENT, DESCENT = 0.905, 0.212
CMAP_BLOCK = 100
CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


def numbers(*values: float) -> str:
    """Operands for a content stream, which allows no exponents."""
    return " ".join(f"{value:.5f}".rstrip("0").rstrip(".") for value in values)


def fill_colour(colour: str | None) -> str:
    """Grey is written as such, so that a printer uses only its black ink."""
    parts = [part / 255 for part in bytes.fromhex((colour or "#000000")[1:])]
    return f"{numbers(parts[0])} g" if len(set(parts)) == 1 else f"{numbers(*parts)} rg"


def _font_file(typeface: Typeface, name: str, clusters: list[Cluster]) -> tuple[bytes, list[int]]:
    """A TrueType font with one glyph for each cluster, and its bounding box."""
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    advances = {".notdef": 0}
    for index, cluster in enumerate(clusters):
        pen = TTGlyphPen(None)
        for glyph, x, y in cluster.parts:
            typeface.font.draw_glyph_with_pen(glyph, TransformPen(Cu2QuPen(pen, 0.5), (1, 0, 0, 1, x, y)))
        glyphs[f"g{index}"], advances[f"g{index}"] = pen.glyph(), max(cluster.advance, 0)
    builder = FontBuilder(typeface.units)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({key: (advances[key], getattr(glyph, "xMin", 0)) for key, glyph in glyphs.items()})
    builder.setupHorizontalHeader(ascent=round(ASCENT * typeface.units), descent=-round(DESCENT * typeface.units))
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    builder.setupPost(keepGlyphNames=False)
    builder.save(file := io.BytesIO())
    head = builder.font["head"]
    return file.getvalue(), [side * 1000 // typeface.units for side in (head.xMin, head.yMin, head.xMax, head.yMax)]


def _to_unicode(clusters: list[Cluster]) -> bytes:
    entries = [f"<{code:04x}> <{each.text.encode('utf-16-be').hex()}>" for code, each in enumerate(clusters, 1)]
    blocks = (entries[start : start + CMAP_BLOCK] for start in range(0, len(entries), CMAP_BLOCK))
    return CMAP.format("\n".join(f"{len(block)} beginbfchar {' '.join(block)} endbfchar" for block in blocks)).encode()


class Lettering:
    """Call `embed` once, after the last `show`."""

    def __init__(self, pdf: Pdf) -> None:
        self._pdf = pdf
        self._codes: dict[Typeface, dict[Cluster, int]] = {}
        self.resources = pdf.make_indirect(Dictionary(Font=Dictionary()))

    def show(self, line: Line, size: float, x: float, baseline: float) -> str:
        """The operators that draw a line, in a stream that has `resources`."""
        runs = []
        for typeface, clusters in groupby(line.clusters, key=lambda cluster: cluster.typeface):
            codes = self._codes.setdefault(typeface, {})
            text = "".join(f"{codes.setdefault(cluster, len(codes) + 1):04x}" for cluster in clusters)
            runs.append(f"/F{list(self._codes).index(typeface)} {numbers(size)} Tf <{text}> Tj")
        return f"BT {numbers(x, baseline)} Td {' '.join(runs)} ET\n"

    def embed(self) -> None:
        for index, (typeface, codes) in enumerate(self._codes.items()):
            self.resources.Font[f"/F{index}"] = self._pdf.make_indirect(self._font(typeface, list(codes)))

    def _font(self, typeface: Typeface, clusters: list[Cluster]) -> Dictionary:
        # Viewers may take two subsets with the same tag for the same font.
        tag = "".join(secrets.choice(string.ascii_uppercase) for _ in range(6))
        name = f"{tag}+{re.sub('[^A-Za-z0-9-]', '', typeface.name)}"
        data, bounds = _font_file(typeface, name, clusters)
        descriptor = Dictionary(
            Type=Name.FontDescriptor,
            FontName=Name(f"/{name}"),
            Flags=4,
            FontBBox=bounds,
            ItalicAngle=0,
            Ascent=round(ASCENT * 1000),
            Descent=-round(DESCENT * 1000),
            CapHeight=700,
            StemV=80,
            FontFile2=self._pdf.make_stream(data, Length1=len(data)),
        )
        glyphs = Dictionary(
            Type=Name.Font,
            Subtype=Name.CIDFontType2,
            BaseFont=descriptor.FontName,
            CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
            FontDescriptor=self._pdf.make_indirect(descriptor),
            CIDToGIDMap=Name.Identity,
            W=Array([1, [round(max(each.advance, 0) * 1000 / typeface.units) for each in clusters]]),
        )
        return Dictionary(
            Type=Name.Font,
            Subtype=Name.Type0,
            BaseFont=descriptor.FontName,
            Encoding=Name("/Identity-H"),
            DescendantFonts=[self._pdf.make_indirect(glyphs)],
            ToUnicode=self._pdf.make_stream(_to_unicode(clusters)),
        )
