import { describe, expect, test } from "vitest";
import {
  DOT_PNG,
  flatDocument,
  fromMarkdown,
  savedAs,
  withPartChanged,
  workbook,
  written,
} from "../../../test/documents/make.ts";
import { pdfText, zipText } from "../../../test/documents/read.ts";
import { useServer } from "../../../test/harness.ts";
import { program } from "../../../test/programs.ts";
import { FORBIDDEN, startSite } from "../../../test/site.ts";

// The sandbox would hide both the files and the site, and so whether the engines themselves hold back.
const server = useServer({ FILEWRIGHT_SANDBOX: "off" });

async function outside() {
  const site = await startSite(FORBIDDEN, {});
  const text = `file://${await written("secret.txt", "marmalade")}`;
  const picture = `file://${await written("secret.png", Buffer.from(DOT_PNG, "base64"))}`;

  async function expectNothingFetched(source: string, target: string) {
    const { path, content, warnings } = await server.convert(source, target);
    const isZip = content.toString("latin1", 0, 2) === "PK";
    const words = target === "pdf" ? await pdfText(path) : isZip ? await zipText(path) : content.toString();
    const listing = target === "pdf" ? await program(["pdfimages", "-list", path]) : "";
    const names = isZip ? await program(["bsdtar", "-tf", path]) : "";
    expect({
      target,
      converted: words.includes("Visible"),
      text: words.includes("marmalade"),
      picture: /image +8 +8 /.test(listing) || /\.png$/m.test(names) || words.includes(DOT_PNG.slice(0, 30)),
      connections: site.connections,
    }).toEqual({ target, converted: true, text: false, picture: false, connections: 0 });
    return warnings;
  }
  return { web: `${site.origin}/a.png`, text, picture, expectNothingFetched };
}

describe("neither a local file nor a server is reached", () => {
  test.each(["pdf", "docx", "epub", "odt"])("from HTML or Markdown to %s", async (target) => {
    const { web, text, picture, expectNothingFetched } = await outside();
    const page = `<link rel="stylesheet" href="${web}"><p style="background: url(${web})">Visible</p>
<iframe src="${text}"></iframe><iframe src="${web}"></iframe><object data="${text}"></object>
<img src="${web}"><img src="${picture}">`;
    const notes = `Visible ![](${web}) ![](${picture}) ![](${new URL(text).pathname})`;
    for (const source of [await written("a.html", page), await written("a.md", notes)]) {
      expect(await expectNothingFetched(source, target)).toContain("linked_pictures_lost");
    }
  });

  test("from an OpenDocument text's pictures and sections", async () => {
    const { web, text, picture, expectNothingFetched } = await outside();
    const frame = (address: string) =>
      `<draw:frame svg:width="1cm" svg:height="1cm"><draw:image xlink:href="${address}"/></draw:frame>`;
    const source = await flatDocument(
      "text",
      `<text:p>Visible${frame(web)}${frame(picture)}</text:p>
<text:section text:name="S"><text:section-source xlink:href="${text}"/><text:p/></text:section>`,
    );
    for (const target of ["pdf", "docx", "html"]) await expectNothingFetched(source, target);
    expect((await server.upload(source)).losses.pdf).toContain("linked_pictures_lost");
  });

  test.each([
    ["docx", "word/document.xml", "word/_rels/document.xml.rels", ["pdf", "odt", "epub"]],
    ["pptx", "ppt/slides/slide1.xml", "ppt/slides/_rels/slide1.xml.rels", ["pdf", "odp"]],
  ])("from a picture that a %s links to", async (format, part, relations, targets) => {
    const { web, picture, expectNothingFetched } = await outside();
    const name = `a.${format}`;
    const gif = "R0lGODlhAQABAIAAAP8AAAAAACH5BAAAAAAALAAAAAABAAEAAAICRAEAOw==";
    const embedded = await fromMarkdown(name, `## Visible\n\n![](data:image/gif;base64,${gif})`);
    const [reference = ""] = /r:embed="\w+"/.exec(await zipText(embedded, part)) ?? [];
    const linking = await withPartChanged(embedded, name, part, [reference, 'r:link="outside"']);
    for (const address of [web, picture]) {
      const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/image";
      const link = `<Relationship Id="outside" Type="${type}" Target="${address}" TargetMode="External"/>`;
      const source = await withPartChanged(linking, name, relations, ["</Relationships>", `${link}</Relationships>`]);
      for (const target of targets) {
        expect(await expectNothingFetched(source, target)).toContain("linked_pictures_lost");
      }
    }
  });

  test("from Word's fields", async () => {
    const { web, text, picture, expectNothingFetched } = await outside();
    const mark = (type: string) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
    const fields = [`INCLUDEPICTURE "${web}" \\d`, `INCLUDEPICTURE "${picture}" \\d`, `INCLUDETEXT "${text}"`].map(
      (field) => `${mark("begin")}<w:r><w:instrText>${field}</w:instrText></w:r>${mark("separate")}${mark("end")}`,
    );
    const source = await fromMarkdown("a.docx", `Visible \`${fields.join("")}\`{=openxml}`);
    for (const target of ["pdf", "odt"]) await expectNothingFetched(source, target);
  });

  test("from an RTF's fields", async () => {
    const { web, text, picture, expectNothingFetched } = await outside();
    const fields = [`INCLUDEPICTURE "${web}" \\\\d`, `INCLUDEPICTURE "${picture}" \\\\d`, `INCLUDETEXT "${text}"`];
    const body = fields.map((field) => `{\\field{\\*\\fldinst ${field}}{\\fldrslt }}`).join("");
    const source = await written("a.rtf", `{\\rtf1\\ansi Visible ${body}\\par}`);
    expect(await expectNothingFetched(source, "pdf")).toContain("linked_pictures_lost");
  });

  test("and an RTF field's saved picture still shows", async () => {
    const saved = `{\\pict\\pngblip ${Buffer.from(DOT_PNG, "base64").toString("hex")}}`;
    const field = `{\\field{\\*\\fldinst INCLUDEPICTURE "gone.png"}{\\fldrslt ${saved}}}`;
    const { path, warnings } = await server.convert(await written("a.rtf", `{\\rtf1 Visible ${field}\\par}`), "pdf");
    expect(await program(["pdfimages", "-list", path])).toMatch(/image +8 +8 /);
    expect(warnings).toEqual([]);
  });

  test("from a workbook's formulas", async () => {
    const { web, text, expectNothingFetched } = await outside();
    const formulas = [
      `=_xlfn.WEBSERVICE("${web}")`,
      `=_xlfn.WEBSERVICE("${text}")`,
      `=INDIRECT("'${text}'#$secret.A1")`,
    ];
    const source = await workbook(`book.add_worksheet().write_row(0, 0, ${JSON.stringify(["Visible", ...formulas])})`);
    for (const target of ["pdf", "csv"]) await expectNothingFetched(source, target);
  });
});

test("a workbook's macro runs neither on opening nor from a formula", async () => {
  const script = `<office:scripts><office:script script:language="ooo:Basic"><ooo:libraries>
<ooo:library-embedded ooo:name="Standard"><ooo:module ooo:name="Main"><ooo:source-code>Sub Start
ThisComponent.Sheets(0).getCellByPosition(0, 0).String = "macro ran"
End Sub
Function Ran
Ran = "macro ran"
End Function</ooo:source-code></ooo:module></ooo:library-embedded></ooo:libraries></office:script>
<office:event-listeners><script:event-listener script:language="ooo:script" script:event-name="dom:load" xlink:type="simple"
 xlink:href="vnd.sun.star.script:Standard.Main.Start?language=Basic&amp;location=document"/></office:event-listeners></office:scripts>`;
  const cells = `<table:table-cell office:value-type="string"><text:p>untouched</text:p></table:table-cell>
<table:table-cell table:formula="=RAN()"/>`;
  const flat = await flatDocument(
    "spreadsheet",
    `<table:table><table:table-row>${cells}</table:table-row></table:table>`,
    script,
  );
  const { "a.ods": packaged } = await savedAs({ "a.ods": [flat, "calc8"] });
  for (const source of [flat, packaged]) {
    const { content, warnings } = await server.convert(source, "csv");
    expect(content.toString()).toMatch(/^untouched,(?!macro ran)/);
    expect(warnings).toContain("macros_lost");
  }
});
