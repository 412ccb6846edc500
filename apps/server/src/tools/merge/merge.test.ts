import { expect, test } from "vitest";
import { fromMarkdown } from "../../../test/documents/make.ts";
import { refusal, useServer } from "../../../test/harness.ts";
import { BOOKMARKS, drawnPdf, encrypted, FIELDS, LINKS, pageTexts, pdfOfWords, readPdf } from "../../../test/pdf.ts";
import { program } from "../../../test/programs.ts";
import { smallPicture } from "../../../test/samples.ts";

const server = useServer();

test("pages follow the order and the ranges, with each file's bookmarks under its name", async () => {
  const files = [await pdfOfWords(["x", "y", "z"], "Žofie.pdf"), await pdfOfWords(["a"], "b.pdf")];
  const { name, path } = await server.run("merge", files, { pages: ["3,1", ""] });
  expect(name).toBe("Žofie-merged.pdf");
  expect(await pageTexts(path)).toEqual(["z", "x", "a"]);
  expect(await readPdf(path, BOOKMARKS)).toEqual([
    [1, "Žofie", 1],
    [2, "x", 2],
    [2, "z", 1],
    [1, "b", 3],
    [2, "a", 3],
  ]);
  await program(["qpdf", "--check", path]);
});

test("links stay within their own file, although both name their places alike", async () => {
  const file = await pdfOfWords(
    ["contents", "chapter"],
    "book.pdf",
    `
document.xref_set_key(document.pdf_catalog(), "Names", f"<</Dests<</Names[(one)[{document[1].xref} 0 R/XYZ 0 0 0]]>>>>")
link = "<</Subtype/Link/Rect[9 9 99 99]/A<<%s>>>>"
document.xref_set_key(document[0].xref, "Annots", f"[{link % '/S/GoTo/D(one)'}{link % '/S/URI/URI(https://example.com/)'}]")`,
  );
  const { path } = await server.run("merge", [file, file, file], { pages: ["", "", "1"] });
  const outside = "https://example.com/";
  expect(await readPdf(path, LINKS)).toEqual([[2, outside], [], [4, outside], [], [outside]]);
});

test("fields of one name keep their own values, and those of pages left out stay out", async () => {
  const form = (value: string) => drawnPdf(`field(page_of(), "name", "${value}"); field(page_of(), "pin", "secret")`);
  const files = await Promise.all(["Ann", "Bob", "Cy"].map(form));
  const { path } = await server.run("merge", files, { pages: ["1", "1", "1"] });
  expect(await readPdf(path, FIELDS)).toEqual([
    ["name", "Ann"],
    ["name_2", "Bob"],
    ["name_3", "Cy"],
  ]);
  expect(await readPdf(path, "document.is_form_pdf")).toBe(3);
  expect(await program(["qpdf", "--qdf", path, "-"])).not.toContain("secret");
});

test("hidden layers stay hidden, and attached files come along", async () => {
  const file = await drawnPdf(`
page_of("shown").insert_text((72, 200), "hidden", oc=document.add_ocg("Draft", on=False))
document.embfile_add("data.csv", b"1,2")`);
  const { path } = await server.run("merge", [file, file]);
  expect(await pageTexts(path)).toEqual(["shown", "shown"]);
  expect(await readPdf(path, "document.embfile_count()")).toBe(2);
});

test("pictures and documents are converted first", async () => {
  const { path } = await server.run("merge", [await smallPicture(), await fromMarkdown("letter.docx", "Dear Ann")]);
  expect(await pageTexts(path)).toEqual(["", "Dear Ann"]);
});

test("each file has its own password, which the result keeps, and an error names its file", async () => {
  const plain = await pdfOfWords(["open"]);
  const files = [plain, await encrypted(plain, "key")];
  expect(await refusal(server.run("merge", files))).toMatchObject({
    code: "password_required",
    params: { name: "protected.pdf", input: 1 },
  });
  const { path, warnings } = await server.run("merge", files, { passwords: ["", "key"] });
  expect([await pageTexts(path, "key"), warnings]).toEqual([["open", "open"], ["pdf_protection_shared"]]);
  await expect(pageTexts(path)).rejects.toThrow("Incorrect password");
});

test("pages keep their labels, and those without one show their new place", async () => {
  const rules = "[0<</S/r>> 2<</S/D/P(A-)/St 7>> 3<</P(Cover)>>]";
  const labelled = (nums: string) => `document.xref_set_key(document.pdf_catalog(), "PageLabels", "<</Nums${nums}>>")`;
  const book = await pdfOfWords(["a", "b", "c", "d"], "book.pdf", labelled(rules));
  const counted = await pdfOfWords(["x", "y"], "counted.pdf", labelled("[0<</S/D>>]"));
  const { path, warnings } = await server.run("merge", [book, counted, book], { pages: ["", "", "3,2"] });
  const script = "import pikepdf, sys; pdf = pikepdf.open(sys.argv[1]); print(*(page.label for page in pdf.pages))";
  expect(await program(["python3", "-c", script, path])).toBe("i ii A-7 Cover 5 6 A-7 ii\n");
  expect(warnings).toEqual([]);
});

test.each([
  ["AcroForm/XFA", "[(template) null]"],
  ["AcroForm/CO", "[1 0 R]"],
])("a form's %s warns when fields are renamed or left out, and not when the file stays whole", async (key, value) => {
  const file = await drawnPdf(`
field(page_of(), "sum", "3"); field(page_of(), "part", "1")
document.xref_set_key(document.pdf_catalog(), "${key}", "${value}")`);
  expect((await server.run("merge", [file, file])).warnings).toEqual(["pdf_form_logic_lost"]);
  expect((await server.convert(file, "pdf", { pages: "1" })).warnings).toEqual(["pdf_form_logic_lost"]);
  expect((await server.run("merge", [file])).warnings).toEqual([]);
  expect((await server.upload(file)).losses.txt).toEqual(["pdf_form_flattened"]);
});
