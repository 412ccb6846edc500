import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { epub, mathml } from "../../../../../test/documents/books.ts";
import { fromPython } from "../../../../../test/documents/make.ts";
import { makeFont } from "../../../../../test/fonts.ts";
import { useServer } from "../../../../../test/harness.ts";
import { program, scratchFolder } from "../../../../../test/programs.ts";
import { chromiumPath } from "../../../../platform/sandbox/chromium-path.ts";

const server = useServer();

const READ = `import json, sys, pymupdf
book = pymupdf.open(sys.argv[1])
def spans(page):
    blocks = page.get_text("dict", flags=0, clip=pymupdf.INFINITE_RECT())["blocks"]
    return [span for block in blocks for line in block["lines"] for span in line["spans"]]
print(json.dumps({
    "metadata": book.metadata, "bookmarks": book.get_toc(), "catalog": book.xref_object(book.pdf_catalog()),
    "pages": [{
        "size": [round(side) for side in page.rect[2:]], "text": " ".join(page.get_text().split()), "spans": spans(page),
        "pictures": [[round(side) for side in one["bbox"]] for one in page.get_image_info()],
        "links": [link.get("uri") or link["page"] + 1 for link in page.get_links()],
    } for page in book],
}))`;

async function printed(book: Promise<string>, options = {}, on = server) {
  const { path, warnings } = await on.convert(await book, "pdf", options);
  const pdf = JSON.parse(await program(["python3", "-c", READ, path]));
  const span = (text: string) => pdf.pages.flatMap(({ spans }) => spans).find((one) => one.text.includes(text));
  return { ...pdf, span, warnings };
}

const LONG = "<p>The ferry leaves the northern pier at six.</p>".repeat(40);

test("a book keeps its cover, styles, fonts, pictures, links and contents", async () => {
  const font = await makeFont("truetype", "card.ttf");
  const table = `<table><tr>${Array.from({ length: 20 }, (_, n) => `<td>column${n}</td>`).join("")}</tr></table>`;
  const chapters = [
    {
      body: `<h1 id="top">One</h1><p class="card">AVA</p><p style="text-indent: -1em">Hanging</p><p><a href="c1.xhtml#top">next</a> <a href="C1.xhtml#mark">mark</a>
<a href="https://example.com/">web</a> <a href="file:///outside">file</a></p>
${mathml('<mfenced><mi mathvariant="double-struck">R</mi><mi>n</mi></mfenced>')}${table}`,
    },
    { body: `<h1 id="top">Two</h1>${LONG}<p><span id="mark" hidden="">7</span>Marked</p>` },
    {
      body: '<p>Plate</p><p><a id="plate"/></p><img src="Tall%20%C3%A9.png" style="width: 3000px"/>',
      head: "<style>p { color: #f00 }</style>",
    },
    { body: "", place: "aside" as const },
  ];
  const css = `@page { size: 2in 2in; margin: 0 } @font-face { font-family: Own; src: url(card.ttf) }
html, body { height: 100% } body { margin-right: 20em } body > .card { font-family: Own }`;
  const { pages, span, bookmarks, metadata, catalog, warnings } = await printed(
    epub(chapters, css, {
      metadata: "<dc:creator>Zoë & Co</dc:creator>",
      manifest: `<item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
<item id="cover" href="cover.png" media-type="image/png" properties="cover-image"/>`,
      files: {
        "text/cover.png": "picture(210, 297)",
        "text/tall e\u0301.png": "picture(100, 400)",
        "text/c3.xhtml": `'<meta charset=koi8-r><meta http-equiv=refresh content="0;url=c0.xhtml"><P>Да & нет<br><script>document.write(1)</script><img src="https://pictures.invalid/a.png">'.encode("koi8-r")`,
        "text/nav.xhtml": `'''<nav epub:type="toc"><ol><li><span>Part</span><ol><li><a href="c0.xhtml">One</a><li><a href="c1.xhtml#top">Two</a>
<ol><li><a href="c1.xhtml#mark">Mark</a></ol></ol><li><a href="c2.xhtml#plate">Plate</a><li><a href="c3.xhtml#gone">Конец</a></ol></nav>'''`,
        "text/card.ttf": `bytes(a ^ b for a, b in zip(open("${font}", "rb").read(), hashlib.sha1(b"tides").digest() * 52 + bytes(9999)))`,
        "META-INF/encryption.xml": `'<encryption><EncryptedData><EncryptionMethod Algorithm="http://www.idpf.org/2008/embedding"/><CipherReference URI="text/card.ttf"/></EncryptedData></encryption>'`,
      },
    }),
  );
  expect(pages.map(({ size }) => size.join())).toEqual(Array(7).fill("595,842"));
  expect(pages[0].pictures[0][3]).toBeGreaterThan(838);
  expect(bookmarks).toEqual([
    [1, "Part", 2],
    [2, "One", 2],
    [2, "Two", 3],
    [3, "Mark", 4],
    [1, "Plate", 6],
    [1, "Конец", 7],
  ]);
  expect(pages[1].links).toEqual([3, 4, "https://example.com/"]);
  expect(pages[1].text.replaceAll(" ", "")).toContain("(ℝ,𝑛)");
  expect(span("Hanging").bbox[0]).toBeCloseTo(47, -0.5);
  expect(span("column19").bbox[2]).toBeLessThan(540);
  expect([span("A").font, span("Plate").color, span("Marked").color]).toEqual([
    expect.stringMatching(/Card/),
    0xff0000,
    0,
  ]);
  expect(span("ferry")).toMatchObject({ size: 12, text: "The ferry leaves the northern pier at six." });
  const [left, top, right, bottom] = pages[5].pictures[0];
  expect([(bottom - top) / (right - left), bottom < 790]).toEqual([expect.closeTo(4, 1), true]);
  expect([pages[6].text, warnings]).toEqual(["Да & нет", ["linked_pictures_lost"]]);
  expect([metadata.title, metadata.author, catalog]).toEqual([
    "Tides",
    "Zoë & Co",
    expect.stringContaining("/Lang (en)"),
  ]);
});

test("a style sheet finds a font with Adobe's obfuscation, under a name that the ZIP does not mark as UTF-8", async () => {
  const [font, uuid] = [await makeFont("truetype", "card.ttf"), "0a1b2c3d-4e5f-4a6b-8c7d-9e0f1a2b3c4d"];
  const marked = await epub(
    [{ body: '<p>AVA</p><img src="Küste.png"/>' }],
    "@font-face { font-family: Own; src: url(Schön.ttf) } p { font-family: Own }",
    {
      metadata: `<dc:identifier>urn:uuid:${uuid}</dc:identifier>`,
      files: {
        "text/Küste.png": "picture(20, 20)",
        "text/Schön.ttf": `bytes(a ^ b for a, b in zip(open("${font}", "rb").read(), bytes.fromhex("${uuid.replaceAll("-", "")}") * 64 + bytes(9999)))`,
        "META-INF/encryption.xml": `'<encryption><EncryptedData><EncryptionMethod Algorithm="http://ns.adobe.com/pdf/enc#RC"/><CipherReference URI="text/Schön.ttf"/></EncryptedData></encryption>'`,
      },
    },
  );
  const unmarked = fromPython(
    "book.epub",
    `from zipfile import ZipFile, ZipInfo
ZipInfo._encodeFilenameFlags = lambda entry: (entry.filename.encode(), 0)
with ZipFile("${marked}") as source, ZipFile(path, "w") as file:
    for name in source.namelist(): file.writestr(name, source.read(name))`,
  );
  const { pages, span, warnings } = await printed(unmarked);
  expect([span("A").font, pages[0].pictures.length, warnings]).toEqual([expect.stringMatching(/Card/), 1, []]);
});

test("headings replace tables of contents that are empty files", async () => {
  const { bookmarks, metadata } = await printed(
    epub([{ body: "<h1>Harbour</h1>" }], "", {
      manifest: `<item id="ncx" href="empty.ncx" media-type="application/x-dtbncx+xml"/>
<item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>`,
      files: { "text/empty.ncx": "''", "text/nav.xhtml": "''" },
    }),
  );
  expect(bookmarks).toEqual([[1, "Harbour", 1]]);
  expect(metadata.producer).not.toContain("calibre");
});

describe("where the browser refuses to print", () => {
  // The sandbox has a fixed search path, so only a server without it can be given another browser.
  const broken = useServer(() => {
    const folder = scratchFolder();
    const script = `#!/bin/bash\nexec "${chromiumPath()}" "$@" 3< <(sed -uz s/printToPDF/unknown/ <&3)\n`;
    writeFileSync(join(folder, "chromium-headless-shell"), script, { mode: 0o755 });
    vi.stubEnv("PATH", `${folder}${delimiter}${process.env.PATH}`);
    return { FILEWRIGHT_SANDBOX: "off" };
  });
  beforeAll(() => void vi.unstubAllEnvs());

  test("calibre prints the book", async () => {
    const { pages, metadata } = await printed(epub([{ body: "<p>Harbour</p>" }], ""), {}, broken);
    expect([pages.at(-1).text, metadata.producer]).toEqual([
      expect.stringContaining("Harbour"),
      expect.stringContaining("calibre"),
    ]);
  });
});

test("vertical writing runs from the right, and headings replace a missing table of contents", async () => {
  const chapters = ["一", "二"].map((number) => ({ body: `<h1>第${number}章</h1><p>吾輩は猫である。</p>` }));
  const { span, bookmarks, catalog } = await printed(
    epub(chapters, "html { -epub-writing-mode: vertical-rl }", { spine: 'page-progression-direction="rtl"' }),
  );
  expect(bookmarks).toEqual([
    [1, "第一章", 1],
    [1, "第二章", 2],
  ]);
  expect(span("猫").bbox[0]).toBeGreaterThan(400);
  expect(catalog).toContain("/Direction /R2L");
});

test("a fixed layout keeps its shape, or is fitted to the paper asked for", async () => {
  const head = '<meta name="viewport" content="width=2000, height=1000"/>';
  const book = epub(
    ["Left", "Right"].map((word) => ({ head, body: `<p><a href="c1.xhtml">${word}</a></p>` })),
    "p { position: absolute; margin: 0; left: 1000px; top: 800px; font-size: 80px }",
    { metadata: '<meta property="rendition:layout">pre-paginated</meta>' },
  );
  const { pages, span } = await printed(book);
  expect(pages).toMatchObject([{ text: "Left", size: [842, 421], links: [2] }, { text: "Right" }]);
  expect(span("Right").bbox[0]).toBeCloseTo(421, -1);
  expect((await printed(book, { page_size: "a5" })).pages).toMatchObject([{ size: [595, 420] }, { text: "Right" }]);
});
