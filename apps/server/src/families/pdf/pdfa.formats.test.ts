import { delimiter, dirname } from "node:path";
import { expect, test } from "vitest";
import { condaProgram } from "../../../test/conda.ts";
import { fromMarkdown } from "../../../test/documents/make.ts";
import { useServer } from "../../../test/harness.ts";
import { drawnPdf, LINKS, pdfOfWords, readPdf } from "../../../test/pdf.ts";
import { program } from "../../../test/programs.ts";

const server = useServer();

/** The clauses that each file breaks, of the level that it claims. */
async function brokenClauses(files: Record<string, { path: string }>) {
  const verapdf = await condaProgram("verapdf", "verapdf=1.31.79");
  const paths = Object.values(files).map(({ path }) => path);
  // It ends with a failure status if any file is invalid. conda-forge puts Java beside it.
  const command = [
    "env",
    "JAVA_OPTS=-XX:TieredStopAtLevel=1",
    `PATH=${dirname(verapdf)}${delimiter}${process.env.PATH}`,
    verapdf,
  ];
  const output = await program([...command, "--format", "json", ...paths]).catch((error) => {
    if (!error.stdout) throw error;
    return error.stdout;
  });
  const { jobs } = JSON.parse(output).report;
  const clausesOf = (path: string) =>
    jobs
      .find((job) => job.itemDetails.name === path)
      .validationResult[0].details.ruleSummaries.map(({ clause, description }) => `${clause} ${description}`);
  return Object.fromEntries(Object.entries(files).map(([name, { path }]) => [name, clausesOf(path)]));
}

test("veraPDF accepts our PDF/A, also after its pages are split, organized and merged", async () => {
  const source = await drawnPdf(`
page = page_of("Report")
page.insert_image(Rect(72, 200, 272, 400), stream=photo(160))
page.draw_rect(Rect(90, 220, 300, 300), fill=(0, 1, 0, 0), fill_opacity=0.5)
page.insert_link({"kind": pymupdf.LINK_URI, "from": Rect(72, 80, 150, 110), "uri": "https://example.com/"})
document.xref_set_key(page.annot_xrefs()[0][0], "F", "0")
page.add_text_annot((300, 100), "A note")
field(page_of("Form"), "name", "Ann")
document.set_toc([[1, "Report", 1], [1, "Form", 2]])
document.set_metadata({"title": "Žofie's report", "author": "Ann"})`);
  const archived = await server.convert(source, "pdf", { pdfa: true });
  expect(
    await readPdf(archived.path, `[${LINKS}[0], [note.info["content"] for note in document[0].annots()][0]]`),
  ).toEqual([["https://example.com/"], "A note"]);
  const markdown = "# Letter\n\nDear [Ann](https://example.com/)\n\n| A | B |\n|---|---|\n| 1 | 2 |";
  const letter = await server.convert(await fromMarkdown("letter.docx", markdown), "pdf", { pdfa: true });
  const claim = 'document.set_xml_metadata(document.get_xml_metadata().replace("part>2<", "part>1<"))';
  const first = await drawnPdf(`document = pymupdf.open(${JSON.stringify(letter.path)})\n${claim}`);
  expect(await program(["pdfinfo", "-meta", first])).toContain("part>1<");
  const tagged = await server.convert(await fromMarkdown("tagged.docx", markdown), "pdf");
  const attach = 'document.embfile_add("sums.csv", b"a,b")\ndocument.set_metadata({"title": "Žofie"})';
  const rich = await drawnPdf(`document = pymupdf.open(${JSON.stringify(tagged.path)})\n${attach}`);
  const whole = await server.convert(rich, "pdf", { pdfa: true });
  const tagsOf = (path: string) => program(["pdfinfo", "-struct-text", path]);
  expect(await tagsOf(whole.path)).toMatch(/H1.*"Letter".*Link.*"Ann".*Table/s);
  expect(await readPdf(whole.path, "document.embfile_get(0).decode()")).toBe("a,b");
  expect(await program(["pdfinfo", "-meta", whole.path])).toContain("Žofie");
  expect(whole.warnings).toEqual([]);
  const results = {
    whole,
    // PDF/A-1 forbids a watermark's transparency.
    stamped: await server.run("stamp", [first], { text: "Draft" }),
    trimmed: await server.run("split", [(await server.run("merge", [letter.path, letter.path])).path]),
    archived,
    letter,
    split: await server.run("split", [archived.path]),
    organized: await server.run("organize", [archived.path], {
      pages: [{ page: 2 }, { page: 1, last: 2, rotate: 90 }],
    }),
    merged: await server.run("merge", [letter.path, letter.path]),
  };
  const { plain, ...found } = await brokenClauses({ ...results, plain: { path: source } });
  expect(found).toEqual(Object.fromEntries(Object.keys(results).map((name) => [name, []])));
  expect(plain.length).toBeGreaterThan(0);

  const mixed = await server.run("merge", [archived.path, await pdfOfWords(["plain"])]);
  const locked = await server.run("protect", [archived.path], { allow: [] });
  for (const { path, warnings } of [mixed, locked]) {
    expect(warnings).toEqual(["pdfa_lost"]);
    expect(await program(["pdfinfo", "-meta", path])).not.toContain("pdfaid:part");
  }
});
