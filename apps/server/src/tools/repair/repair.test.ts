import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { refusal, useServer } from "../../../test/harness.ts";
import { BOOKMARKS, encrypted, pageTexts, pdfOfWords, readPdf } from "../../../test/pdf.ts";
import { program, scratchPath } from "../../../test/programs.ts";

const server = useServer();
const WORDS = Array.from({ length: 30 }, (_, index) => `word${index + 1}`);
const book = async () => readFile(await pdfOfWords(WORDS), "latin1");
const named = (text: string) => ({ name: "book.pdf", content: Buffer.from(text, "latin1") });
const blanked = (text: string, object: number) =>
  text.replace(new RegExp(`\n${object} 0 obj.*?endobj`, "s"), (found) => "\0".repeat(found.length));
const OFFER = { code: "damaged_file", params: { reason: "repairable", tool: "repair" } };

test("a cut-off file is refused with the offer, and its repair names the lost pages", async () => {
  const text = await book();
  const cut = await readPdf(await pdfOfWords(WORDS), "document[27].xref");
  const file = named(text.slice(0, text.indexOf(`\n${cut} 0 obj`) + 20));
  const upload = await server.upload(file);
  expect([upload.problem, upload.refusals.split]).toMatchObject([OFFER, OFFER]);
  expect(upload.tools).toContain("repair");

  const { path, job } = await server.run("repair", [file]);
  expect(await pageTexts(path)).toEqual(WORDS.slice(0, 27));
  expect(job.warnings).toMatchObject([
    { code: "pdf_pages_lost", params: { recovered: 27, total: 30, pages: "28, 29, 30" } },
    { code: "pdf_parts_lost" },
  ]);
  await program(["qpdf", "--check", path]);
});

test("no page goes missing unnoticed: not by a destroyed object, nor by a low count", async () => {
  const text = await book();
  const objects = await readPdf(await pdfOfWords(WORDS), "[document[1].xref, *document[1].get_contents()]");
  for (const object of objects) {
    const file = named(blanked(text, object));
    expect(await refusal(server.convert(file, "txt"))).toMatchObject(OFFER);
    const { path, job } = await server.run("repair", [file]);
    expect(job.warnings[0]).toMatchObject({ code: "pdf_pages_lost", params: { pages: "2" } });
    expect((await readPdf(path, BOOKMARKS))[1]).toEqual([1, "word3", 2]);
  }
  const miscounted = named(text.replace("/Pages/Count 30", "/Pages/Count 20"));
  expect(await refusal(server.convert(miscounted, "txt"))).toMatchObject(OFFER);
  expect(await pageTexts((await server.run("repair", [miscounted])).path)).toEqual(WORDS);
});

test("pages are found without the header, the catalog and their list, and a lost font is replaced", async () => {
  const font = await readPdf(await pdfOfWords(WORDS), "document[0].get_fonts()[0][0]");
  const text = [1, 2, font].reduce(blanked, await book());
  const { path, warnings } = await server.run("repair", [named(text.slice(8, text.lastIndexOf("\nxref")))]);
  expect(await pageTexts(path)).toEqual(WORDS);
  expect(warnings).toEqual(["pdf_page_list_lost", "pdf_pages_incomplete", "pdf_parts_lost"]);
});

test("a file made for the web still tells its count when its list of pages is gone", async () => {
  const path = scratchPath("web.pdf");
  await program(["qpdf", "--linearize", await pdfOfWords(WORDS), path]);
  const [text, cut] = [await readFile(path, "latin1"), await readPdf(path, "document[4].xref")];
  const repaired = await server.run("repair", [named(text.slice(0, text.indexOf(`\n${cut} 0 obj`)))]);
  expect(await pageTexts(repaired.path)).toEqual(WORDS.slice(0, 4));
  expect(repaired.job.warnings[0]).toMatchObject({ code: "pdf_pages_lost", params: { recovered: 4, total: 30 } });
});

test("damage inside a page names its file, among several", async () => {
  const content = Buffer.from(await book(), "latin1");
  const stream = await readPdf(await pdfOfWords(WORDS), "document[1].get_contents()[0]");
  const start = content.indexOf("stream", content.indexOf(`\n${stream} 0 obj`)) + 9;
  const files = [await pdfOfWords(["a"]), { name: "bad.pdf", content: content.fill(0xff, start, start + 20) }];
  expect(await refusal(server.run("merge", files))).toMatchObject({ params: { ...OFFER.params, input: 1 } });
});

test("a protected file stays protected, and a file without a page gets no offer", async () => {
  const locked = named((await readFile(await encrypted(await pdfOfWords(["a"]), "key"), "latin1")).slice(0, -22));
  expect((await refusal(server.run("repair", [locked]))).code).toBe("password_required");
  const { path, warnings } = await server.run("repair", [locked], { password: "key" });
  expect([await pageTexts(path, "key"), warnings]).toEqual([["a"], ["pdf_all_recovered", "pdf_parts_lost"]]);
  await expect(pageTexts(path)).rejects.toThrow(/password/);

  const { problem, tools } = await server.upload(named((await book()).slice(0, 120)));
  expect([problem?.code, problem?.params, tools]).toEqual(["damaged_file", { format: "PDF" }, ["archive"]]);
});
