import fc from "fast-check";
import { expect, test } from "vitest";
import { DOT_PNG, workbook } from "../../../../test/documents/make.ts";
import { useServer } from "../../../../test/harness.ts";
import { program } from "../../../../test/programs.ts";

const server = useServer();
const fromCsv = async (content: string) =>
  (await server.convert({ name: "a.csv", content }, "md", { separator: ";" })).content.toString();

test("a workbook becomes titles, pipe tables and notes, as its cells are shown", async () => {
  const source = await workbook(String.raw`import base64, datetime, io
bold, money, date, struck = map(book.add_format, ({"bold": 1}, {"num_format": "$#,##0.00"}, {"num_format": "d mmm yyyy"}, {"font_strikeout": 1}))
sheet = book.add_worksheet("Sales")
sheet.merge_range("B2:E2", "Report", bold)
sheet.merge_range("B4:B5", "Region", bold)
sheet.merge_range("C4:C5", "Port", bold)
sheet.merge_range("D4:E4", "Q1", bold)
sheet.write_row("D5", ["Value", "Paid"], bold)
sheet.merge_range("B6:B7", "North", book.add_format())
for row, port in ((5, "a|b"), (6, "two\nlines"), (7, "unseen"), (9, "Total")):
    sheet.write(row, 2, port)
    sheet.write(row, 3, 1000.5 * row, money)
    sheet.write_datetime(row, 4, datetime.datetime(2024, 3, row), date)
sheet.set_row(7, options={"hidden": 1})
sheet.write("B12", "* Provisional")
sheet.write_row("B14", ["Site", "Link", "Old"], bold)
sheet.write("B15", "<b>Home")
sheet.write_url("C15", "https://example.com/(a)", string="our site")
sheet.write("D15", "gone", struck)
sheet.write("B16", True)
sheet.write_formula("C16", '=HYPERLINK("https://example.org","org")', None, "org")
sheet.write_comment("B16", "unseen")
sheet.write("G15", "unseen")
sheet.set_column("G:G", options={"hidden": 1})
sheet.insert_image("J2", "a.png", {"image_data": io.BytesIO(base64.b64decode("${DOT_PNG}")), "description": "Logo"})
sheet = book.add_worksheet("Side by side")
for row, cells in enumerate([["Item", "Count", None, "City", "Berths"], ["Rope", 1, None, "Oslo", 7], ["Sail", 2]]): sheet.write_row(row, 0, cells)
book.add_worksheet("Empty")
sheet = book.add_worksheet("Secret")
sheet.write("A1", "unseen, like all of this sheet")
sheet.hide()`);
  const { content, outputs, warnings } = await server.convert(source, "md", { pictures: "files" });
  expect(warnings.sort()).toEqual(["comments_lost", "formulas_lost", "hidden_sheets_lost"]);
  expect(content.toString()).toBe(String.raw`# Sales

## Report

| Region | Port | Q1 / Value | Q1 / Paid |
| --- | --- | --: | --- |
| North | a\|b | $5,002.50 | 5 Mar 2024 |
| North | two<br>lines | $6,003.00 | 6 Mar 2024 |
|  | Total | $9,004.50 | 9 Mar 2024 |

\* Provisional

| Site | Link | Old |
| --- | --- | --- |
| \<b>Home | [our site](https://example.com/%28a%29) | ~~gone~~ |
| TRUE | [org](https://example.org) |  |

![Logo](${outputs[1]?.name})

# Side by side

| Item | Count |
| --- | --: |
| Rope | 1 |
| Sail | 2 |

| City | Berths |
| --- | --: |
| Oslo | 7 |
`);
});

test("a CSV gives the same table with a title, empty rows and empty columns, and keeps its spelling", async () => {
  const table = "| Port | Zip | Fee |\n| --- | --: | --: |\n| Bergen | 05003 | 1.234,50 |\n| Oslo | 00150 | 7 |\n";
  expect(await fromCsv("Port;Zip;Fee\nBergen;05003;1.234,50\nOslo;00150;7\n")).toBe(`# a\n\n${table}`);
  const spaced = ";Fees;;;\n\n;Port;Zip;;Fee\n\n;Bergen;05003;;1.234,50\n;;;;\n;Oslo;00150;;7\n";
  expect(await fromCsv(spaced)).toBe(`# a\n\nFees\n\n${table}`);
  const pairs = "|  |  |\n| --- | --- |\n| Account: | Harbour |\n| Month: | March |\n";
  const exported = "Account:;Harbour\nMonth:;March\nPort;Zip;Fee\nBergen;05003;1.234,50\nOslo;00150;7\n";
  expect(await fromCsv(exported)).toBe(`# a\n\n${pairs}\n${table}`);
  expect(await fromCsv("1;2\n3;4\n")).toBe("# a\n\n|  |  |\n| --: | --: |\n| 1 | 2 |\n| 3 | 4 |\n");
});

test("any text of a cell is shown as it was typed", async () => {
  const signs = fc.constantFrom(..."ab1_*`~[]()<>|\\&#;!$/^".split(""), "&amp;", "<b>", "~~", "__");
  const texts = fc.sample(fc.string({ unit: signs, minLength: 1, maxLength: 8 }), { seed: 7, numRuns: 400 });
  const markdown = await fromCsv(`Key;Text\n${texts.map((text, index) => `${index};"${text}"`).join("\n")}`);
  const render =
    "import cmarkgfm, sys; print(cmarkgfm.markdown_to_html_with_extensions(sys.stdin.read(), 0, ['table', 'strikethrough']))";
  const page = await program(["python3", "-c", render], { input: markdown });
  const asHtml = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  expect([...page.matchAll(/<td>(.*)<\/td>/g)].map(([, cell]) => cell)).toEqual(texts.map(asHtml));
});
