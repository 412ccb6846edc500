import { describe, expect, test } from "vitest";
import { flatDocument, fromMarkdown, withPartChanged, workbook } from "../../../../../test/documents/make.ts";
import { pdfText, sheetCells, zipText } from "../../../../../test/documents/read.ts";
import { type TestFile, useServer } from "../../../../../test/harness.ts";
import { program } from "../../../../../test/programs.ts";

const server = useServer();

const asCsv = async (file: TestFile) => (await server.convert(file, "csv")).content.toString();

const word = (...runs: string[]) => fromMarkdown("a.docx", `\`\`\`{=openxml}\n<w:p>${runs.join("")}</w:p>\n\`\`\``);

/** As Excel leaves a workbook: with every formula worked out. */
const calculated = async (code: string) =>
  withPartChanged(await workbook(code), "book.xlsx", "xl/workbook.xml", [' fullCalcOnLoad="1"', ""]);

describe("formulas", () => {
  test("those that LibreOffice cannot work out keep their saved values, and the others stay formulas", async () => {
    // Each version learns more functions, but not those that ask Microsoft's services.
    const source = await calculated(`s = book.add_worksheet("Stock")
book.define_name("Twice", "=_xlfn.LAMBDA(_xlpm.x,_xlpm.x*2)")
s.write_dynamic_array_formula("A1:B1", '=_xlfn.STOCKHISTORY("X",1)', None, "rope"); s.write("B1", "sail")
s.write_formula("C1", "=Twice(4)", None, 8)
s.write_formula("D1", "=C1+1", None, 9)
s.write_formula("E1", '=IFERROR(_xlfn.TRANSLATE("a"),"none")', None, "b")
s.write_formula("F1", '=INDIRECT("[gone.xlsx]Old!A1")+RAND()*0', None, 5)
s.write_formula("G1", "=_xlfn.XLOOKUP(8,C1:C1,D1:D1)", None, 9)`);
    const row = "rope,sail,8,9,b,5,9\n";
    const direct = await server.convert(source, "csv");
    expect([direct.content.toString(), direct.warnings]).toEqual([row, ["formulas_lost"]]);
    for (const target of ["ods", "xls"]) {
      const { path, warnings } = await server.convert(source, target);
      expect([await asCsv(path), warnings]).toEqual([row, ["formulas_replaced"]]);
      if (target === "ods") expect((await zipText(path, "content.xml")).match(/table:formula=/g)).toHaveLength(2);
    }
  });

  test("an OpenDocument sheet keeps its saved values too", async () => {
    const cell = (formula: string, value: string) =>
      `<table:table-cell table:formula="=${formula}" office:value-type="string"><text:p>${value}</text:p></table:table-cell>`;
    const cells = `<table:table-cell table:number-columns-repeated="2"/>${cell("OWN(1>0)", "rope")}${cell("1/0", "#DIV/0!")}`;
    const rows = `<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row><table:table-row>${cells}</table:table-row>`;
    const source = await flatDocument("spreadsheet", `<table:table table:name="A &amp; B">${rows}</table:table>`);
    const { path, job } = await server.convert(source, "xlsx");
    expect(job.warnings).toMatchObject([{ code: "formulas_replaced", params: { count: 1, cell: "A & B!C3" } }]);
    expect(await asCsv(path)).toContain(",,rope,#DIV/0!");
  });

  test("newer functions of an OpenDocument sheet reach XLS as their values", async () => {
    const source = await calculated(`s = book.add_worksheet(); s.write(0, 0, 7)
s.write_formula("B1", "=_xlfn.LET(_xlpm.x,A1,_xlpm.x*2)", None, 14)`);
    const { path, warnings } = await server.convert((await server.convert(source, "ods")).path, "xls");
    expect([await asCsv(path), warnings]).toEqual(["7,14\n", ["formulas_replaced"]]);
  });

  test("the zero that a program saves for a formula is not taken for its value", async () => {
    const source = await workbook(`book.add_worksheet().write_row(0, 0, ["=_xlfn.XLOOKUP(1,{1},{7})", "=Own(1)"])`);
    const { content, warnings } = await server.convert(source, "csv");
    expect([content.toString(), warnings]).toEqual(["7,#NAME?\n", expect.arrayContaining(["error_cells_gained"])]);
  });
});

describe("dates", () => {
  const dates = (setting = "") => `${setting}
s = book.add_worksheet(); form = lambda code: book.add_format({"num_format": code})
s.write_row(0, 0, [0, 1, 59, 60, 61], form("yyyy-mm-dd"))
s.write(1, 0, 1.5, form("[h]:mm")); s.write(1, 1, 45000.3541666, form("hh:mm")); s.write(1, 2, 1.5, form('d"d" h"h"'))
s.write_formula("D2", "=E1-B1", None, 60); s.write_formula("E2", "=C1+1", form("d mmm yyyy"), 60)`;

  test("the first days of 1900, long times and rounded seconds read as in Excel", async () => {
    const source = await calculated(dates());
    const days = "1900-01-00,1900-01-01,1900-02-28,1900-02-29,1900-03-01\n";
    expect(await asCsv(source)).toBe(`${days}36:00,08:30,1d 12h,60,29 Feb 1900\n`);
    expect(await asCsv((await server.convert(source, "ods")).path)).toContain(days);
  });

  test("a workbook that counts from 1904 keeps its dates", async () => {
    const source = await calculated(dates("book.date_1904 = True"));
    for (const file of [source, (await server.convert(source, "xls")).path]) {
      expect(await asCsv(file)).toMatch(/^1904-01-01,1904-01-02,1904-02-29,1904-03-01,1904-03-02\n36:00,/);
    }
  });

  test("a date that Excel has no number for reaches it as text", async () => {
    const styles = `<office:automatic-styles xmlns:number="urn:oasis:names:tc:opendocument:xmlns:datastyle:1.0">
<number:date-style style:name="year"><number:year number:style="long"/></number:date-style>
<style:style style:name="date" style:family="table-cell" style:data-style-name="year"/></office:automatic-styles>`;
    const cell = (date: string) =>
      `<table:table-cell table:style-name="date" office:value-type="date" office:date-value="${date}"/>`;
    const row = `<table:table-row>${cell("1850-06-01")}${cell("1900-03-01")}</table:table-row>`;
    const source = await flatDocument("spreadsheet", `<table:table table:name="A">${row}</table:table>`, styles);
    const cells = await sheetCells((await server.convert(source, "xlsx")).path);
    expect(cells).toEqual({ A1: "1850", B1: 61 });
  });
});

test("a sheet shows a date that is wider than its column, and its text box but not its comment", async () => {
  const source = await workbook(`s = book.add_worksheet(); s.set_column(1, 1, 6); s.write(0, 0, "Due")
s.write(0, 1, 45000, book.add_format({"num_format": "yyyy-mm-dd"}))
s.write_comment(0, 0, "secret"); s.insert_textbox(2, 0, "boxed")`);
  expect(await pdfText((await server.convert(source, "pdf")).path)).toMatch(/2023-03-15\s+boxed/);
  const page = (await server.convert(source, "html")).content.toString();
  expect([page.includes("boxed"), page.includes("secret")]).toEqual([true, false]);
});

test("sheets are headed by their names alone, and a cell's raised digits and own fonts count", async () => {
  const source = await workbook(`raised = book.add_format({"font_script": 1, "font": "Harbour Grotesk"})
book.add_worksheet("Doses").write_rich_string(0, 0, "10", raised, "6"); book.add_worksheet("R&D").write(0, 0, "rope")`);
  const { content, warnings } = await server.convert(source, "md");
  expect(content.toString().match(/[^\s|:-]+/g)).toEqual(["#", "Doses", "10⁶", "#", "R&D", "rope"]);
  expect((await server.convert(source, "txt")).content.toString()).toMatch(/^Doses\W+10⁶\W+R&D\W+rope\W*$/);
  expect(warnings).toEqual([]);
  expect((await server.convert(source, "pdf")).warnings).toEqual(["fonts_replaced"]);
});

test("a hidden item of an RTF's list keeps its number in PDF", async () => {
  const content = String.raw`{\rtf1{\*\listtable{\list{\listlevel\levelnfc0\levelstartat1{\leveltext\'02\'00.;}{\levelnumbers\'01;}}\listid1}}
{\*\listoverridetable{\listoverride\listid1\ls1}}\pard\ls1 Scope\par\pard\ls1\v Secret\par\pard\plain\ls1 Pay\par}`;
  const { path } = await server.convert({ name: "terms.rtf", content }, "pdf");
  expect((await pdfText(path)).match(/\d/g)).toEqual(["1", "3"]);
});

describe("a text document", () => {
  const size = 'svg:width="5cm" svg:height="2cm"';
  const shape = (name: string, text: string, anchor = "char", more = "") =>
    `<draw:${name} text:anchor-type="${anchor}" ${size}><text:p>${text}</text:p>${more}</draw:${name}>`;
  const styles = `<office:styles><style:style style:name="Frame" style:family="graphic"/>
<style:style style:name="Hidden" style:family="text"><style:text-properties text:display="none"/></style:style></office:styles>`;
  const body = `<text:tracked-changes text:protection-key="AAAA"><text:changed-region text:id="c"><text:deletion>
<office:change-info xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:creator>Bo</dc:creator><dc:date>2020-01-01T00:00:00</dc:date></office:change-info>
<text:p>700</text:p></text:deletion></text:changed-region></text:tracked-changes>
<text:p>Pay <text:change text:change-id="c"/>250<text:span text:style-name="Hidden"> secret</text:span></text:p>
<text:section text:name="s" text:display="none"><text:p>secret section</text:p></text:section>
<text:p>Name: <text:text-input>Marta</text:text-input> <control:content-control
 xmlns:control="urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0">Berg</control:content-control></text:p>
<text:p><text:ruby><text:ruby-base>base</text:ruby-base><text:ruby-text>reading</text:ruby-text></text:ruby></text:p>
<text:p>${shape("rect", "rectangle")}</text:p>
<text:p>${shape("custom-shape", "ellipse", "as-char", '<draw:enhanced-geometry draw:type="ellipse"/>')}</text:p>
<text:p><draw:g text:anchor-type="as-char">${shape("rect", "grouped")}</draw:g></text:p>
<text:p><draw:frame draw:style-name="Frame" text:anchor-type="as-char" ${size}><draw:text-box><text:p>framed</text:p></draw:text-box></draw:frame></text:p>`;

  test.each(["pdf", "html", "rtf"])("shows in %s what it shows in Writer, and nothing more", async (target) => {
    const { path, content, warnings } = await server.convert(await flatDocument("text", body, styles), target);
    const printed = target === "rtf" ? (await server.convert(path, "pdf")).path : path;
    const markup = content.toString().replace(/<style.*<\/style>|<[^!][^>]*>/gs, "");
    const text = (target === "html" ? markup : await pdfText(printed)).replace(/\s+/g, " ");
    for (const words of ["Pay 250", "Name: Marta Berg", "reading", "rectangle", "ellipse", "grouped", "framed"]) {
      expect(text).toContain(words);
    }
    expect(text).not.toMatch(/700|secret|\d{5}/);
    expect(warnings).toEqual(target === "rtf" ? [] : ["changes_accepted"]);
  });

  test("keeps the paragraphs around a hidden one apart in DOC, and a bare text box in RTF", async () => {
    const hidden = "<w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr><w:r><w:rPr><w:vanish/></w:rPr><w:t>secret</w:t></w:r>";
    const text = (words: string) => `<w:r><w:t>${words}</w:t></w:r>`;
    const box = `<w:r><w:pict><v:shape style="width:99pt;height:40pt"><v:textbox><w:txbxContent><w:p>${text("boxed")}</w:p></w:txbxContent></v:textbox></v:shape></w:pict></w:r>`;
    const source = await word([text("One"), hidden, text("Two") + box].join("</w:p><w:p>"));
    for (const target of ["doc", "rtf"]) {
      const { content } = await server.convert((await server.convert(source, target)).path, "txt");
      expect(content.toString().match(/\w+/g)).toEqual(["One", "Two", "boxed"]);
    }
  });

  test("gains no number in RTF from a tracked change of formatting", async () => {
    const change = '<w:rPrChange w:id="1" w:author="Bo" w:date="2020-01-01T00:00:00Z"><w:rPr/></w:rPrChange>';
    const { path } = await server.convert(await word(`<w:r><w:rPr><w:b/>${change}</w:rPr><w:t>Pay</w:t></w:r>`), "rtf");
    expect((await server.convert(path, "txt")).content.toString()).toBe("Pay\n");
  });
});

describe("PDF", () => {
  const run = (font: string, text: string) =>
    `<w:r><w:rPr><w:rFonts w:ascii="${font}" w:hAnsi="${font}" w:eastAsia="Unused Mincho"/></w:rPr><w:t>${text}</w:t></w:r>`;

  test("it is tagged and has its emoji, and fonts with twins give no warning", async () => {
    const { path, warnings } = await server.convert(await word(run("Arial", "Sail 😀"), run("Calibri", "on")), "pdf");
    expect(await program(["pdfinfo", path])).toMatch(/Tagged:\s+yes/);
    expect(await pdfText(path)).toContain("😀");
    expect(warnings).toEqual([]);
  });

  test("a replaced font is named, where text is set in it", async () => {
    const slides = await withPartChanged(await fromMarkdown("a.pptx", "# Tides"), "a.pptx", "ppt/theme/theme1.xml", [
      'latin typeface="Calibri"',
      'latin typeface="Harbour Grotesk"',
    ]);
    const sheet =
      await workbook(`s = book.add_worksheet(); s.write(0, 0, 5, book.add_format({"font": "Harbour Grotesk"}))
s.write_blank(0, 1, None, book.add_format({"font": "Unused Sans"}))`);
    const runs = [run("Harbour Grotesk", "Sail"), run("Unused Sans", " ")];
    const long = await word(`${run("Arial", "Line")}</w:p><w:p>`.repeat(60), ...runs);
    for (const source of [await word(...runs), long, sheet, slides]) {
      const { job } = await server.convert(source, "pdf");
      expect(job.warnings).toMatchObject([{ code: "fonts_replaced", params: { fonts: "Harbour Grotesk" } }]);
    }
  });
});

test("text that runs over a slide's edge reaches plain text, and a shape beside the slide does not", async () => {
  const box = (y: number, ...lines: string[]) =>
    `<draw:frame svg:x="2cm" svg:y="${y}cm" svg:width="12cm" svg:height="1cm"><draw:text-box>${lines.map((line) => `<text:p>${line}</text:p>`).join("")}</draw:text-box></draw:frame>`;
  const lines = Array.from({ length: 35 }, (_, index) => `berth${index}`);
  const source = await flatDocument("presentation", `<draw:page>${box(2, ...lines)}${box(40, "parked")}</draw:page>`);
  const { content } = await server.convert(source, "txt");
  expect(content.toString().trim().split(/\s+/)).toEqual(lines);
});
