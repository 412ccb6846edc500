import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { refusal, useServer } from "../../../test/harness.ts";
import { BOOKMARKS, drawnPdf, encrypted, FIELDS, LINKS, pageTexts, pdfOfWords, readPdf } from "../../../test/pdf.ts";
import { program } from "../../../test/programs.ts";
import { RICH_WORDS, richPdf, taggedTexts, wordsLeftIn } from "../../../test/rich-pdf.ts";
import { organizeTool } from "./index.ts";

const server = useServer();

test("the kept pages keep all that is theirs, and the others leave nothing", async () => {
  const file = await richPdf();
  expect(await wordsLeftIn(file)).toEqual(RICH_WORDS);
  const pages = [{ page: 4, last: 3 }, { page: 3, rotate: -90 }, { page: 1 }];
  const { path, job } = await server.run("organize", [file], { pages });
  const order = ["damson", "cedar", "cedar", "alder"];

  expect(await wordsLeftIn(path)).toEqual(["alder", "cedar", "damson"]);
  expect(job.warnings).toMatchObject([{ code: "pdf_links_removed", params: { links: 1 } }]);
  expect(await taggedTexts(path)).toEqual(order);
  const catalog = (key: string) => `document.xref_get_key(document.pdf_catalog(), "${key}")[1]`;
  const facts = {
    bookmarks: BOOKMARKS,
    fields: FIELDS,
    links: LINKS,
    places: `{name: place["page"] + 1 for name, place in document.resolve_names().items()}`,
    pages: "[[page.rotation, page.get_label(), len(list(page.annots()))] for page in document]",
    hiddenLayers: `sorted(document.get_ocgs()[xref]["name"] for xref in document.get_layer()["off"])`,
    whole: `[document.metadata["title"], document.embfile_names(), ${catalog("Lang")}, ${catalog("OpenAction")}]`,
    beads: `[document.xref_get_key(page.xref, "B")[0] for page in document]`,
  };
  const asked = Object.entries(facts).map(([name, expression]) => `"${name}": ${expression}`);
  expect(await readPdf(path, `{${asked.join()}}`)).toEqual({
    bookmarks: [
      [1, "alder", 4],
      [1, "cedar", 2],
      [1, "damson", 1],
    ],
    fields: ["tree.f3", "tree.f2", "tree_2.f2", "tree.f0"].map((name, index) => [name, order[index]]),
    links: [[4], [1], [1], []],
    places: { place0: 4, place2: 2, place3: 1 },
    pages: [
      [0, "iv", 1],
      [0, "iii", 1],
      [270, "iii", 1],
      [0, "i", 1],
    ],
    hiddenLayers: ["alder", "cedar", "damson"],
    whole: ["Trees", ["data.csv"], "cs", "null"],
    beads: ["array", "array", "null", "array"],
  });
  await program(["qpdf", "--check", path]);
});

test("tags follow pages that alternate between files, in a merge too", async () => {
  const file = await richPdf();
  const pages = [{ page: 1 }, { input: 1, page: 4 }, { page: 2 }];
  expect(await taggedTexts((await server.run("organize", [file, file], { pages })).path)).toEqual([
    "alder",
    "damson",
    "birch",
  ]);
  const merged = await server.run("merge", [file, file]);
  expect([await taggedTexts(merged.path), merged.warnings]).toEqual([[...RICH_WORDS, ...RICH_WORDS], []]);
});

test("a rotation adds to a page's own, drops earlier revisions, and keeps only a signature's picture", async () => {
  const file = await drawnPdf(`
page = page_of("draft")
page.set_rotation(90)
field(page, "signer", "Signed by Ann")
xref = next(page.widgets()).xref
document.xref_set_key(xref, "FT", "/Sig")
document.xref_set_key(xref, "V", "<</ByteRange[0 1 2 3]/Contents(seal)>>")
document.xref_set_key(document.pdf_catalog(), "AcroForm/SigFlags", "3")
document.set_metadata({"title": "Earlier"})`);
  const revise = `import pymupdf, sys; d = pymupdf.open(sys.argv[1]); d.set_metadata({"title": "Later"}); d.saveIncr()`;
  await program(["python3", "-c", revise, file]);
  expect([(await server.upload(file)).details.signed, (await readFile(file)).includes("Earlier")]).toEqual([
    true,
    true,
  ]);

  const { path, content, warnings } = await server.run("organize", [file], { rotate: 180 });
  expect(warnings).toEqual(["pdf_signature_lost"]);
  expect(await readPdf(path, `[document[0].rotation, ${FIELDS}]`)).toEqual([270, []]);
  expect(content.toString("latin1")).not.toMatch(/Earlier|ByteRange/);
  expect((await pageTexts(path))[0]).toContain("Signed by Ann");
});

test("the result has the protection of a protected input, and a missing page is named", async () => {
  const plain = await pdfOfWords(["open"]);
  const files = [plain, await encrypted(await pdfOfWords(["shut"]), "sésame")];
  const { path, warnings } = await server.run("organize", files, { passwords: ["", "sésame"] });
  expect([await pageTexts(path, "sésame"), warnings]).toEqual([["open", "shut"], ["pdf_protection_shared"]]);
  await expect(pageTexts(path)).rejects.toThrow(/password/);
  expect((await refusal(server.run("organize", [plain], { pages: [{ page: 2 }] }))).error).toMatch(/no page 2/);
  expect((await refusal(server.run("organize", [plain], { pages: [{ input: 1, page: 1 }] }))).error).toMatch(/input 1/);
});

test("the files' sizes together decide the cost", async () => {
  const input = { name: "a.pdf", size: 30 * 2 ** 20, findings: { facts: { family: "pdf", format: "pdf" } } };
  expect(await organizeTool.admit({ inputs: [input], options: {} })).toBe("light");
  expect(await organizeTool.admit({ inputs: [input, input], options: {} })).toBe("heavy");
});
