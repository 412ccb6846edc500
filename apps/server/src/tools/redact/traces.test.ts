import { join } from "node:path";
import { expect, test } from "vitest";
import { useServer } from "../../../test/harness.ts";
import { KEPT_LETTERS, lastPageOf, letteredPdf, lettersInFonts } from "../../../test/lettered-pdf.ts";
import { drawnPdf, pageTexts, readPdf } from "../../../test/pdf.ts";
import { program } from "../../../test/programs.ts";

const server = useServer();

const ENGINE = join(import.meta.dirname, "../../families/pdf/engines/redaction");

const expanded = (path: string) => program(["qpdf", "--qdf", "--object-streams=disable", path, "-"]);

test("an area cuts a signature's curve and outline, takes a pattern along, and leaves the rest", async () => {
  const source = await drawnPdf(`
page_of("x", width=400, height=400), page_of("y")
page, other = document
def stream(dictionary, data):
    document.update_object(xref := document.get_new_xref(), dictionary)
    document.update_stream(xref, data)
    return xref
curve = b"10 50 m 40 100 50 0 70 50 c 80 90 90 10 100 50 c 120 0 150 100 190 50 c"
form = stream("<</Subtype/Form/BBox[0 0 200 200]/Matrix[2 0 0 2 0 0]>>", curve + b" S " + curve + b" f")
tile = stream("<</PatternType 1/PaintType 1/TilingType 1/BBox[0 0 9 9]/XStep 9/YStep 9/Resources<<>>>>", b"0 0 4.711 4 re f")
shared = document.xref_get_key(page.xref, "Resources")[1]
document.xref_set_key(other.xref, "Resources", shared)
document.xref_set_key(int(shared.split()[0]), "XObject", f"<</S {form} 0 R>>")
document.xref_set_key(int(shared.split()[0]), "Pattern", f"<</P {tile} 0 R>>")
document.update_stream(page.get_contents()[0], b"/S Do /Pattern cs /P scn 150 150 20 20 re f")`);
  const areas = [{ page: 1, left: 0.1, top: 0.5, width: 0.75, height: 0.5 }];
  const { path } = await server.run("redact", [source], { areas });
  const points =
    "[list(p) for each in document[0].get_drawings() for item in each['items'] if item[0] in 'lc' for p in item[1:]]";
  const across = (await readPdf(path, points)).map(([x]) => x);
  expect(across.filter((x) => x > 40.01 && x < 339.99)).toEqual([]);
  expect([Math.min(...across), Math.max(...across)]).toEqual([20, 380]);
  expect(await expanded(source)).toContain("4.711");
  expect(await expanded(path)).not.toMatch(/\s4\.711 4 re/);
});

test("a colour behind a detailed mask is blanked only under the area", async () => {
  const source = await drawnPdf(`
def png(size, mode, colour):
    Image.new(mode, (size, size), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()
document.new_page(width=100, height=100).insert_image(Rect(0, 0, 100, 100), stream=png(2, "RGB", "blue"), mask=png(100, "L", 255))`);
  const areas = [{ page: 1, left: 0.2, top: 0.2, width: 0.6, height: 0.6 }];
  const { path } = await server.run("redact", [source], { areas });
  const pixels = "[document[0].get_pixmap().pixel(at, at) for at in (10, 50, 90)]";
  expect((await readPdf(path, pixels)).map(String)).toEqual(["0,0,255", "0,0,0", "0,0,255"]);
});

test("each kind of font loses the shapes of removed letters", async () => {
  const source = await letteredPdf();
  const { path } = await server.run("redact", [source], { areas: [{ page: 1, left: 0, top: 0, width: 1, height: 1 }] });
  expect(await lettersInFonts(path)).toEqual(KEPT_LETTERS);
  expect(await lastPageOf(path)).toEqual(await lastPageOf(source));
});

test.each([
  ["rtf", String.raw`{\rtf1 {\b Zbigniew Quax\par Second w\'e9ek\par}}`],
  ["html", '<meta charset="utf-8"><h1>Zbigniew Quax</h1><h1>Second wéek</h1>'],
])("the font of a heading from %s no longer spells it, and draws the rest as before", async (format, content) => {
  const source = await server.convert({ name: `heading.${format}`, content }, "pdf");
  const { path } = await server.run("redact", [source.path], { texts: ["Zbigniew Quax"] });
  expect(await pageTexts(path)).toEqual(["Second wéek"]);
  const letters = [...(await expanded(path)).matchAll(/^<\w+> <(00\w\w)>$/gm)].map(([, code]) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
  expect(letters.join("").replace(" ", "")).toBe("Scdeknowé");
  const look =
    "document[0].get_pixmap(dpi=150, clip=document[0].search_for('Second wéek')[0] + (0, 2, 0, 0)).digest.hex()";
  expect(await readPdf(path, look)).toBe(await readPdf(source.path, look));
});

test("the proof finds a curve and a cropped part of a picture that are left under an area", async () => {
  const source = await drawnPdf(`
page_of(width=400, height=400).draw_bezier((20, 200), (90, 100), (150, 300), (200, 200))
page = page_of(width=400, height=400)
page.insert_image(Rect(0, 100, 400, 300), stream=scan_of("Harbour pilots " * 24))
page.set_cropbox(Rect(0, 0, 100, 100))`);
  const { path } = await server.run("redact", [source], {
    areas: [{ page: 1, left: 0.3, top: 0.3, width: 0.4, height: 0.4 }],
  });
  const code = `
import sys, prove_drawing
box = [(150, 150, 250, 250)]
print([list(prove_drawing.pages_with_remains(path, {0: (box, box), 1: (box, box)})) for path in sys.argv[1:]])`;
  expect(String(await program(["env", `PYTHONPATH=${ENGINE}`, "python3", "-B", "-c", code, source, path])).trim()).toBe(
    "[[0, 1], [1]]",
  );
});
