import { fileURLToPath } from "node:url";
import type { PreviewReply, SearchReply } from "@filewright/protocol";
import { expect, test } from "vitest";
import { refusal, useServer } from "../../../test/harness.ts";
import { BOOKMARKS, drawnPdf, encrypted, FIELDS, pageTexts, pdfOfWords, readPdf } from "../../../test/pdf.ts";
import { program, scratchPath } from "../../../test/programs.ts";

const server = useServer();
const MAKER = fileURLToPath(new URL("../../../test/hard_to_redact.py", import.meta.url));
const NAME = /quill|feather|uillf/i;

async function hardPdf(kind: string, name = `${kind}.pdf`) {
  const path = scratchPath(name);
  await program(["python3", MAKER, kind, path]);
  return path;
}

/** Every object and stream, with strings in any encoding made readable. */
async function everythingIn(path: string) {
  const objects = await program(["qpdf", "--json", path]);
  const streams = await program(["qpdf", "--qdf", "--object-streams=disable", "--preserve-unreferenced", path, "-"]);
  const hex = [...streams.matchAll(/<([0-9a-f]+)>/g)].map(([, digits]) =>
    Buffer.from(digits, "hex").toString("latin1"),
  );
  return [objects, streams, ...hex].join(" ").replaceAll("\0", "");
}

async function search(path: string, texts: string[], more = {}) {
  const file = (await server.upload(path)).filename;
  const { id } = await server.json<PreviewReply>("POST", "/api/previews", { file });
  return server.json<SearchReply>("POST", `/api/previews/${id}/search`, { texts, ...more });
}

const WORDS = "[[round(each[0]), round(each[1]), each[4]] for each in document[0].get_text('words')]";

test("words leave the pages however they are hidden or broken, and their neighbours stay in place", async () => {
  const source = await hardPdf("text", "About Quillfeather.pdf");
  const texts = ["quillfeather", "wombat", "Mary Shelley", "anna"];
  const { path, name, job } = await server.run("redact", [source], { texts });
  expect(await everythingIn(path)).not.toMatch(/quill|feather|mary|shelley|anna|xyz/i);
  const [first, second, third] = await pageTexts(path);
  for (const words of ["above above above above", "below below below", "an nation, not", "goes on", "aside", "mended"])
    expect(first).toContain(words);
  expect([second, third]).toEqual(["header ends over the watermark", "untouched"]);
  const widths = "sorted({each['linewidth'] for each in document[1].get_texttrace() if each['type'] == 1})";
  expect(await readPdf(path, widths)).toEqual([0.25]);
  const before = await readPdf(source, WORDS);
  const neighbours = (await readPdf(path, WORDS)).filter(([, , word]) => word !== "***");
  expect(before).toEqual(expect.arrayContaining(neighbours));

  expect(name).toBe("redacted.pdf");
  expect(job.warnings).toMatchObject([{ code: "redaction_no_match", params: { numbers: "2" } }]);
  expect(JSON.stringify(job)).not.toMatch(/quill|wombat/i);
});

test("words leave every other part of the file, and the rest of each part stays", async () => {
  const source = await hardPdf("objects");
  const { places } = await search(source, ["quillfeather"]);
  const kinds = "attachments bookmarks destinations fields labels links metadata notes scripts tags";
  expect([...new Set(places.map(({ kind }) => kind))].sort().join(" ")).toBe(kinds);

  const { path, name, job } = await server.run("redact", [source], { texts: ["quillfeather"] });
  const everything = await everythingIn(path);
  expect(everything).not.toMatch(NAME);
  expect(everything).not.toContain("/Thumb");
  for (const kept of ["example.com/stays", "<who>Dr ***</who><town>Leeds</town>", "About ***", "harmless"])
    expect(everything).toContain(kept);
  expect(
    await readPdf(path, `[${FIELDS}, ${BOOKMARKS}, document.embfile_names(), list(document.resolve_names())]`),
  ).toEqual([
    [
      ["who", "Dr ***"],
      ["town", "Leeds"],
    ],
    [
      [1, "***’s part", 1],
      [1, "Other part", 1],
    ],
    ["for ***.txt"],
    ["***.1", "Alpha"],
  ]);
  expect(name).toBe("objects-redacted.pdf");
  expect(job.warnings).toMatchObject([{ code: "redaction_attachments_removed", params: { count: 3 } }]);
});

test("words leave the pixels of scans, their text layer, outlines, and a picture that is covered", async () => {
  const { path, warnings } = await server.run("redact", [await hardPdf("pictures")], { texts: ["Quillfeather"] });
  expect(warnings).toEqual(["redaction_pictures_read"]);
  expect((await pageTexts(path))[0]).toMatch(/^Real text stays Layered\W+\w? ?there$/);
  // The pictures as they are stored, and the page without its black boxes.
  const bare = scratchPath("bare.png");
  const code = `
import io, re, sys, pymupdf
from PIL import Image
document = pymupdf.open(sys.argv[1])
page = document[0]
document.update_stream(page.get_contents()[0], re.sub(rb"(?s)/Redaction BMC.*?EMC", b"", page.read_contents()))
sheet = Image.new("L", (730, 900), 255)
sheet.paste(Image.open(io.BytesIO(page.get_pixmap(dpi=200).tobytes())))
for row, (xref, *_) in enumerate(page.get_images()):
    sheet.paste(Image.open(io.BytesIO(document.extract_image(xref)["image"])), (0, 550 + 112 * row))
sheet.save(sys.argv[2])`;
  await program(["python3", "-c", code, path, bare]);
  const read = await program(["env", "OMP_THREAD_LIMIT=1", "tesseract", bare, "-", "--psm", "6"]);
  expect(read).not.toMatch(NAME);
  expect(read.replace(/\s+/g, " ")).toMatch(/Scanned here Layered there Outlined too .*Covered well/);
});

test("a word that shows only through a soft mask leaves the mask's picture", async () => {
  const { path, warnings } = await server.run("redact", [await hardPdf("masked")], { texts: ["Quillfeather"] });
  expect(warnings).toEqual(["redaction_pictures_read"]);
  // How many shades a row through the letters has in the first word, and in the second.
  const pictures =
    "(pymupdf.Pixmap(document, each) for each in range(1, document.xref_length()) if document.xref_is_image(each))";
  const shades = `[len({each.pixel(x, 62) for x in xs}) for each in ${pictures} for xs in (range(30, 150), range(190, 360))]`;
  const [kept, removed, ...others] = await readPdf(path, shades);
  expect([kept > 2, removed, others]).toEqual([true, 1, []]);
});

test("a font that lies about its letters is read by OCR", async () => {
  const source = await drawnPdf(`
page = document.new_page(width=300, height=60)
page.insert_text((10, 35), "The letter went to Quillfeather on Monday")
lies = document.get_new_xref()
document.update_object(lies, "<<>>")
ranges = "".join(f"<{code:02x}> <{0x76 + code % 3:04x}>" for code in range(65, 123))
document.update_stream(lies, f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange 58 beginbfchar {ranges} endbfchar endcmap".encode())
document.xref_set_key(page.get_fonts()[0][0], "ToUnicode", f"{lies} 0 R")`);
  const { path } = await server.run("redact", [source], { texts: ["Quillfeather"] });
  expect((await pageTexts(path))[0].split(" ").map(({ length }) => length)).toEqual([3, 6, 4, 2, 2, 6]);
});

test("on a turned, cropped and scaled page, boxes are the viewer's, and a kept match stays alone", async () => {
  const source = await hardPdf("turned");
  const { matches } = await search(source, ["quillfeather", "second Quillfeather", "4711"]);
  const boxOf = (before: string) => matches.find(({ context }) => context.before === before).boxes[0];
  // The last line is 50 of 400 units from the left, and starts 30 of 300 from the top.
  expect(boxOf("third ").left).toBeCloseTo(50 / 400, 1);
  expect(boxOf("third ").top).toBeCloseTo((30 + 27.3) / 300, 2);

  const keep = [boxOf("first "), boxOf("second ")].map((box) => ({ ...box, text: 0 }));
  const options = { texts: ["quillfeather", "second Quillfeather"], keep, areas: [boxOf("third ")] };
  const { path, warnings } = await server.run("redact", [source], options);
  expect((await pageTexts(path))[0].split(" ").sort()).toEqual(["Quillfeather", "first", "one", "third", "two"]);
  expect(warnings).toEqual([]);
});

test("an area takes the text, pixels, fields and notes under it, also in a protected file", async () => {
  const source = await drawnPdf(`
page = page_of("Account 4711")
field(page, "pin", "9876")
page.add_text_annot((320, 120), "private").update()
page.add_text_annot((320, 700), "public").update()
Image.new("L", (100, 100), 90).save(data := io.BytesIO(), "PNG")
page.insert_image(Rect(400, 100, 500, 236.8), stream=data.getvalue(), keep_proportion=False)
page.insert_text((72, 400), "Stays")`);
  const areas = [{ page: 1, left: 0, top: 0, width: 1, height: 0.2 }];
  const { path, job } = await server.run("redact", [await encrypted(source, "sesame")], { areas, password: "sesame" });
  expect(await pageTexts(path, "sesame")).toEqual(["Stays"]);
  await expect(pageTexts(path)).rejects.toThrow("password");
  const open = scratchPath("open.pdf");
  await program(["qpdf", "--password=sesame", "--decrypt", path, open]);
  const everything = await everythingIn(open);
  expect(everything).not.toMatch(/Account|\(9876|private/);
  expect(everything).toContain("public");
  const pixels =
    "[pymupdf.Pixmap(document, each[0]).pixel(50, y)[0] for each in document[0].get_images() for y in (25, 75)]";
  expect(await readPdf(open, pixels)).toEqual([255, 90]);
  expect(job.warnings).toMatchObject([{ code: "redaction_notes_removed", params: { count: 2 } }]);
});

test("words in other scripts, with ligatures and odd spaces, are found as they are typed", async () => {
  const source = await drawnPdf(`
html = "<p>The of\\ufb01ce of Ann\\u00a0Lee, Annette</p><p>ЖУКОВ остался</p><p>我是张伟先生</p><p>STRASSE 7</p>"
document.new_page().insert_htmlbox(Rect(50, 50, 400, 400), html + "<p dir=rtl>قال عبد السلام شيئا</p>")`);
  const texts = ["office", "ann lee", "жуков", "张伟", "Straße", "عبد السلام"];
  const { path, warnings } = await server.run("redact", [source], { texts });
  expect(warnings).toEqual([]);
  const [text] = await pageTexts(path);
  expect(text).toMatch(/^The of , Annette остался 我是 ?先生 7 /);
  expect((await search(path, ["قال", "شيئا", "السلام", "عبد"])).matches.map((each) => each.text)).toEqual([0, 1]);
  expect((await search(source, ["ann"])).total).toBe(2);
  expect((await search(source, ["ann"], { whole_words: true })).total).toBe(1);
});

test("whatever the kerning and spacing, only the word goes, and no other moves", async () => {
  const source = await drawnPdf(`
import random
random.seed(21)
page, lines = page_of("x"), []
for row in range(50):
    text, parts = random.choice(["ab Z cd", "ab Quill feather cd", "ab QUILLFEATHER cd", "Quillfeather cd"]), []
    while text:
        cut = random.randint(1, 6)
        parts, text = [*parts, f"({text[:cut]}) {random.randint(-30, 30)}"], text[cut:]
    state = f"{random.choice([0, 0.5])} Tc {random.choice([0, 3])} Tw {random.choice([50, 100, 150])} Tz"
    lines.append(f"BT /helv 10 Tf {state} 50 {800 - 15 * row} Td [{' '.join(parts)}] TJ ( end) Tj ET")
document.update_stream(page.get_contents()[0], " ".join(lines).encode())`);
  const { path } = await server.run("redact", [source], { texts: ["quillfeather", "z"] });
  const others = (await readPdf(source, WORDS)).filter(([, , word]) => /^(ab|cd|end)$/.test(word));
  expect(others.length).toBeGreaterThan(100);
  expect(await readPdf(path, WORDS)).toEqual(others);
});

test("a word that only the second reader finds fails the job", async () => {
  // The name of an XFA packet says what the packet is for, so it is never changed.
  const source = await drawnPdf(`
page_of("Quillfeather")
document.xref_set_key(document.pdf_catalog(), "AcroForm", "<</Fields[]/XFA[(Quillfeather) null]>>")`);
  const error = await refusal(server.run("redact", [source], { texts: ["Quillfeather"] }));
  expect(error).toMatchObject({ code: "conversion_failed", params: { reason: "unredacted" } });
  expect(JSON.stringify(error)).not.toMatch(NAME);
});

test("a request that cannot work is refused with its cause", async () => {
  const source = await pdfOfWords(["one"]);
  const box = { left: 0, top: 0, width: 1, height: 1 };
  for (const [options, cause] of [
    [{}, "“texts” or “areas”"],
    [{ texts: ["one", " - "] }, "Text 2 has nothing to search for"],
    [{ areas: [{ ...box, page: 2 }] }, "There is no page 2"],
    [{ texts: ["one"], keep: [{ ...box, page: 1, text: 1 }] }, "“keep” names a text"],
  ]) {
    const error = await refusal(server.run("redact", [source], options));
    expect(error).toMatchObject({ code: "invalid_request", error: expect.stringContaining(cause) });
  }
});
