import { expect, test } from "vitest";
import { type TestFile, useServer } from "../../../../test/harness.ts";
import { drawnPdf } from "../../../../test/pdf.ts";

const server = useServer();

async function converted(file: TestFile, target: string, options = {}) {
  const { content, warnings } = await server.convert(file, target, options);
  expect(warnings.filter((code) => code.startsWith("content_"))).toEqual([]);
  return content.toString();
}

const HELPERS = `
def put(page, x, y, text, size=11, font="helv"):
    page.insert_text((x, y), text, fontsize=size, fontname=font)
    return x + pymupdf.get_text_length(text, font, size)
`;

const report = drawnPdf(`${HELPERS}
for number in (1, 2, 3):
    page = document.new_page()
    put(page, 72, 40, "Yearbook of the Port", 9)
    put(page, 72, 810, f"Pilots' Guild, page {number}", 9)
page = document[0]
put(page, 72, 100, "Moorings", 18, "hebo")
put(page, put(page, 72, 130, "Berths are free on Sundays."), 126, "1", 7)
put(page, 72, 165, "1.1 Gear", font="hebo")
for row, (x, marker, text) in enumerate([(72, "1.", "hoist"), (96, "a)", "jib"), (96, "b)", "main"), (72, "2.", "steer")]):
    put(page, x, 190 + 15 * row, marker)
    put(page, x + 24, 190 + 15 * row, text)
put(page, 72, 280, "if tide:", font="cour")
put(page, 98.4, 293, "sail()", font="cour")
page.insert_image(Rect(72, 320, 172, 420), stream=photo(64))
put(page, 72, 435, "Figure 1: The quay")
put(page, 72, 700, "Every vessel that arrives before dawn has to wait outside for the pilot, who comes")
put(page, 72, 714, "out in a small boat and climbs the ladder, and who then takes the ship through the")
put(page, put(page, 72, 756, "1", 6), 760, " Except in winter.", 9)
put(document[1], 72, 100, "narrow channel.")
put(document[2], 72, 100, "Dues", 18, "hebo")
put(document[2], 72, 130, "J. Smith collects them.")`);

test("Markdown has the document's structure, and no running text", async () => {
  expect((await converted(await report, "md", { pictures: "omit" })).trim().split("\n\n")).toEqual([
    "# Moorings",
    "Berths are free on Sundays.[^1]",
    "## 1.1 Gear",
    "1. hoist\n   - a) jib\n   - b) main\n2. steer",
    "```\nif tide:\n    sail()\n```",
    "Figure 1: The quay",
    expect.stringMatching(/^Every vessel .* who comes out in .* through the narrow channel\.$/),
    "# Dues",
    "J. Smith collects them.",
    "[^1]: Except in winter.",
  ]);
});

test("with marks each word stands under its page, and pictures can lie beside the text", async () => {
  const { outputs, content } = await server.convert(await report, "md", { pictures: "files", page_marks: true });
  expect(content.toString()).toMatch(/^<!-- page 1 -->\n\n# Moorings.*the\n\n<!-- page 2 -->\n\nnarrow channel/s);
  expect(outputs).toHaveLength(2);
  expect(content.toString()).toContain(`![](${outputs[1]?.name})`);
});

test("HTML nests its lists, and links its notes", async () => {
  const html = (await converted(await report, "html")).replaceAll(/ dir="auto"|\n/g, "");
  expect(html).toContain('<li>hoist<ol type="a" start="1"><li>jib</li><li>main</li></ol></li><li>steer</li></ol>');
  expect(html).toMatch(/<figure><img [^>]+><figcaption>Figure 1: The quay<\/figcaption>/);
  expect(html).toMatch(/href="#note-1".*<p id="note-1">.*Except in winter/);
});

test("what only looks like running text stays", async () => {
  const file = await drawnPdf(`${HELPERS}
for number in (1, 2, 3):
    page = document.new_page()
    put(page, 72, 90, f"Exercise {number}", font="hebo")
    put(page, 72, 130, "Tie the knot that the picture shows, and then untie it.")
    put(page, 72, 810, "Account 4711 0815", 9)`);
  const text = await converted(file, "txt");
  expect(text.match(/Exercise \d|Account 4711 0815/g)).toEqual([
    "Exercise 1",
    "Exercise 2",
    "Exercise 3",
    "Account 4711 0815",
  ]);
});

test("columns are read in turn and each word once, whatever their number and drawing order", async () => {
  const file = await drawnPdf(`
import itertools, random
random.seed(1)
numbers = itertools.count()
def line(width):
    text = f"w{next(numbers)}w"
    while pymupdf.get_text_length(text, "helv", 8) < width - 25:
        text += " " + random.choice(["pilots", "guide", "every", "arriving", "vessel", "in", "at", "dawn"])
    return text
for _ in range(8):
    page, top, lines = document.new_page(), 140, []
    for _ in range(3):
        count, rows = random.randint(1, 3), random.randint(5, 10)
        lines.append((60, top, line(480)))
        lines += [(60 + 495 / count * x, top + 26 + 10 * y, line(495 / count - 20)) for x in range(count) for y in range(rows)]
        top += 50 + 10 * rows
    for x, y, text in random.choice([lines, sorted(lines, key=lambda each: each[1]), lines[::-1]]):
        page.insert_text((x, y), text, fontsize=8)`);
  const numbers = [...(await converted(file, "txt")).matchAll(/w(\d+)w/g)].map(([, number]) => Number(number));
  expect(numbers.length).toBeGreaterThan(200);
  expect(numbers).toEqual(numbers.map((_, index) => index));
});

test("tags say what is a heading, and drawn bullets make a list", async () => {
  const file = await drawnPdf(`
page, root, elements = document.new_page(), document.get_new_xref(), []
for at, (kind, text) in enumerate([("H1", "Harbour"), ("H2", "Gear"), ("P", "Not a heading"), ("LI", "rope"), ("LI", "sail")]):
    page.insert_text((90, 150 + 30 * at), text, fontname="hebo" if kind == "P" else "helv")
    stream = page.get_contents()[-1]
    document.update_stream(stream, f"/{kind}<</MCID {at}>>BDC ".encode() + document.xref_stream(stream) + b" EMC")
    elements.append(document.get_new_xref())
    document.update_object(elements[-1], f"<</S/{kind}/P {root} 0 R/Pg {page.xref} 0 R/K {at}>>")
    if kind == "LI": page.draw_circle((80, 146 + 30 * at), 2, fill=(0, 0, 0))
children = " ".join(f"{each} 0 R" for each in elements)
document.update_object(root, f"<</Type/StructTreeRoot/K[{children}]/ParentTree<</Nums[0[{children}]]>>>>")
document.xref_set_key(document.pdf_catalog(), "StructTreeRoot", f"{root} 0 R")
document.xref_set_key(page.xref, "StructParents", "0")`);
  expect(await converted(file, "md")).toBe("# Harbour\n\n## Gear\n\n**Not a heading**\n\n- rope\n- sail\n");
});
