import { expect, test } from "vitest";
import { pdfPages, zipText } from "../../../../../../test/documents/read.ts";
import { useServer } from "../../../../../../test/harness.ts";
import { drawnPdf, pageTexts, SENTENCE } from "../../../../../../test/pdf.ts";
import { program } from "../../../../../../test/programs.ts";

const server = useServer();
const pandoc = (path: string, format = "plain") => program(["pandoc", path, "-t", format, "--wrap=none"]);
const body = (path: string) => zipText(path, "word/document.xml");
const shown = async (path: string) => (await server.convert(path, "pdf")).path;
const paragraphWith = (xml: string, text: string) => xml.split("</w:p>").find((each) => each.includes(text));

const PROSE = `
import textwrap
def prose(page, top, text, width=88, **more):
    page.insert_text((72, top), textwrap.wrap(text, width), **more)`;

test("paragraphs flow and tables are real", async () => {
  const file = await drawnPdf(`${PROSE}
page = page_of("Report")
prose(page, 140, "${SENTENCE}" * 5)
page.draw_rect(Rect(72, 300, 312, 324), fill=(0, 0, 0.4))
table(page, [["", ""], ["Oslo", "12"], ["Bergen", "7"]])
for left, text in ((78, "Port"), (198, "Ships")): page.insert_text((left, 316), text, fontname="hebo", color=(1, 1, 1))`);
  const { path, warnings } = await server.convert(file, "docx");
  expect(await pandoc(path)).toContain(SENTENCE.repeat(5).trim());
  const xml = await body(path);
  expect(xml.match(/<w:tc>/g)).toHaveLength(6);
  expect(xml.match(/<w:gridCol w:w="2400"/g)).toHaveLength(2);
  expect(xml).toMatch(/<w:tblHeader\/>.*w:fill="000066".*"FFFFFF".*Port/);
  expect(xml).not.toContain("txbxContent");
  expect(paragraphWith(xml, "Harbour")).not.toMatch(/<w:rPr>|<w:br/);
  expect(warnings).toEqual(["pdf_layout_rebuilt"]);
});

test("a report has styles, lists, a footnote and a footer, and keeps its page breaks", async () => {
  const file = await drawnPdf(`${PROSE}
for number in ("iv", "v", "vi"):
    page = page_of(f"Chapter {number.upper()}")
    prose(page, 140, "${SENTENCE}" * 4)
    page.insert_text((72, 800), "Port Authority", fontsize=9)
    page.insert_text((500, 800), number, fontsize=9)
page = document[0]
for row, (left, text) in enumerate([(90, "3. Hoist"), (114, "a) main sail"), (114, "b) jib"), (90, "4. Steer")]):
    page.insert_text((left, 240 + 16 * row), text)
page.insert_text((72, 330), "Boats leave daily.")
page.insert_text((158, 326), "1", fontsize=7)
page.draw_line((72, 738), (200, 738), width=0.5)
page.insert_text((72, 747), "1", fontsize=6)
page.insert_text((78, 750), "Except in winter.", fontsize=9)
prose(document[1], 700, "${SENTENCE}" * 3 + "The last words of this page stand here and the sentence then runs on and on")
document[2].add_redact_annot(Rect(0, 0, 595, 300))
document[2].apply_redactions()
prose(document[2], 90, "over the break. " + "${SENTENCE}" * 2)
document.set_metadata({"title": "Dues & <fees>"})
document.xref_set_key(document.pdf_catalog(), "Lang", "(en-GB)")`);
  const { path, warnings } = await server.convert(file, "docx");
  expect(warnings).toEqual(["pdf_layout_rebuilt"]);
  const markdown = await pandoc(path, "markdown");
  expect(markdown).toMatch(/^# Chapter IV$/m);
  expect(markdown).toMatch(/^3\. +Hoist\s+ {4}a\. +main sail\s+ {4}b\. +jib\s+4\. +Steer$/m);
  expect(markdown).toMatch(/daily\.\[\^1\].*\[\^1\]: Except in winter\./s);
  expect(paragraphWith(await body(path), "runs on and on")).toContain('<w:br w:type="page"/><w:t>over the break.');
  expect(await zipText(path, "word/numbering.xml")).toContain('<w:lvlText w:val="%2)"/>');
  expect(markdown).not.toContain("Port Authority");
  expect(await zipText(path, "word/footer*.xml")).toMatch(/Port Authority.*<w:tab\/>.*PAGE/);
  expect(await body(path)).toContain('<w:pgNumType w:fmt="lowerRoman" w:start="4"/>');
  expect(await zipText(path, "docProps/core.xml")).toContain("Dues &amp; &lt;fees&gt;");
  expect(await zipText(path, "word/styles.xml")).toContain('<w:lang w:val="en-GB"');
  expect(await pageTexts(await shown(path))).toEqual([
    expect.stringMatching(/^Chapter IV .* winter\. Port Authority iv$/),
    expect.stringMatching(/^Chapter V .* on and on Port Authority v$/),
    expect.stringMatching(/^over the break\. .* Port Authority vi$/),
  ]);
});

test("full pages do not spill over, even in a font that is much narrower than its replacement", async () => {
  const file = await drawnPdf(`${PROSE}
for number in range(3):
    page = page_of(width=842, height=595) if number == 2 else page_of()
    for top in range(30, int(page.rect.height) - 50, 52):
        narrow = (pymupdf.Point(72, top), pymupdf.Matrix(0.8, 1))
        prose(page, top, f"Part {number}. " + "${SENTENCE}" * 5, 125, lineheight=1.1, morph=narrow)`);
  const pages = await pageTexts(await shown((await server.convert(file, "docx")).path));
  expect(pages.map((text) => [...new Set(text.match(/Part \d/g))])).toEqual([["Part 0"], ["Part 1"], ["Part 2"]]);
});

test("contents get tabs with leaders, and rules, boxes and pictures keep their places", async () => {
  const file = await drawnPdf(`${PROSE}
page = page_of()
page.draw_rect(Rect(0, 0, 595, 80), fill=(0.2, 0.2, 0.2), color=None)
page.insert_text((72, 50), "Handbook", fontsize=24, color=(1, 1, 1))
page.insert_text((72, 120), "Moorings " + "." * 120 + " 12")
prose(page, 160, "${SENTENCE}" * 3)
page.insert_image(Rect(72, 220, 272, 320), stream=photo(64), keep_proportion=False)
page.insert_image(Rect(72, 340, 172, 420), stream=photo(64), keep_proportion=False)
page.insert_textbox(Rect(182, 340, 500, 420), "Beside it. " + "${SENTENCE}" * 3)
page.draw_rect(Rect(72, 450, 500, 480), fill=(1, 1, 0.8), color=(1, 0, 0))
page.insert_text((82, 469), "Mind the tide.")
page.draw_polyline([(90, 600), (90, 720), (300, 720)], closePath=False)
for left, top in ((120, 690), (180, 650), (240, 620)): page.draw_circle((left, top), 8, fill=(0, 0, 1))
page.insert_text((130, 620), "Knots", fontsize=8)
page.insert_text((72, 520), "Never swim here.")
page.draw_line((104, 521.5), (130, 521.5), width=0.5)`);
  const { path, warnings } = await server.convert(file, "docx");
  expect(warnings).toEqual(["pdf_layout_rebuilt"]);
  const xml = await body(path);
  expect(xml).toContain('descr="Knots"');
  expect(paragraphWith(xml, "Handbook")).toContain('w:fill="333333"');
  expect(paragraphWith(xml, "Moorings")).toMatch(/w:val="right" w:leader="dot".*Moorings<\/w:t><w:tab\/><w:t>12/);
  expect(xml.match(/<wp:inline |<wp:wrapSquare /g)?.sort()).toEqual(["<wp:inline ", "<wp:inline ", "<wp:wrapSquare "]);
  expect(paragraphWith(xml, "Mind the tide")).toMatch(/<w:pBdr>.*"FF0000".*w:fill="FFFFCC"/);
  expect(xml).toContain('<w:u w:val="single"/></w:rPr><w:t>swim<');
});

test("no text is lost: three columns, rotated, or hidden behind a scan", async () => {
  const file = await drawnPdf(`
page = page_of()
for left in (20, 210, 400):
    page.insert_textbox(Rect(left, 72, left + 180, 400), "${SENTENCE}" * 3, fontsize=9)
page = page_of("Level words come first")
page.insert_text((200, 400), "Aslant", morph=(pymupdf.Point(200, 400), pymupdf.Matrix(40)))
page_of().insert_text((72, 72), "Recognised", render_mode=3)
page_of("Laid out again")`);
  const { path } = await server.convert(file, "docx");
  expect((await pandoc(path)).split(SENTENCE.repeat(3).trim())).toHaveLength(4);
  const xml = await body(path);
  expect(xml).toMatch(/Aslant.*Recognised.*Laid out again/);
  expect(xml).toContain('<w:cols w:num="3"');
});

test("a photo of text becomes ordinary text on an ordinary page", async () => {
  const file = await drawnPdf(`${PROSE}
page = page_of(width=3000, height=2200)
page.insert_image(page.rect, stream=scan_of(""), keep_proportion=False)
prose(page, 400, "${SENTENCE}" * 4, fontsize=66, render_mode=3)`);
  const { path } = await server.convert(file, "docx");
  expect(await pandoc(path)).toContain(SENTENCE.repeat(4).trim());
  expect(await zipText(path, "word/styles.xml")).toMatch(/<w:rPrDefault>.*?<w:sz w:val="2[12]"/);
  expect(await pdfPages(await shown(path))).toEqual({ count: 1, width: 595, height: 842 });
});

test("double-spaced text is still one paragraph", async () => {
  const file = await drawnPdf(`${PROSE}
prose(page_of(), 140, "${SENTENCE.toLowerCase()}" * 4, 70, lineheight=2.3)`);
  const { path } = await server.convert(file, "docx");
  expect(await pandoc(path)).toContain(SENTENCE.toLowerCase().repeat(4).trim());
});

test("a chart's labels are text that is grouped with its picture", async () => {
  const file = await drawnPdf(`${PROSE}
page = page_of()
prose(page, 100, "${SENTENCE}" * 3)
page.draw_polyline([(90, 200), (90, 320), (300, 320)], closePath=False)
for left, top in ((120, 290), (180, 250), (240, 220)): page.draw_circle((left, top), 8, fill=(0, 0, 1))
page.insert_text((130, 220), "Knots", fontsize=8)
page.insert_text((270, 260), "Strongest gusts", fontsize=8)`);
  const { path, warnings } = await server.convert(file, "docx");
  expect(warnings).toEqual(["pdf_layout_rebuilt"]);
  expect(await body(path)).toMatch(/<wp:inline .*<wpg:wgp>.*<pic:pic>.*<w:t>Knots<.*<\/wpg:wgp>/);
  expect(await pageTexts(await shown(path))).toEqual([expect.stringMatching(/Knots.*Strongest gusts/)]);
});
