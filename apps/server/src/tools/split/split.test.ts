import { expect, test } from "vitest";
import { refusal, useServer } from "../../../test/harness.ts";
import { KEPT_LETTERS, lastPageOf, letteredPdf, lettersInFonts } from "../../../test/lettered-pdf.ts";
import { drawnPdf, encrypted, pageTexts, pdfOfWords } from "../../../test/pdf.ts";
import { program } from "../../../test/programs.ts";
import { RICH_WORDS, richPdf, taggedTexts, wordsLeftIn } from "../../../test/rich-pdf.ts";

const server = useServer();
const textsOf = (outputs: { path: string }[], password = "") =>
  Promise.all(outputs.map(({ path }) => pageTexts(path, password)));

test("by default each page is a part, with its own tags and nothing of the others", async () => {
  const { outputs } = await server.run("split", [await richPdf()]);
  expect(outputs.map(({ name }) => name)).toEqual([1, 2, 3, 4].map((number) => `trees-0${number}.pdf`));
  const alone = RICH_WORDS.map((word) => [word]);
  expect(await Promise.all(outputs.map(({ path }) => wordsLeftIn(path)))).toEqual(alone);
  expect(await Promise.all(outputs.map(({ path }) => taggedTexts(path)))).toEqual(alone);
});

test("each kind of font loses the letters of other parts, and draws its own as before", async () => {
  const source = await letteredPdf();
  const { outputs } = await server.run("split", [source]);
  expect(await lettersInFonts(outputs[1].path)).toEqual(KEPT_LETTERS);
  expect(await lastPageOf(outputs[1].path)).toEqual(await lastPageOf(source));
});

test("parts of a protected file keep both its passwords and its restrictions", async () => {
  const file = await encrypted(await pdfOfWords(["a", "b", "c"]), "sésame");
  const { outputs, path, warnings } = await server.run("split", [file], { password: "sésame", ranges: ["3,1", "2-"] });
  expect([await textsOf(outputs, "sésame"), warnings]).toEqual([
    [
      ["c", "a"],
      ["b", "c"],
    ],
    [],
  ]);
  await expect(pageTexts(path)).rejects.toThrow(/password/);
  expect(await program(["pdfinfo", "-opw", "owner", path])).toMatch(/copy:no .*AES-256/);
});

const TWO_PAGES_IN_ONE_FONT = `
for word in "ab":
    (page := document.new_page()).insert_font("own", fontbuffer=pymupdf.Font("tiro").buffer)
    page.insert_text((72, 100), word, fontname="own")`;

test("many parts, which two processes write, stay in order and keep their password and widths", async () => {
  const ranges = Array.from({ length: 301 }, (_, index) => (index === 151 ? "2" : "1"));
  const file = await encrypted(await drawnPdf(TWO_PAGES_IN_ONE_FONT), "sésame");
  const { outputs } = await server.finish(await server.start("split", [file], { ranges, password: "sésame" }));
  const around = await Promise.all(outputs.slice(150, 153).map((output) => server.download(output)));
  expect([outputs.length, around[1].name, await textsOf(around, "sésame")]).toEqual([
    301,
    "protected-152.pdf",
    [["a"], ["b"], ["a"]],
  ]);
  await expect(pageTexts(around[0].path)).rejects.toThrow(/password/);
  const widthOf = (path: string) => program(["pdftotext", "-upw", "sésame", "-l", "1", "-bbox", path, "-"]);
  expect((await widthOf(around[0].path)).match(/<word.*/)?.[0]).toBe((await widthOf(file)).match(/<word.*/)?.[0]);
});

test("bookmarks start the parts and name them, also under a single title", async () => {
  const outline = `[[1, "Book", 1], [2, "One: a/b?", 2], [3, "Detail", 3], [2, "Two", 4]]`;
  const file = await pdfOfWords(["a", "b", "c", "d"], "book.pdf", `document.set_toc(${outline})`);
  const { outputs } = await server.run("split", [file], { by_bookmarks: true });
  expect(outputs.map(({ name }) => name)).toEqual(["book-01.pdf", "book-02-One a_b.pdf", "book-03-Two.pdf"]);
  expect(await textsOf(outputs)).toEqual([["a"], ["b", "c"], ["d"]]);
});

test("parts fit the size, except a page that is larger by itself", async () => {
  const file = await drawnPdf(`
for number, side in enumerate([160, 168, 176, 400, 184, 152], 1):
    page_of(str(number)).insert_image(Rect(72, 200, 272, 400), stream=photo(side))`);
  const { outputs, job } = await server.run("split", [file], { max_bytes: 40_000 });
  expect(await textsOf(outputs)).toEqual([["1", "2"], ["3"], ["4"], ["5", "6"]]);
  expect(outputs.map(({ content }) => content.length <= 40_000)).toEqual([true, true, false, true]);
  expect(job.warnings).toMatchObject([{ code: "page_too_large", params: { pages: "4" } }]);

  const errorOf = async (options: object) => (await refusal(server.run("split", [file], options))).error;
  expect(await errorOf({ by_bookmarks: true })).toMatch(/no bookmarks/);
  expect(await errorOf({ every: 2, max_bytes: 9 })).toMatch(/only one/);
  expect(await errorOf({ ranges: ["7-"] })).toMatch(/no page 7/);
});
