import { expect, test } from "vitest";
import { DOT_PNG, fromMarkdown, fromPython } from "../../../../../test/documents/make.ts";
import { pdfPages, pdfText, zipText } from "../../../../../test/documents/read.ts";
import { useServer } from "../../../../../test/harness.ts";
import { describePlan, Planner } from "../../../../tools/convert/planner.ts";
import { ENGINES } from "../../../engines.ts";

const server = useServer();
const book = () => fromMarkdown("book.epub", "% Tides\n\n# One\n\nHarbour 東京");

test("a book becomes a PDF on the paper asked for", async () => {
  const { path } = await server.convert(await book(), "pdf", { page_size: "a5" });
  expect(await pdfText(path)).toMatch(/Harbour\s+東京/);
  expect((await pdfPages(path)).height).toBeCloseTo(595, -1);
});

test("calibre prints a book where Chromium is not installed", () => {
  const engines = ENGINES.filter(({ needs }) => !needs.programs?.includes("chromium"));
  const plan = new Planner(engines).plan({ family: "document", format: "epub", has: [] }, "pdf");
  expect(describePlan(plan ?? [])).toBe("calibre > pdf");
});

test("AZW is a Kindle file that keeps the book's own title", async () => {
  const { name, content } = await server.convert(await book(), "azw");
  expect([name, content.toString("latin1", 0, 5), content.toString("latin1", 60, 68)]).toEqual([
    "book.azw",
    "Tides",
    "BOOKMOBI",
  ]);
});

test("a document without a title takes the user's name for it", async () => {
  for (const source of [await fromMarkdown("Письмо - 2.docx", "Hello"), { name: "Письмо - 2.txt", content: "Hello" }]) {
    expect(await zipText((await server.convert(source, "epub")).path, "*.opf")).toContain("<dc:title>Письмо - 2<");
  }
});

test("equations reach EPUB, and other books by way of it", async () => {
  const source = await fromMarkdown("sums.docx", "Energy $E=mc^2$");
  expect(await zipText((await server.convert(source, "epub")).path, "*html")).toContain("<msup>");
  const { content, warnings } = await server.convert(source, "fb2");
  expect([content.toString(), warnings]).toEqual([expect.stringContaining("E = mc<sup>2</sup>"), []]);
});

test("a comic keeps every page", async () => {
  const comic = await fromPython(
    "comic.cbz",
    `import base64, zipfile
with zipfile.ZipFile(path, "w") as file:
    for page in "123": file.writestr(f"{page}.png", base64.b64decode("${DOT_PNG}"))`,
  );
  const pages = await zipText((await server.convert(comic, "epub")).path, "*html");
  expect(pages.match(/<img /g)).toHaveLength(3);
});
