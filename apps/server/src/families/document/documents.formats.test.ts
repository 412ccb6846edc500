import { readFile, rename } from "node:fs/promises";
import { DOCUMENT_FORMATS, formatOf } from "@filewright/protocol/catalogue";
import { beforeAll, expect } from "vitest";
import {
  drawnPage,
  flatDocument,
  fromMarkdown,
  fromPython,
  savedAs,
  withPartChanged,
  workbook,
  written,
} from "../../../test/documents/make.ts";
import { pdfText } from "../../../test/documents/read.ts";
import { useServer } from "../../../test/harness.ts";
import { program, scratchPath } from "../../../test/programs.ts";
import { provesFormats } from "../../../test/proves-formats.ts";

const server = useServer();
const WORDS = "Harbour lantern";
const MARKDOWN = `---\ntitle: Notes\n---\n\n# Pilots\n\n${WORDS}\n`;

const FILTERS = {
  text: {
    docx: "MS Word 2007 XML",
    docm: "MS Word 2007 XML VBA",
    dotx: "MS Word 2007 XML Template",
    doc: "MS Word 97",
    dot: "MS Word 97 Vorlage",
    odt: "writer8",
    ott: "writer8_template",
    fodt: "OpenDocument Text Flat XML",
    rtf: "Rich Text Format",
    wordml: "MS Word 2003 XML",
  },
  sheet: {
    xlsx: "Calc MS Excel 2007 XML",
    xlsm: "Calc MS Excel 2007 VBA XML",
    xltx: "Calc MS Excel 2007 XML Template",
    xls: "MS Excel 97",
    xlt: "MS Excel 97 Vorlage/Template",
    ods: "calc8",
    ots: "calc8_template",
    fods: "OpenDocument Spreadsheet Flat XML",
    dif: "DIF",
    slk: "SYLK",
    dbf: "dBase",
  },
  slides: {
    pptx: "Impress MS PowerPoint 2007 XML",
    pptm: "Impress MS PowerPoint 2007 XML VBA",
    potx: "Impress MS PowerPoint 2007 XML Template",
    ppt: "MS PowerPoint 97",
    pps: "MS PowerPoint 97 AutoPlay",
    pot: "MS PowerPoint 97 Vorlage",
    odp: "impress8",
    otp: "impress8_template",
    fodp: "OpenDocument Presentation Flat XML",
  },
  drawing: {
    odg: "draw8",
    otg: "draw8_template",
    fodg: "OpenDocument Drawing Flat XML",
    emf: "draw_emf_Export",
    wmf: "draw_wmf_Export",
  },
};

let seeds: Record<keyof typeof FILTERS | "book", string>;
let saved: Record<string, string>;

beforeAll(async () => {
  seeds = {
    text: await flatDocument("text", `<text:p>${WORDS}</text:p>`),
    sheet: await workbook(`book.add_worksheet().write_column(0, 0, ["NAME", "${WORDS}"])`),
    slides: await flatDocument("presentation", drawnPage(WORDS)),
    drawing: await flatDocument("graphics", drawnPage(WORDS)),
    book: await fromMarkdown("book.epub", MARKDOWN),
  };
  const jobs = Object.entries(FILTERS).flatMap(([kind, filters]) =>
    Object.entries(filters).map(([id, filter]) => [`file.${id}`, [seeds[kind as keyof typeof FILTERS], filter]]),
  );
  saved = await savedAs(Object.fromEntries(jobs));
});

const office = (id: string) => saved[`file.${id}`] ?? "";

/** Office differs between these formats by the content type of the main part alone. */
const retyped = (from: string, id: string, old: string, type: string) =>
  withPartChanged(office(from), `file.${id}`, "[Content_Types].xml", [old, type]);

async function calibre(id: string) {
  const made = scratchPath(`book.${id === "azw" ? "mobi" : id}`);
  await program(["ebook-convert", seeds.book, made]);
  const path = made.replace(/\w+$/, id);
  await rename(made, path);
  return path;
}

const markup = (id: string, writer = id) =>
  fromMarkdown(`file.${formatOf(id).extensions[0]}`, MARKDOWN, `--to=${writer}`);
const each = (ids: string, make: (id: string) => Promise<string> | string) =>
  Object.fromEntries(ids.split(" ").map((id) => [id, () => make(id)]));

const MAKERS: Record<string, () => Promise<string> | string> = {
  ...each(Object.values(FILTERS).flatMap(Object.keys).join(" "), office),
  ...each("html rst org textile mediawiki dokuwiki jira muse man jats opml ipynb epub", markup),
  ...each("mobi azw azw3 fb2 lit lrf pdb pmlz rb tcr htmlz txtz", calibre),
  tex: () => markup("tex", "latex"),
  docbook: () => markup("docbook", "docbook5"),
  md: () => written("file.md", MARKDOWN),
  txt: () => written("file.txt", WORDS),
  creole: () => written("file.creole", `= Pilots =\n\n**${WORDS}**\n`),
  t2t: () => written("file.t2t", `Notes\n\n\n= Pilots =\n\n**${WORDS}**\n`),
  csv: () => written("file.csv", `id,name\n1,${WORDS}\n`),
  tsv: () => written("file.tsv", `id\tname\n1\t${WORDS}\n`),
  dotm: () => retyped("docm", "dotm", "document.macroEnabled", "template.macroEnabledTemplate"),
  xltm: () => retyped("xlsm", "xltm", "sheet.macroEnabled", "template.macroEnabled"),
  ppsx: () => retyped("pptx", "ppsx", "presentation.main", "slideshow.main"),
  ppsm: () => retyped("pptm", "ppsm", "presentation.macroEnabled", "slideshow.macroEnabled"),
  potm: () => retyped("pptm", "potm", "presentation.macroEnabled", "template.macroEnabled"),
  abw: () =>
    written(
      "file.abw",
      `<?xml version="1.0"?><abiword xmlns="http://www.abisource.com/awml.dtd" fileformat="1.1"><section><p>${WORDS}</p></section></abiword>`,
    ),
  spreadsheetml: () =>
    written(
      "file.xml",
      `<?xml version="1.0"?><?mso-application progid="Excel.Sheet"?>
<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
<Worksheet ss:Name="One"><Table><Row><Cell><Data ss:Type="String">${WORDS}</Data></Cell></Row></Table></Worksheet></Workbook>`,
    ),
  sxw: () =>
    fromPython(
      "file.sxw",
      `from zipfile import ZipFile
with ZipFile(path, "w") as file:
    file.writestr("mimetype", "application/vnd.sun.xml.writer")
    file.writestr("content.xml", '<office:document-content xmlns:office="http://openoffice.org/2000/office" xmlns:text="http://openoffice.org/2000/text" office:class="text" office:version="1.0"><office:body><text:p>${WORDS}</text:p></office:body></office:document-content>')
    file.writestr("META-INF/manifest.xml", '<manifest:manifest xmlns:manifest="http://openoffice.org/2001/manifest"><manifest:file-entry manifest:media-type="application/vnd.sun.xml.writer" manifest:full-path="/"/><manifest:file-entry manifest:media-type="text/xml" manifest:full-path="content.xml"/></manifest:manifest>')`,
    ),
};

async function expectWords(path: string, id: string) {
  expect((await server.upload(path)).format).toBe(id);
  const isBook = formatOf(id).kind === "ebook";
  const result = await server.convert(path, isBook ? "txt" : "pdf");
  expect(isBook ? await readFile(result.path, "utf8") : await pdfText(result.path)).toMatch(/Harbour\s+lantern/);
}

function seedFor(id: string) {
  const { kind } = formatOf(id);
  if (kind === "sheet" || kind === "slides") return seeds[kind];
  return { vector: seeds.drawing, ebook: seeds.book }[kind as string] ?? office("docx");
}

async function prove(id: string, make: () => Promise<string> | string) {
  await expectWords(await make(), id);
  const { targets } = await server.upload(seedFor(id));
  if (targets.includes(id)) await expectWords((await server.convert(seedFor(id), id)).path, id);
}

provesFormats(
  DOCUMENT_FORMATS,
  Object.fromEntries(Object.entries(MAKERS).map(([id, make]) => [id, () => prove(id, make)])),
);
