import { readFile } from "node:fs/promises";
import { PDF_FORMATS } from "@filewright/protocol/catalogue";
import { expect } from "vitest";
import { makeRar } from "../../../test/archives/rar.ts";
import { makeZip } from "../../../test/archives/zip.ts";
import { type TestFile, useServer } from "../../../test/harness.ts";
import { pageTexts, pdfOfWords, readPdf } from "../../../test/pdf.ts";
import { magick } from "../../../test/pictures.ts";
import { provesFormats } from "../../../test/proves-formats.ts";

const server = useServer();
const COLOURS = "[[round(value / 255) for value in page.get_pixmap().pixel(5, 5)] for page in document]";
const RED_THEN_BLUE = [
  [1, 0, 0],
  [0, 0, 1],
];

const twoPages = () =>
  pdfOfWords(
    ["first", "second"],
    "pages.pdf",
    `
for page, colour in zip(document, [(1, 0, 0), (0, 0, 1)]): page.draw_rect(Rect(0, 0, 40, 40), fill=colour, color=None)`,
  );

async function expectPages(file: TestFile, format: string) {
  expect((await server.upload(file)).format).toBe(format);
  const { path } = await server.convert(file, "pdf");
  expect(await readPdf(path, COLOURS)).toEqual(RED_THEN_BLUE);
  return path;
}

async function thereAndBack(source: TestFile, format: string) {
  const { path } = await server.convert(source, format);
  return { there: path, back: await expectPages(path, format) };
}

/** Out of order, in two picture formats, and among files that are no pages. */
async function comicMembers() {
  return [
    { name: "book/10.webp", data: await readFile(await magick("b.webp", "-size", "60x80", "xc:blue")) },
    { name: "book/9.jpg", data: await readFile(await magick("a.jpg", "-size", "60x80", "xc:red")) },
    { name: "__MACOSX/book/._9.jpg", data: Buffer.from("resource fork") },
  ];
}

const zippedComic = async (name: string) => ({ name, content: makeZip(await comicMembers()) });

function openXps() {
  const space = "http://schemas.openxps.org/oxps/v1.0";
  const page = (colour: string) =>
    `<FixedPage xmlns="${space}" Width="96" Height="96" xml:lang="en"><Path Fill="${colour}" Data="M0,0 L96,0 96,96 0,96Z"/></FixedPage>`;
  const parts = {
    "_rels/.rels": `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="R0" Type="${space}/fixedrepresentation" Target="/all.fdseq"/></Relationships>`,
    "all.fdseq": `<FixedDocumentSequence xmlns="${space}"><DocumentReference Source="/one.fdoc"/></FixedDocumentSequence>`,
    "one.fdoc": `<FixedDocument xmlns="${space}"><PageContent Source="/1.fpage"/><PageContent Source="/2.fpage"/></FixedDocument>`,
    "1.fpage": page("#FF0000"),
    "2.fpage": page("#0000FF"),
  };
  return { name: "print.oxps", content: makeZip(Object.entries(parts).map(([name, data]) => ({ name, data }))) };
}

provesFormats(PDF_FORMATS, {
  async pdf() {
    expect(await pageTexts(await expectPages(await twoPages(), "pdf"))).toEqual(["first", "second"]);
  },
  async ps() {
    const { there, back } = await thereAndBack(await twoPages(), "ps");
    expect(await pageTexts(back)).toEqual(["first", "second"]);
    expect((await server.convert(there, "txt", { pages: "2" })).content.toString()).toBe("second\n");
  },
  xps: async () => thereAndBack(await twoPages(), "xps"),
  oxps: () => expectPages(openXps(), "oxps"),
  async djvu() {
    const { there } = await thereAndBack(await twoPages(), "djvu");
    expect((await server.convert(there, "txt")).content.toString()).toMatch(/^first[ \n]+second[ \n]*$/);
  },
  async cbz() {
    await thereAndBack(await twoPages(), "cbz");
    await expectPages(await zippedComic("misnamed.cbr"), "cbz");
  },
  async cbr() {
    const file = { name: "book.cbr", content: makeRar(await comicMembers()) };
    await expectPages(file, "cbr");
    await thereAndBack(file, "cbz");
  },
  cb7: async () => thereAndBack(await zippedComic("book.cbz"), "cb7"),
  cbt: async () => thereAndBack(await zippedComic("book.cbz"), "cbt"),
});
