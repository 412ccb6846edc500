import { readFile } from "node:fs/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { zipText } from "../../../../test/documents/read.ts";
import { type TestFile, useServer } from "../../../../test/harness.ts";
import { drawnPdf } from "../../../../test/pdf.ts";

const server = useServer();

const STYLE = `
body { font: 13px sans-serif } table { border-collapse: collapse; margin: 40px 0 }
td, th { padding: 3px 12px; text-align: left; vertical-align: top } .n { text-align: right }
[dir] table { width: 100% } .ruled td, .ruled th { border: 1px solid }
@page { margin: 2cm; @bottom-right { content: "Harbour Bank, page " counter(page) } }`;

async function printed(body: string) {
  const content = `<!doctype html><meta charset="utf-8"><style>${STYLE}</style>${body}`;
  return (await server.convert({ name: "page.html", content }, "pdf")).path;
}

const rowsOf = (rows: string[][], tag = "td") =>
  rows
    .map((row) => `<tr>${row.map((cell) => `<${tag}${/^[-–($]*\d/.test(cell) ? ' class="n"' : ""}>${cell}`).join("")}`)
    .join("");

const table = ([head = [], ...body]: string[][], look = "") =>
  `<table class="${look}"><thead>${rowsOf([head], "th")}<tbody>${rowsOf(body)}</table>`;

/** Each table's lines, with a bar between cells. */
async function tablesOf(file: TestFile) {
  const { outputs } = await server.convert(file, "tsv");
  const texts = await Promise.all(outputs.map(({ path }) => readFile(path, "utf8")));
  return texts.map((text) => text.trimEnd().replaceAll("\t", "|").split("\n"));
}

/** A workbook's rows that are not empty. A number's cell is a number. */
async function sheetOf(file: TestFile, options = {}) {
  const { path, warnings } = await server.convert(file, "xlsx", options);
  const [sheet, styles] = [await zipText(path, "xl/worksheets/sheet1.xml"), await zipText(path, "xl/styles.xml")];
  const shared = sheet.includes('t="s"') ? await zipText(path, "xl/sharedStrings.xml") : "";
  const strings = [...shared.matchAll(/<t\b[^>]*>(.*?)<\/t>/gs)].map(([, text]) => text);
  const rows = sheet.split("<row ").map((row) =>
    [...row.matchAll(/<c ([^>]*)>(?:<is>)?<([tv])\b[^>]*>(.*?)<\//gs)].map(([, traits, kind, text]) => {
      return kind === "t" ? text : traits?.includes('t="s"') ? strings[Number(text)] : Number(text);
    }),
  );
  return { rows: rows.filter((row) => row.length > 0), sheet, styles: styles.replaceAll("&quot;", '"'), warnings };
}

describe("finding tables", () => {
  test("spans, wrapped cells and right-to-left columns are read, and other text in columns is no table", async () => {
    const file = await printed(`
<table class="ruled"><tr><th rowspan="2">Port<th colspan="2">Ships<tr><th>In<th>Out
<tr><td rowspan="2">Bergen<td>12<td>14<tr><td>3<td>4<tr><td width="70">Port of Rotterdam<td>7<td>8</table>
<h3>Contents</h3><table>${rowsOf([
      ["Ropes", "3"],
      ["Sails", "9"],
      ["Masts", "14"],
      ["Keels", "20"],
    ])}</table>
<ol><li>Hoist<li>Steer<li>Moor</ol>
<div dir="rtl">${table(
      [
        ["الميناء", "السفن"],
        ["جدة", "120"],
        ["دبي", "80"],
      ],
      "ruled",
    )}</div>
<pre>PORT        SHIPS     TONS\n---------  ------  -------\nCork.......    45    8,750\nLisbon Sul     80    9,100\nOslo.......   120   12,400</pre>`);
    expect(await tablesOf(file)).toEqual([
      ["Port|Ships In|Ships Out", "Bergen|12|14", "Bergen|3|4", "Port of Rotterdam|7|8"],
      ["الميناء|السفن", "جدة|120", "دبي|80"],
      ["PORT|SHIPS|TONS", "Cork|45|8,750", "Lisbon Sul|80|9,100", "Oslo|120|12,400"],
    ]);
    const { sheet } = await sheetOf(file);
    expect([...sheet.matchAll(/<mergeCell ref="(.*?)"/g)].map(([, range]) => range)).toEqual([
      "A1:A2",
      "B1:C1",
      "A3:A4",
    ]);
  });

  test("any table of labels and figures comes back cell for cell, ruled or not", async () => {
    const label = fc.constantFrom("Rope", "Main sail", "Mast and boom", "Keel");
    const figure = fc.integer({ min: -99_999, max: 9_999_999 }).map((cents) => (cents / 100).toFixed(2));
    const body = (width: number) =>
      fc.array(fc.tuple(label, ...Array(width).fill(figure)), { minLength: 2, maxLength: 9 });
    const samples = fc.sample(fc.integer({ min: 1, max: 3 }).chain(body), { seed: 19, numRuns: 8 }) as string[][][];
    const tables = samples.map((rows, at) => [
      ["Item", "North", "South", `Bay ${at}`].slice(0, rows[0]?.length),
      ...rows,
    ]);
    const file = await drawnPdf(`
for at, rows in enumerate(${JSON.stringify(tables)}):
    table(page_of("List of stock " + "abcdefgh"[at], 16), rows, ruled=at % 2)`);
    expect(await tablesOf(file)).toEqual(tables.map((rows) => rows.map((row) => row.join("|"))));
  });
});

describe("a statement over several pages", () => {
  const head = ["Date", "Details", "Ref", "Out", "In", "Balance"];
  const entries = Array.from({ length: 60 }, (_, at) => [
    `${10 + Math.floor(at / 4)}/03/2026`,
    at % 3 ? "=1+1" : "Card payment<br>Harbour Stores",
    `00${at}`,
    ...(at === 1 ? ["", "2,300.00"] : ["12.50", ""]),
    `1,0${10 + at}.00 ${at % 2 ? "DR" : "CR"}`,
  ]);

  test.each([
    ["repeats its header", table([head, ...entries])],
    ["has one header", `<table>${rowsOf([head], "th")}${rowsOf(entries)}</table>`],
  ])("is one table if it %s", async (_, markup) => {
    const file = await printed(`<h2>Statement</h2>${markup}<p>Interest is paid monthly.`);
    const { rows, sheet, styles, warnings } = await sheetOf(file);
    expect(warnings).toEqual(["pdf_layout_rebuilt"]);
    expect(rows.slice(0, 2)).toEqual([["Statement"], head]);
    expect(rows[3]).toEqual([46_091, "=1+1", "001", 2300, -1011]);
    expect(rows.slice(2, 62).map((row) => row[2])).toEqual(entries.map((row) => row[2]));
    expect(rows[62]).toEqual(["Interest is paid monthly."]);
    expect(sheet).toMatch(/<c r="F63"[^>]*><v>-1069</);
    expect(sheet).not.toContain("<f>");
    expect(styles).toContain('#,##0.00" DR"');
    expect(styles).toMatch(/<alignment horizontal="left"[^>]* indent="1"/);

    const csv = await server.convert(file, "csv");
    const lines = csv.content
      .toString()
      .trimEnd()
      .split(/\n(?=\d)/);
    expect([lines.length, lines[0], lines[2]]).toEqual([
      61,
      head.join(),
      `10/03/2026,'=1+1,001,,"2,300.00","1,011.00 DR"`,
    ]);
    expect(csv.warnings).toEqual(expect.arrayContaining(["page_tables_only", "formula_text_escaped"]));
  });
});

describe("typed columns", () => {
  test("figures and dates are read in the document's spelling", async () => {
    const file = await printed(
      table(
        [
          ["Item", "Day", "Euro", "Francs", "Rupees", "Change", "Count"],
          ["Rope", "3. März 2026", "1.234,50 €", "1'234", "1,23,456.00", "(2.5)%", "18,870<sup>a</sup>"],
          ["Sail", "14. Mai 2026", "–20,00 €", "12-", "99.50", "4.5 %", "859*"],
          ["Mast", "2. Okt. 2026", "0,99 €", "7", "—", "0.3%", "1,000,000"],
        ],
        "ruled",
      ),
    );
    const { rows, styles } = await sheetOf(file);
    expect(rows.slice(1, 4)).toEqual([
      ["Rope", 46_084, 1234.5, 1234, 123_456, -0.025, 18_870],
      ["Sail", 46_156, -20, -12, 99.5, 0.045, 859],
      ["Mast", 46_297, 0.99, 7, "—", 0.003, 1_000_000],
    ]);
    for (const format of ['#,##0"ᵃ"', '0"*"', '[$-407]d". "mmmm" "yyyy']) expect(styles).toContain(format);
  });

  test("an ambiguous column stays text with a warning, until the locale settles it", async () => {
    const rows = [
      ["Port", "Day", "Tons"],
      ["Cork", "03/04/2026", "1.250"],
      ["Oslo", "05/06/2026", "2.500"],
    ];
    const file = await drawnPdf(`table(document.new_page(), ${JSON.stringify(rows)})`);
    const unsettled = await sheetOf(file);
    expect(unsettled.rows).toEqual(rows);
    expect(unsettled.warnings).toContain("columns_ambiguous");
    expect((await sheetOf(file, { locale: "de-DE" })).rows[1]).toEqual(["Cork", 46_115, 1250]);
    expect((await sheetOf(file, { locale: "en-US" })).rows[1]).toEqual(["Cork", 46_085, 1.25]);
  });
});

/** Draws lines of cells from the top down. A negative x is where a cell ends. */
const PLACE = `
def place(page, top, xs, lines):
    for y, line in enumerate(lines):
        for x, text in zip(xs, line.split("|")):
            left = x if x > 0 else -x - pymupdf.get_text_length(text, fontsize=10)
            page.insert_text((left, top + 15 * y), text, fontsize=10)`;

const placed = (lines: string[], xs: number[], top = 200) =>
  `place(page, ${top}, ${JSON.stringify(xs)}, ${JSON.stringify(lines)})`;

/** A page for each list of Python statements. */
const pagesWith = (...pages: string[][]) =>
  drawnPdf([PLACE, ...pages.flatMap((steps) => ["page = document.new_page()", ...steps])].join("\n"));

const STOCK = ["Item|Count|Price", "Rope|12|4.50", "Sail|3|840.00", "Mast|9|310.00"];

describe("accounts and invoices", () => {
  test("CSV names the pages whose figures it leaves out", async () => {
    const stock = placed(STOCK, [60, -250, -350]);
    const file = await pagesWith(
      [stock, placed(["Call 020 7946 0000 about account 00123456.", "We paid 12.50 for each in 2025."], [60], 500)],
      [placed(["Total due: 1,154.50"], [60], 500)],
    );
    const codesFor = async (pages: string) => (await server.convert(file, "csv", { pages })).warnings;
    expect(await codesFor("1")).not.toContain("pdf_figures_left_out");
    expect(await codesFor("1-2")).toContain("pdf_figures_left_out");
  });

  test("debits and credits keep their columns without a header, and below headings at the left", async () => {
    const entries = ["Rent|400.00|", "Wages||2,300.00", "Rope|12.50|", "Refund||84.00"];
    const body = placed(entries, [60, -350, -500]);
    const file = await pagesWith([body], [placed(["Details|Out|In"], [60, 210, 360], 185), body]);
    expect(await tablesOf(file)).toEqual([entries, ["Details|Out|In", ...entries]]);
  });

  test("a letterhead on each sheet does not part a statement, but another account does", async () => {
    const sheet = (number: number, account: string) => [
      placed(["Mr A Jones", `Account ${account}`, `Sheet ${number}`], [60], 130),
      placed(STOCK, [60, -250, -350], 220),
      placed(["Harbour Bank is a member of the scheme that protects deposits."], [60], 320),
    ];
    const file = await pagesWith(sheet(41, "00123456"), sheet(42, "00123456"), sheet(43, "00999999"));
    expect(await tablesOf(file)).toEqual([[...STOCK, ...STOCK.slice(1)], STOCK]);
  });

  test("addresses side by side are no table, but a list of addresses is", async () => {
    const block = ["Bill to|Ship to|From", "Acme|Acme Depot|Seil AG", "4 Mill Lane|7 Dock Road|Uferweg 12"];
    const list = [
      "Street|Town|Ships",
      "4 Mill Lane|Bristol BS1 2AA|3",
      "88 King St|York YO1 7HH|12",
      "2 Quay|Hull HU1 2BB|7",
    ];
    const xs = [60, 220, 380];
    const file = await pagesWith([
      placed([...block, "Bristol BS1 2AA|Salem, OR 97301|10115 Berlin"], xs),
      placed(list, xs, 400),
    ]);
    expect(await tablesOf(file)).toEqual([list]);
  });

  test("tables without rules that stand side by side stay apart", async () => {
    const pay = ["Deduction|Amount", "Tax|520.00", "Pension|150.00", "Insurance|210.00", "Union|9.00"];
    const file = await pagesWith([placed(STOCK, [60, -180, -260]), placed(pay, [320, -500])]);
    expect(await tablesOf(file)).toEqual([STOCK, pay]);
  });

  test("a sideways table on an upright page is read, and Word keeps its text", async () => {
    const prose = Array(4).fill("The stock was counted at the end of the year by the crew of each ship.");
    const sideways = (turn: number) => [
      "other = pymupdf.open()",
      `place(other.new_page(width=300, height=120), 30, [20, -180, -260], ${JSON.stringify(STOCK)})`,
      `page.show_pdf_page(Rect(100, 300, 220, 600), other, rotate=${turn})`,
      placed(prose, [60]),
    ];
    const file = await pagesWith(sideways(90), sideways(270));
    expect((await tablesOf(file)).flat().filter((line) => line !== STOCK[0])).toEqual([
      ...STOCK.slice(1),
      ...STOCK.slice(1),
    ]);
    expect(await zipText((await server.convert(file, "docx")).path, "word/document.xml")).toContain("840.00");
  });

  test("a day and a month with a point between them are no amount", async () => {
    const file = await pagesWith([
      placed(["Op.|Texte|Montant", "10.03|Corde|84,20", "12.10|Voile|300,00", "28.11|Quille|9,90"], [60, 150, -350]),
    ]);
    expect((await sheetOf(file)).rows[2]).toEqual(["12.10", "Voile", 300]);
  });

  test("times with a point are times, by their heading or their order, and prices stay amounts", async () => {
    const headed = ["Ship|Departs|Fare|Miles", "Gull|6.10|6.10|4.20", "Tern|9.45|7.50|9.15", "Puffin|13.05|9.00|3.30"];
    const stops = ["Pier|6.10|7.25|9.40", "Quay|6.18|7.33|9.48", "Mole|6.31|7.46|10.01", "Isle|6.50|8.05|10.20"];
    const prices = ["Tea|2.00|2.50|3.00", "Coffee|3.10|3.50|4.20", "Soup|4.30|5.00|6.50", "Stew|7.00|8.40|9.50"];
    const tables = [headed, ["Stop|Gull|Tern|Puffin", ...stops], ["Dish|Small|Medium|Large", ...prices]];
    const file = await pagesWith(tables.map((lines, at) => placed(lines, [60, -250, -350, -450], 100 + 200 * at)));
    const { rows, styles, warnings } = await sheetOf(file);
    const time = (hours: number, minutes: number) => expect.closeTo((hours + minutes / 60) / 24, 9);
    expect(rows).toContainEqual(["Gull", time(6, 10), 6.1, 4.2]);
    expect(rows).toContainEqual(["Isle", time(6, 50), time(8, 5), time(10, 20)]);
    expect(rows).toContainEqual(["Coffee", 3.1, 3.5, 4.2]);
    expect(styles).toContain('h"."mm');
    expect(warnings).not.toContain("content_lost");
  });

  test("shares that open at 12.35 are no times, but hours from 9.15 until 12.30 are", async () => {
    const shares = ["Share|Open|Close", "Gull|12.35|12.41", "Tern|8.20|8.15", "Puffin|3.05|3.10"];
    const hours = ["Office|From|Until", "Pier|9.15|12.30", "Quay|8.00|17.45", "Mole|10.30|16.00"];
    const file = await pagesWith([shares, hours].map((lines, at) => placed(lines, [60, -250, -350], 100 + 200 * at)));
    const { rows } = await sheetOf(file);
    expect(rows).toContainEqual(["Gull", 12.35, 12.41]);
    expect(rows).toContainEqual(["Pier", expect.closeTo(9.25 / 24, 9), expect.closeTo(12.5 / 24, 9)]);
  });

  test("a bullet without a character starts an item in a cell, but a sign stays unknown", async () => {
    const rows = ["Ship|Cargo", "Gull|\ufffd Rope<br>\ufffd Sails", "Tern|\ufffd 12 tons"].map((row) => row.split("|"));
    expect((await tablesOf(await printed(table(rows, "ruled")))).join()).toMatch(/• Rope.• Sails.*\ufffd 12 tons/);
  });

  test("a card's number below the header does not end the table, and rupees are figures", async () => {
    const entries = ["02 Jul|Rope|Rs. 412", "03 Jul|Main sail|Rs. 1,420", "06 Jul|Keel|Rs. 138", "07 Jul|Mast|Rs. 77"];
    const head = ["Date|Details|Amount", "A JONES|5488-2926-6730-9473|"];
    const file = await pagesWith([placed(head, [60, 180, -450]), placed(entries, [60, 180, -450], 245)]);
    const [lines = [], ...others] = await tablesOf(file);
    expect([lines[0], lines.slice(-4), others]).toEqual([
      expect.stringMatching(/^Date.*Details.*Amount$/),
      entries,
      [],
    ]);
  });
});
