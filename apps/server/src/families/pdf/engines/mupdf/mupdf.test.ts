import { describe, expect, test } from "vitest";
import { zipText } from "../../../../../test/documents/read.ts";
import { refusal, useServer } from "../../../../../test/harness.ts";
import { drawnPdf, pdfOfWords, SENTENCE } from "../../../../../test/pdf.ts";
import { program } from "../../../../../test/programs.ts";

const server = useServer();
const identify = (path: string, format = "%m %wx%h;") => program(["identify", "-format", format, path]);
const ROWS = `[["Code", "Note", "Price"], ["007", "=1+1", "12.50"], ["1,234", "<b>|", "3"]]`;

describe("pictures", () => {
  const coloured = drawnPdf(`
for colour in [(1, 0, 0), (0, 1, 0), (0, 0, 1)]:
    page = document.new_page(width=144, height=72)
    page.draw_rect(page.rect, fill=colour, color=None)
document[2].set_rotation(90)`);

  test("each page comes out in order, and turned as it is shown", async () => {
    const { outputs } = await server.convert(await coloured, "png");
    expect(outputs.map(({ name }) => name)).toEqual(["drawn-01.png", "drawn-02.png", "drawn-03.png"]);
    const looks = await Promise.all(outputs.map(({ path }) => identify(path, "%wx%h %[hex:p{9,9}]")));
    expect(looks).toEqual(["300x150 FF0000", "300x150 00FF00", "150x300 0000FF"]);
  });

  test.each([
    ["jpeg", { pages: "2", width: 320, height: 320 }, "JPEG 320x160;"],
    ["webp", { pages: "1", height: 50 }, "WEBP 100x50;"],
    ["tiff", { pages: "2-", resolution: 72 }, "TIFF 144x72;TIFF 72x144;"],
  ])("%s takes %o", async (target, options, expected) => {
    expect(await identify((await server.convert(await coloured, target, options)).path)).toBe(expected);
  });

  test("a size past the limit is refused", async () => {
    expect((await refusal(server.convert(await coloured, "png", { width: 65_000 }))).code).toBe("limit_exceeded");
  });

  test("SVG draws the text as outlines", async () => {
    const { content, warnings } = await server.convert(await pdfOfWords(["ink"]), "svg");
    expect(content.toString().match(/<use /g)).toHaveLength(3);
    expect(warnings).toEqual(["pdf_text_as_picture"]);
  });
});

describe("text", () => {
  const report = drawnPdf(`
page = page_of("Report")
page.insert_textbox(Rect(72, 120, 520, 280), "${SENTENCE}" * 4)
table(page, ${ROWS})
page.insert_image(Rect(72, 400, 172, 500), stream=photo(64))`);

  test("Markdown has headings, whole paragraphs, tables and pictures", async () => {
    const blocks = (await server.convert(await report, "md")).content.toString().trim().split("\n\n");
    expect(blocks).toEqual([
      "# Report",
      SENTENCE.repeat(4).trim(),
      "| Code | Note | Price |\n| --- | --- | --- |\n| 007 | =1+1 | 12.50 |\n| 1,234 | \\<b\\>\\| | 3 |",
      expect.stringMatching(/^!\[\]\(data:image\//),
    ]);
  });

  test("HTML keeps text as text, under the file's own name", async () => {
    const html = (await server.convert(await report, "html")).content.toString();
    expect(html).toContain("<title>drawn</title>");
    expect(html).toContain(">&lt;b&gt;|</td>");
  });

  test("a chart is kept as a picture", async () => {
    const file = await drawnPdf(`
page = page_of("Sales")
page.draw_line((72, 400), (400, 400))
for bar in range(4): page.draw_rect(Rect(90 + 70 * bar, 340 - 40 * bar, 130 + 70 * bar, 400), fill=(0, 0, 1))`);
    expect((await server.convert(file, "md")).content.toString()).toMatch(/^Sales\n\n!\[\]\(data:image\/png/);
  });

  test("columns are read one after the other", async () => {
    const file = await drawnPdf(`
page = page_of()
page.insert_textbox(Rect(50, 72, 280, 400), "${SENTENCE}" * 3)
page.insert_textbox(Rect(310, 72, 540, 400), "${SENTENCE.toUpperCase()}" * 3)`);
    const paragraphs = (await server.convert(file, "txt")).content.toString().trim().split("\n\n");
    expect(paragraphs).toEqual([SENTENCE.repeat(3).trim(), SENTENCE.toUpperCase().repeat(3).trim()]);
  });

  test("a form's entries are read, also where the viewer is left to draw them", async () => {
    const file = await drawnPdf(`
page = page_of("Name")
field(page, "name", "Alice")
document.update_stream(int(document.xref_get_key(page.first_widget.xref, "AP/N")[1].split()[0]), b" ")
document.need_appearances(True)`);
    expect((await server.convert(file, "txt")).content.toString()).toContain("Alice");
  });

  test("the entries of a page that was cut out of its form are read", async () => {
    const file = await drawnPdf(`
field(page_of("Name"), "name", "Alice")
document.xref_set_key(document.pdf_catalog(), "AcroForm", "null")`);
    expect((await server.convert(file, "txt")).content.toString()).toContain("Alice");
    const { path } = await server.convert(file, "docx");
    expect(await program(["bsdtar", "-xOf", path, "word/document.xml"])).toContain("Alice");
  });
});

describe("office formats", () => {
  test.each([
    ["ruled", `table(page_of(), ${ROWS})`],
    ["unruled", `table(page_of(), ${ROWS}, ruled=False)`],
    [
      "sideways",
      `table(page_of(), ${ROWS}); flat = document; document = pymupdf.open(); page = document.new_page(); page.show_pdf_page(page.rect, flat, rotate=90)`,
    ],
  ])("a %s table fills cells, and its text stays text", async (_, code) => {
    const { path } = await server.convert(await drawnPdf(code), "xlsx");
    const sheet = await zipText(path, "xl/worksheets/sheet1.xml");
    const cells = [...sheet.matchAll(/<c r="(\w+)".*?<([tv])>(.*?)<\//g)].map(
      ([, place, kind, text]) => `${place} ${kind} ${text}`,
    );
    expect(cells.slice(3)).toEqual(["A2 t 007", "B2 t =1+1", "C2 v 12.5", "A3 t 1,234", "B3 t &lt;b&gt;|", "C3 v 3"]);
  });

  test("text printed over other text in a cell keeps its words", async () => {
    const file = await drawnPdf(`
page = page_of()
table(page, [["Agency", "Code"], ["Placeholder", "7"]])
page.insert_text((79, 341), "Department", fontsize=10)`);
    const sheet = await zipText((await server.convert(file, "xlsx")).path, "xl/worksheets/sheet1.xml");
    for (const word of ["Placeholder", "Department"]) expect(sheet).toContain(word);
  });

  test("each page becomes a slide with editable text", async () => {
    const { path } = await server.convert(await pdfOfWords(["first", "second"]), "pptx");
    expect(await zipText(path, "ppt/slides/slide2.xml")).toContain("<a:t>second</a:t>");
  });
});
