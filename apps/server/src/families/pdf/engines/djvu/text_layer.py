"""A warm program that lays a DjVu file's text, unseen, over the pictures of its pages in a PDF."""

import io
import re
import struct
import unicodedata
from codecs import escape_decode
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pikepdf
from filewright_worker import serve
from fontTools.fontBuilder import FontBuilder
from fontTools.ttLib.tables._g_l_y_f import Glyph
from letters.font_tables import CODE_COUNT, written_letters
from page_content import content_of
from pikepdf import Dictionary, Name, Page, Pdf
from spans import OCR_FONT

# djvused prints each page's size, and then its zones. Only the innermost zones have text.
PAGE = re.compile(rb"^width=(\d+) height=(\d+)(?: rotation=(\d))?", re.MULTILINE)
ZONE = re.compile(rb'\((\w+) (-?\d+) (-?\d+) (-?\d+) (-?\d+)\s*(?:"((?:[^"\\]|\\.)*)")?')
# From the unit square of the stored page to that of the page as it shows, for each quarter turn to the left.
TURNS = (b"1 0 0 1 0 0", b"0 1 -1 0 1 0", b"-1 0 0 -1 1 1", b"0 -1 1 0 0 1")
# In thousandths of the font's size.
ADVANCE, ASCENT, DESCENT = 500, 800, 200

Box = tuple[int, ...]


def _texts(zones: bytes) -> Iterator[tuple[Box, str]]:
    """A word is as high as its line, so that readers see one line in one size."""
    line: Box | None = None
    for kind, *corners, written in ZONE.findall(zones):
        left, bottom, right, top = box = tuple(map(int, corners))
        line = box if kind == b"line" else line if kind in (b"word", b"char") else None
        if line and line[2] - line[0] > line[3] - line[1]:
            bottom, top = line[1], line[3]
        rows = [row.strip() for row in escape_decode(written)[0].decode(errors="replace").splitlines() if row.strip()]
        for at, row in enumerate(rows):
            step = (top - bottom) // len(rows)
            # A PDF has its letters in the order in which they stand.
            is_backwards = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in row)
            text = (row[::-1] if is_backwards else row) + " " * (kind != b"char")
            yield (left, top - (at + 1) * step, right, top - at * step), text


def _blank_font(pdf: Pdf, codes: dict[str, int]) -> Dictionary:
    builder, names = FontBuilder(1000), [".notdef", "blank"]
    builder.setupGlyphOrder(names)
    builder.setupGlyf({name: Glyph() for name in names})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (ADVANCE, 0)))
    builder.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT)
    builder.save(file := io.BytesIO())
    name = Name(f"/{OCR_FONT}")
    shape = {"Ascent": ASCENT, "CapHeight": ASCENT, "Descent": -DESCENT, "ItalicAngle": 0, "StemV": 80, "Flags": 5}
    descriptor = Dictionary(Type=Name.FontDescriptor, FontName=name, FontBBox=[0, -DESCENT, ADVANCE, ASCENT], **shape)
    descriptor.FontFile2 = pdf.make_stream(file.getvalue())
    face = Dictionary(Type=Name.Font, Subtype=Name.CIDFontType2, BaseFont=name, DW=ADVANCE)
    face.FontDescriptor = pdf.make_indirect(descriptor)
    face.CIDSystemInfo = Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0)
    face.CIDToGIDMap = pdf.make_stream(b"\0\1" * (len(codes) + 1))
    font = Dictionary(Type=Name.Font, Subtype=Name.Type0, BaseFont=name, Encoding=Name("/Identity-H"))
    font.DescendantFonts = [pdf.make_indirect(face)]
    font.ToUnicode = pdf.make_stream(written_letters({n: text.encode("utf-16-be") for text, n in codes.items()}, 2))
    return pdf.make_indirect(font)


def _layer(page: Page, size: list[int], texts: list[tuple[Box, str]], codes: dict[str, int]) -> bytes:
    width, height, turns = size
    lines = [b"q %f 0 0 %f 0 0 cm %b cm" % (float(page.MediaBox[2]), float(page.MediaBox[3]), TURNS[turns % 4])]
    lines.append(b"%.9f 0 0 %.9f 0 0 cm BT 3 Tr /Unseen 1 Tf" % (1 / width, 1 / height))
    for (left, bottom, right, top), text in texts:
        stretch = max(right - left, 1) * 1000 / ADVANCE / len(text.strip())
        tall = max(top - bottom, 1)
        shown = struct.pack(f">{len(text)}H", *(codes.get(letter, 0) for letter in text)).hex().encode()
        lines.append(b"%.2f 0 0 %d %d %.1f Tm <%b> Tj" % (stretch, tall, left, bottom + tall * DESCENT / 1000, shown))
    return b"\n".join([*lines, b"ET Q"])


def add_text(_: dict[str, Any]) -> None:
    parts = PAGE.split(Path("zones.txt").read_bytes())[1:]
    sizes = [[int(each or 0) for each in parts[at : at + 3]] for at in range(0, len(parts), 4)]
    texts = [list(_texts(zones)) for zones in parts[3::4]]
    letters = sorted({letter for page in texts for _, text in page for letter in text})
    codes = dict(zip(letters, range(1, CODE_COUNT), strict=False))
    with pikepdf.open("pages.pdf") as pdf:
        font = _blank_font(pdf, codes)
        for page, size, own in zip(pdf.pages, sizes, texts, strict=True):
            if own:
                page.Resources.Font = Dictionary(Unseen=font)
                page.Contents = pdf.make_stream(
                    b"q\n%b\nQ\n%b" % (content_of(page.obj), _layer(page, size, own, codes))
                )
        pdf.save("result.pdf")


serve(add_text)
