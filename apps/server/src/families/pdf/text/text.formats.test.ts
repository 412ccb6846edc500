import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { zipText } from "../../../../test/documents/read.ts";
import { type TestFile, useServer } from "../../../../test/harness.ts";
import { drawnPdf } from "../../../../test/pdf.ts";

const server = useServer();

async function printed(body: string) {
  const content = `<!doctype html><meta charset="utf-8">${body}`;
  return (await server.convert({ name: "page.html", content }, "pdf")).path;
}

async function converted(file: TestFile, target: string) {
  const result = await server.convert(file, target);
  expect(result.warnings.filter((code) => code.startsWith("content_"))).toEqual([]);
  return result;
}

async function linesOf(file: TestFile, target = "txt") {
  const lines = (await converted(file, target)).content.toString().split("\n");
  return lines.map((line) => line.replace(/\s+/g, " ").trim()).filter(Boolean);
}

describe("a browser's page", () => {
  const page = () =>
    printed(`
<p>See <a href="https://example.com/rules">the <b>harbour</b> rules</a> first.
<p>Take 10<sup>6</sup> cells in H<sub>2</sub>O on the 1<sup>st</sup> day.
<p><input type="checkbox" checked> Tea <input type="checkbox"> Coffee
<p><input type="radio"> Yes <input type="radio" checked> No`);

  test("Markdown has its links, raised and lowered text, and drawn boxes", async () => {
    expect(await linesOf(await page(), "md")).toEqual([
      "See [the **harbour** rules](https://example.com/rules) first.",
      "Take 10⁶ cells in H₂O on the 1st day.",
      "☒ Tea ☐ Coffee",
      "☐ Yes ☒ No",
    ]);
  });

  test("HTML, Word and slides raise and lower the text itself", async () => {
    const file = await page();
    expect((await linesOf(file, "html")).join()).toContain("10<sup>6</sup> cells in H<sub>2</sub>O");
    const word = await zipText((await converted(file, "docx")).path, "word/document.xml");
    expect(word).toMatch(/"superscript"\/><\/w:rPr><w:t>6<.*"subscript"\/><\/w:rPr><w:t>2</s);
    expect(word).toMatch(/<\/w:r><w:hyperlink [^>]*><w:r>(?:(?!<\/w:hyperlink>).)*harbour/s);
    const slide = await zipText((await converted(file, "pptx")).path, "ppt/slides/slide1.xml");
    expect(slide).toMatch(/baseline="30000"(?:(?!<a:t>).)*<a:t>6</s);
  });
});

test("struck text is marked, and a table's cells keep their links", async () => {
  const file = await printed(`<p>Pay <del>700</del>250 <u>today</u>.
<table border="1" cellpadding="9" style="border-collapse: collapse"><tr><td>Port<td>Fee
<tr><td width="60">see <a href="https://example.com/oslo">the Oslo page</a><td><s>90</s> 10<sup>3</sup>
<tr><td><b>ميناء</b><td>5</table>`);
  expect((await linesOf(file))[0]).toBe("Pay ~~700~~250 today.");
  expect(await linesOf(file, "md")).toContain("| see [the Oslo page](https://example.com/oslo) | ~~90~~ 10³ |");
  expect((await linesOf(file, "html")).join()).toContain("<del>90</del> 10<sup>3</sup>");
  const [word, sheet] = [await converted(file, "docx"), await converted(file, "xlsx")];
  expect(await zipText(word.path, "word/document.xml")).toMatch(/<w:tc>.*<w:hyperlink .*Oslo.*<w:strike\/>/s);
  expect(await zipText(sheet.path, "xl/worksheets/_rels/sheet1.xml.rels")).toContain("https://example.com/oslo");
});

test("an English line on a right-to-left page keeps its order", async () => {
  const file = await printed(`<p dir="rtl">وصلت السفينة إلى الميناء في الصباح<p>Price: 100 درهم only`);
  expect(await linesOf(file)).toContain("Price: 100 درهم only");
});

test("letters that are set apart stay one word", async () => {
  const file = await printed(`<h2 style="letter-spacing: .3em">YEARS AT SEA</h2><p>Grades A B C D`);
  expect(await linesOf(file)).toEqual(["YEARS AT SEA", "Grades A B C D"]);
});

test("fields, boxes and overprinted text are read once, where they stand", async () => {
  const file = await drawnPdf(`
page = page_of("Name: ____________________", 11)
def add(kind, value, box, **more):
    widget = pymupdf.Widget()
    widget.field_type, widget.field_name, widget.field_value, widget.rect = kind, str(box), value, Rect(box)
    vars(widget).update(more)
    page.add_widget(widget)
add(pymupdf.PDF_WIDGET_TYPE_TEXT, "Zoë Müller", (108, 88, 220, 103))
for y, label, is_ticked in ((140, "I agree", True), (170, "Send news", False)):
    page.insert_text((92, y), label)
    add(pymupdf.PDF_WIDGET_TYPE_CHECKBOX, is_ticked, (72, y - 11, 86, y + 3))
page.insert_text((72, 200), "Country")
add(pymupdf.PDF_WIDGET_TYPE_COMBOBOX, "NO", (120, 188, 220, 204), choice_values=[("NO", "Norway")])
page = page_of()
for shift in (0, 0.4): page.insert_text((72 + shift, 100), "Total still due 1100")
page.insert_text((72, 140), "4", fontname="zadb")
page.insert_text((90, 140), "Paid")`);
  expect(await linesOf(file)).toEqual([
    "Name: Zoë Müller",
    "☒ I agree",
    "☐ Send news",
    "Country Norway",
    "Total still due 1100",
    "✔ Paid",
  ]);
});

test("Markdown does not renumber clauses", async () => {
  const file = await drawnPdf(`page_of().insert_text((72, 99), ["1. Scope.", "2. Fees.", "7. Notice."], lineheight=3)`);
  expect(await linesOf(file, "md")).toEqual(["1. Scope.", "2. Fees.", "7\\. Notice."]);
});

test("letters that the PDF does not name are reported", async () => {
  const file = await drawnPdf(`
page = page_of("Harbour dues")
document.xref_set_key(page.get_fonts()[0][0], "Encoding", "<</Differences[117/nameless]>>")`);
  for (const target of ["txt", "docx"]) {
    expect((await server.convert(file, target)).warnings).toContain("pdf_letters_unknown");
  }
});

test("a table of right-to-left text starts with its column on the right", async () => {
  const file = await printed(`<table dir="rtl" border="1" cellpadding="9" style="border-collapse: collapse">
<tr><td>שם<td>כמות<td>מחיר<tr><td>חבל ארוך<td>12<td>3.50<tr><td colspan="2">סך הכול<td>42`);
  const html = (await linesOf(file, "html")).join("").replaceAll(' dir="auto"', "");
  expect(html).toContain('<table dir="rtl"><thead><tr><th>שם</th><th>כמות</th><th>מחיר</th></tr></thead>');
  expect(html).toContain("<tr><td>חבל ארוך</td><td>12</td>");
  expect(html).toContain('<tr><td colspan="2">סך הכול</td><td>42</td></tr>');
});

describe("shaped scripts come back as they were typed", () => {
  const SCRIPTS = [
    "وصلت السفينة السلام الميناء لا مُحَمَّدٌ مرحبا می‌خواهم",
    "הספינה הגיעה לנמל שָׁלוֹם בבוקר נוסעים",
    "हिन्दी किताब धर्म क्षेत्र स्थिति विद्यार्थी",
    "ভাষায় কিছু কোন কর্ম বিশ্ব",
    "மொழி கொண்டு வேலை",
  ].map((words) => words.split(" "));
  const sentenceOf = (words: string[]) => {
    const word = fc.constantFrom(...words);
    const inset = fc.constantFrom("604", "1,250.50", "10:30", "Blue Star", `(${words[0]})`);
    return fc.tuple(word, word, inset, word, word).map((parts) => `${parts.join(" ")}.`.normalize());
  };
  const sentences = SCRIPTS.flatMap((words) => fc.sample(sentenceOf(words), { seed: 1, numRuns: 6 }));

  test.each(["auto", "ltr"])("from a browser, in paragraphs of direction %s", async (direction) => {
    const file = await printed(sentences.map((each) => `<p dir="${direction}">${each}`).join(""));
    expect((await linesOf(file)).join(" ").normalize()).toBe(sentences.join(" "));
  });

  test("from a word processor", async () => {
    const { path } = await server.convert({ name: "notes.md", content: sentences.join("\n\n") }, "docx");
    const file = (await server.convert(path, "pdf")).path;
    expect((await linesOf(file)).join(" ").normalize()).toBe(sentences.join(" "));
  });
});
