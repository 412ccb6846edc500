import { expect, test } from "vitest";
import { zipText } from "../../../../../../test/documents/read.ts";
import { useServer } from "../../../../../../test/harness.ts";
import { drawnPdf } from "../../../../../../test/pdf.ts";

const server = useServer();
const converted = async (drawing: string) => (await server.convert(await drawnPdf(drawing), "docx")).path;
const body = (path: string) => zipText(path, "word/document.xml");

test("turned text in a table stays turned, and does not make its row higher", async () => {
  const file = await drawnPdf(`
page = page_of("Ships that called at the ports in one week")
for left in (72, 200, 224, 248): page.draw_line((left, 640), (left, 800))
for top in (640, 740, 760, 780, 800): page.draw_line((72, top), (248, top))
page.insert_text((78, 730), "Port")
for left, text in ((216, "Ships that came"), (240, "Ships that left")): page.insert_text((left, 734), text, rotate=90)
for top, name in ((754, "Oslo"), (774, "Bergen"), (794, "Hull")):
    for left, text in ((78, name), (206, "12"), (230, "7")): page.insert_text((left, top), text)`);
  const { path } = await server.convert(file, "docx");
  expect(await body(path)).toMatch(/w:trHeight w:val="(19|20)\d\d".*w:textDirection w:val="btLr".*Ships that came/);
});

test("a row whose text is too high grows once, not once for each cell", async () => {
  const file = await drawnPdf(`
page = page_of()
edges = (100, 120, 140, 146, 166, 186)
for left in range(72, 553, 60): page.draw_line((left, 100), (left, 186))
for top in edges: page.draw_line((72, top), (552, top))
for bottom in edges[1:]:
    for left in range(76, 500, 60): page.insert_text((left, bottom - (0.5 if bottom == 146 else 6)), "nose", fontsize=10)`);
  const xml = await body((await server.convert(file, "docx")).path);
  const heights = [...xml.matchAll(/w:trHeight w:val="(\d+)"/g)].map(([, twips]) => Number(twips) / 20);
  expect(heights).toHaveLength(5);
  expect(Math.max(...heights)).toBeLessThan(21);
});

test("a footer's reference to another page is not the page's number", async () => {
  const path = await converted(
    `page_of("Tax return").insert_text((72, 815), "For the privacy notice, see page 32.", fontsize=8)`,
  );
  expect(await zipText(path, "word/*.xml")).toContain("see page 32.");
  expect(await body(path)).not.toContain('w:start="32"');
});

test("text that the PDF does not show is not shown", async () => {
  const xml = await body(
    await converted(`
page = page_of("Harbour dues")
page.insert_text((72, 200), "Painted over", color=(1, 0, 0))
page.draw_rect(Rect(60, 180, 300, 210), fill=(1, 1, 1), color=None)
page.draw_rect(Rect(60, 280, 300, 310), fill=(0.9, 0.9, 0.9), color=None)
page.insert_text((72, 300), "On a shade")
page.insert_text((90, 540), "Under a photo")
page.insert_image(Rect(72, 500, 272, 600), stream=photo(64), keep_proportion=False)
page.insert_text((72, 400), "Keywords", color=(1, 1, 1))`),
  );
  expect(xml).not.toMatch(/Painted over|Under a photo/);
  expect(xml).toContain("On a shade");
  expect(xml).toMatch(/"FFFFFF"\/>(<w:\w+ [^>]*>)*<\/w:rPr><w:t>Keywords/);
});

test("a large page number beside a footer of two lines has a box of its own", async () => {
  const footer = await zipText(
    await converted(`
for number in ("1", "2", "3"):
    page = page_of("Chapter " + "ABC"[int(number) - 1])
    page.insert_text((440, 810), "Working papers", fontsize=7)
    page.insert_text((440, 818), "Port Authority", fontsize=7)
    page.insert_text((520, 818), number, fontsize=15)`),
    "word/footer*.xml",
  );
  expect(footer).toMatch(/Working papers.*Port Authority.*<w:txbxContent>.*PAGE/);
});

test("a justified paragraph without a short last line stays justified", async () => {
  const path = await converted(`
page = page_of("Dues")
page.insert_text((72, 120), ["the pilots guide every arriving vessel in to the quay and the"] * 3, lineheight=1.2)
page.insert_text((72, 159.6), ["the pilots guide every arriving vessel in to the quay and thw"] * 3, lineheight=1.2)`);
  expect(await zipText(path, "word/*.xml")).toContain('<w:jc w:val="both"/>');
});

test("a link within the document leads to a bookmark, unless its page is left out", async () => {
  const file = await drawnPdf(`
page_of("Contents").insert_text((72, 200), "See Moorings")
page_of("Harbour").insert_text((72, 400), "Boats moor here.")
document[0].insert_link({"kind": pymupdf.LINK_GOTO, "from": Rect(94, 188, 150, 204), "page": 1, "to": pymupdf.Point(72, 385)})`);
  const xml = await body((await server.convert(file, "docx")).path);
  expect(xml).toMatch(/<w:hyperlink w:anchor="(\w+)"><w:r><w:t>Moorings<.*Harbour.*w:name="\1".*Boats moor/);
  expect(await body((await server.convert(file, "docx", { pages: "1" })).path)).not.toContain("w:hyperlink");
});

test("Japanese that is written from the top down is read and set that way", async () => {
  const lines = ["港の船は朝早くに出ていく。", "灯台の光が海を照らす。", "夕方には皆が帰ってくる。"];
  const xml = await body(
    await converted(`
page = page_of()
for column, line in enumerate(${JSON.stringify(lines)}):
    for row, character in enumerate(line): page.insert_text((500 - 20 * column, 200 + 12 * row), character, fontname="japan", fontsize=12)`),
  );
  expect(xml).toMatch(new RegExp(`${lines.join(".*")}.*vert="eaVert"`));
});

test("Japanese keeps its width in a font whose Latin letters are scaled", async () => {
  const path = await converted(`
page = page_of()
page.insert_text((72, 100), "Harbour dues", fontname="japan")
page.insert_text((72, 200), "港の船は朝早くに出ていく。灯台の光が海を照らす。", fontname="japan")`);
  expect(await zipText(path, "word/styles.xml")).toMatch(/<w:rPrDefault>.*?<w:w w:val="100"/);
  expect(await body(path)).toMatch(/<w:r><w:t>港の船/);
});

test("notes become comments at their text, and a covered line is left out of Word and text without a warning", async () => {
  const file = await drawnPdf(`
page = page_of("The ferry leaves at six.", 12)
for top, text in ((200, "The informer is Marta Lind."), (300, "The harbour is closed on Sunday.")):
    page.insert_text((72, top), text, fontsize=12)
page.draw_rect(Rect(70, 188, 300, 204), fill=(0, 0, 0))
note = page.add_text_annot((400, 288), "Is it <really>?\\nAsk again.")
note.set_info(title='Ann "A"', modDate="D:20260314093000Z")
page_of().add_text_annot((9, 9), "This page is empty")`);
  const [word, text] = [await server.convert(file, "docx"), await server.convert(file, "txt")];
  const comments = await zipText(word.path, "word/comments.xml");
  expect(comments).toMatch(/Ann .*w:date="2026-03-14T09:30:00".*Is it &lt;really&gt;.*Ask again.*This page is empty/);
  const xml = await body(word.path);
  expect(xml).toMatch(/ferry.*commentRangeStart w:id="0".*The harbour is closed.*commentReference w:id="0"/);
  expect(xml).toContain('<w:commentReference w:id="1"/>');
  expect(xml).not.toContain("Marta");
  expect(text.content.toString()).toBe("The ferry leaves at six.\n\nThe harbour is closed on Sunday.\n");
  expect([word.warnings, text.warnings]).toEqual([["pdf_layout_rebuilt"], ["comments_lost"]]);
});
