import { stat } from "node:fs/promises";
import { expect, test } from "vitest";
import { useServer } from "../../../test/harness.ts";
import { drawnPdf, pageTexts, readPdf } from "../../../test/pdf.ts";
import { program } from "../../../test/programs.ts";

const server = useServer();

/** Embeds a whole font of 26 letters as Type 1, without its ending as pdfTeX does, and as CFF. Each letter is a bar of its own height. */
const BARS = String.raw`
import random
from fontTools.fontBuilder import FontBuilder
from fontTools.misc import eexec
from fontTools.misc.psCharStrings import T1CharString, T2CharString

def outline(index):
    random.seed(index)
    teeth = [step for _ in range(100) for side in [random.randint(1, 9)] for step in (side, 1, "rlineto", -side, 1, "rlineto")]
    return [50, 0, "rmoveto", 300, 0, "rlineto", *teeth, 0, 20 * index, "rlineto", -300, 0, "rlineto"]

letters = {chr(97 + index): outline(index) for index in range(26)}

def cff():
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder([".notdef", *letters])
    glyphs = {name: T2CharString(program=[500, *steps, "endchar"]) for name, steps in {".notdef": [], **letters}.items()}
    builder.setupCFF("Bars", {}, glyphs, {})
    return builder.font["CFF "].compile(builder.font)

def type1():
    glyphs = b""
    for name, steps in {".notdef": [], **letters}.items():
        glyph = T1CharString(program=[0, 500, "hsbw", 0, 100, "hstem", *steps, "closepath", "endchar"])
        glyph.compile()
        code = eexec.encrypt(b"salt" + glyph.bytecode, 4330)[0]
        glyphs += b"/%s %d RD %s ND\n" % (name.encode(), len(code), code)
    head = b"%!PS-AdobeFont-1.0: Bars\n10 dict begin /FontName /Bars def /FontType 1 def /PaintType 0 def\n"
    head += b"/FontMatrix [0.001 0 0 0.001 0 0] def /FontBBox {0 0 500 800} def\n"
    head += b"/Encoding 256 array 0 1 255 {1 index exch /.notdef put} for\ndup 1 /z put\ndup 97 /a put\nreadonly def\n"
    head += b"currentdict end\ncurrentfile eexec\n"
    private = b"saltdup /Private 9 dict dup begin /RD {string currentfile exch readstring pop} executeonly def\n"
    private += b"/ND {noaccess def} executeonly def /BlueValues [] def /password 5839 def /Subrs 0 array ND\n"
    private += b"2 index /CharStrings 27 dict dup begin\n" + glyphs + b"end end readonly put noaccess put\n"
    private += b"dup /FontName get exch definefont pop mark currentfile closefile\n"
    return head + eexec.encrypt(private, 55665)[0]

def add(text, stream=None):
    document.update_object(xref := document.get_new_xref(), text)
    if stream: document.update_stream(xref, stream)
    return f"{xref} 0 R"

def font(key, file, encoding):
    box = "/FontBBox[0 0 500 800]/ItalicAngle 0/Ascent 800/Descent 0/CapHeight 800/StemV 80"
    descriptor = add(f"<</Type/FontDescriptor/FontName/Bars/Flags 4{box}/{key} {file}>>")
    return add(f"<</Type/Font/Subtype/Type1/BaseFont/Bars/FirstChar 0/LastChar 127/Widths[{'500 ' * 128}]{encoding}/FontDescriptor {descriptor}>>")

old = font("FontFile", add("<<>>", type1()), "")
new = font("FontFile3", add("<</Subtype/Type1C>>", cff()), "/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/y]>>")
fonts = f"/Font<</Old {old}/New {new}>>"
page = page_of()
layer = document.add_ocg("Notes", on=False)
hidden = add(f"<</Subtype/Form/BBox[0 0 600 800]/OC {layer} 0 R/Resources<<{fonts}>>>>", b"BT /New 90 Tf 72 300 Td (q) Tj ET")
document.xref_set_key(page.xref, "Resources", f"<<{fonts}/XObject<</Notes {hidden}>>>>")
content = rb"BT /Old 90 Tf 72 600 Td (a\001) Tj /New 90 Tf [(c) 5 (\001)] TJ ET /Notes Do"
document.xref_set_key(page.xref, "Contents", add("<<>>", content))`;

const FONT_KINDS = "sorted(font[1] for font in document[0].get_fonts())";
const WITH_LAYER = "[document.set_layer_ui_config(0, 0), document[0].get_pixmap().digest.hex()][1]";
const sizeOf = async (path: string) => (await stat(path)).size;

test("Type 1 and CFF fonts keep only the letters in use, those of a hidden layer too", async () => {
  const file = await drawnPdf(BARS);
  const { path, content, warnings } = await server.run("compress", [file]);
  expect(warnings).toEqual([]);
  expect(content.length).toBeLessThan((await sizeOf(file)) / 3);
  expect(new Set(await readPdf(path, FONT_KINDS))).toEqual(new Set(["cff"]));
  expect(await readPdf(path, WITH_LAYER)).toBe(await readPdf(file, WITH_LAYER));
  expect(await pageTexts(path)).toEqual(await pageTexts(file));
  expect(await program(["pdffonts", path])).toMatch(/[A-Z]{6}\+Bars/);
});

test("a form keeps the whole font of its fields, and only that", async () => {
  const file = await drawnPdf(`${BARS}
field(page, "name", "")
document.xref_set_key(document.pdf_catalog(), "AcroForm/DR", f"<</Font<</New {new}>>>>")`);
  const FILES = `{font[4]: document.extract_font(font[0])[3].hex() for font in document[0].get_fonts()}`;
  const [before, after] = [
    await readPdf(file, FILES),
    await readPdf((await server.run("compress", [file])).path, FILES),
  ];
  expect(after.New).toBe(before.New);
  expect(after.Old.length).toBeLessThan(before.Old.length / 4);
});

test("a long joined file keeps one copy of a picture, and a TrueType font its hints only at the light level", async () => {
  const font = await program(["fc-match", "-f", "%{file}", "Liberation Serif"]);
  const file = await drawnPdf(`
part = pymupdf.open()
part.new_page().insert_text((72, 72), "Harbour", fontname="own", fontfile="${font.trim()}")
part[0].insert_image(Rect(72, 100, 272, 300), stream=photo(60))
for _ in range(3): document.insert_pdf(pymupdf.open(stream=part.tobytes()))
fillers = [document.get_new_xref() for _ in range(2600)]
for xref in fillers: document.update_object(xref, f"<</Number {xref}>>")
document.xref_set_key(document.pdf_catalog(), "Fillers", "[" + " ".join(f"{xref} 0 R" for xref in fillers) + "]")`);
  const FACTS = `[len({page.get_images()[0][0] for page in document}), b"fpgm" in document.extract_font(document[0].get_fonts()[0][0])[3]]`;
  const [low, medium] = [await server.run("compress", [file], { level: "low" }), await server.run("compress", [file])];
  expect([await readPdf(file, FACTS), await readPdf(low.path, FACTS), await readPdf(medium.path, FACTS)]).toEqual([
    [3, true],
    [1, true],
    [1, false],
  ]);
  expect(await pageTexts(medium.path)).toEqual(Array(3).fill("Harbour"));
});
