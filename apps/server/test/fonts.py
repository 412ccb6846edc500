"""Builds small fonts for tests, and reports what a font draws. Usage: make KIND PATH, or read PATH."""

import json
import sys

from fontTools import varLib
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.areaPen import AreaPen
from fontTools.pens.basePen import AbstractPen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables._g_l_y_f import flagOverlapSimple
from fontTools.ttLib.woff2 import WOFF2FlavorData
from fontTools.varLib.instancer import instantiateVariableFont

GLYPHS = [".notdef", "A", "V", "A_V"]


def draw(pen: AbstractPen, width: int) -> None:
    """The letter D, filled, anticlockwise."""
    pen.moveTo((50, 0))
    pen.curveTo((width, 0), (width, 700), (50, 700))
    pen.closePath()


def static(truetype: bool, width: int = 450, style: str = "Regular") -> TTFont:
    builder = FontBuilder(1000, isTTF=truetype)
    builder.setupGlyphOrder(GLYPHS)
    builder.setupCharacterMap({ord("A"): "A", ord("V"): "V"})
    if truetype:
        pen = TTGlyphPen(None)
        draw(Cu2QuPen(pen, 1, reverse_direction=True), width)
        glyph = pen.glyph()
        pen.addComponent("A", (1, 0, 0, 1, 0, 0))
        pen.glyphSet = {"A": glyph}
        builder.setupGlyf({**dict.fromkeys(GLYPHS, glyph), "V": pen.glyph()})
    else:
        pen = T2CharStringPen(width, None)
        draw(pen, width)
        builder.setupCFF(f"Card-{style}", {}, {name: pen.getCharString() for name in GLYPHS}, {})
    builder.setupHorizontalMetrics(dict.fromkeys(GLYPHS, (width, 50)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Card", "styleName": style, "psName": f"Card-{style}"})
    builder.setupOS2()
    builder.setupPost()
    builder.addOpenTypeFeatures("feature kern { pos A V -80; } kern; feature liga { sub A V by A_V; } liga;")
    return builder.font


def variable(truetype: bool) -> TTFont:
    space = DesignSpaceDocument()
    space.addAxisDescriptor(name="Weight", tag="wght", minimum=400, default=400, maximum=900)
    for weight, width in ((400, 450), (900, 470 if truetype else 850)):
        space.addSourceDescriptor(font=static(truetype, width), location={"Weight": weight})
    return varLib.build(space)[0]


def make(kind: str, path: str) -> None:
    if kind == "collection":
        collection = TTCollection()
        collection.fonts = [static(True), static(True, 650, "Wide")]
        collection.save(path)
        return
    font = (variable if kind.startswith("variable") else static)(kind.endswith("truetype"))
    if kind == "overlapping-truetype":
        font["glyf"]["A"].flags[0] |= flagOverlapSimple
    if path.endswith(".ttx"):
        font.saveXML(path)
        return
    font.flavor = next((flavor for flavor in ("woff", "woff2") if path.endswith(flavor)), None)
    if font.flavor:
        font.flavorData = WOFF2FlavorData()
        font.flavorData.metaData = b'<metadata version="1.0"><vendor name="Card"/></metadata>'
    font.save(path)


def read(path: str) -> None:
    font = TTFont()
    if path.endswith(".ttx"):
        font.importXML(path)
    else:
        font = TTFont(path)
    report = {"flavor": font.flavor, "tables": sorted(font.keys()), "characters": sorted(font.getBestCmap())}
    if font.flavorData and font.flavorData.metaData:
        report["metadata"] = font.flavorData.metaData.decode()
    if "glyf" in font:
        report["overlaps"] = bool(font["glyf"][font.getBestCmap()[ord("A")]].flags[0] & flagOverlapSimple)
    if "fvar" in font:
        font = instantiateVariableFont(font, {"wght": 900})
    glyphs, name = font.getGlyphSet(), font.getBestCmap()[ord("V")]
    area, bounds = AreaPen(glyphs), BoundsPen(glyphs)
    for pen in (area, bounds):
        glyphs[name].draw(pen)
    print(json.dumps({**report, "area": area.value, "bounds": bounds.bounds, "advance": glyphs[name].width}))


if sys.argv[1] == "make":
    make(*sys.argv[2:])
else:
    read(sys.argv[2])
