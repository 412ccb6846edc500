import { readFile } from "node:fs/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { fromMarkdown, fromPython, savedAs, withPartChanged, workbook } from "../../../test/documents/make.ts";
import { pdfText } from "../../../test/documents/read.ts";
import { refusal, useServer } from "../../../test/harness.ts";

const server = useServer();
const PASSWORD = "sésame";
let files: Record<string, string>;
const file = (name: string) => files[name] ?? "";

beforeAll(async () => {
  const text = await fromMarkdown("a.docx", "lantern");
  const sheet = await workbook('book.add_worksheet().write(0, 0, "lantern"); book.add_worksheet()');
  const slides = await fromMarkdown("a.pptx", "# lantern");
  files = {
    "a.docx": text,
    "a.xlsx": sheet,
    "a.pptx": slides,
    "a.epub": await fromMarkdown("a.epub", "% Book\n\n# lantern"),
    "a.fb2": await fromMarkdown("a.fb2", "% Book\n\n# lantern"),
    ...(await savedAs({
      "a.doc": [text, "MS Word 97"],
      "a.rtf": [text, "Rich Text Format"],
      "a.odt": [text, "writer8"],
      "a.fodt": [text, "OpenDocument Text Flat XML"],
      "a.xls": [sheet, "MS Excel 97"],
      "a.ppt": [slides, "MS PowerPoint 97"],
      "a.emf": [slides, "impress_emf_Export"],
      "locked.docx": [text, "MS Word 2007 XML", PASSWORD],
      "locked.doc": [text, "MS Word 97", PASSWORD],
      "locked.odt": [text, "writer8", PASSWORD],
      "locked.xlsx": [sheet, "Calc MS Excel 2007 XML", PASSWORD],
      "locked.xls": [sheet, "MS Excel 97", PASSWORD],
      "locked.pptx": [slides, "Impress MS PowerPoint 2007 XML", PASSWORD],
    })),
  };
});

const FORMATS = "docx xlsx pptx epub fb2 doc rtf odt fodt xls ppt emf".split(" ");

describe("detection", () => {
  test.each(FORMATS)("%s is known under another name, or none", async (format) => {
    const content = await readFile(file(`a.${format}`));
    for (const name of ["saved.DOCX", "saved"]) expect((await server.upload({ name, content })).format).toBe(format);
  });

  test.each([
    ["a.csv", "BMI,age\n22,40\n", "csv"],
    ["a.csv", "ID;P\n1;2\n", "csv"],
    ["a.MD", "<p align=center>Logo</p>\n\n# Title", "md"],
    ["page", "<!DOCTYPE html><p>Hello", "html"],
    ["notes", "Hello", "txt"],
    ["memo", "From: Ann\nTo: Bo\n\nHello", "txt"],
    ["a.txt", '{"port": "Bergen"}', "txt"],
    ["a.txt", Buffer.from("\ufeff東京 notes", "utf16le"), "txt"],
  ])("the text of %s (%#) is read as its own format", async (name, content, format) => {
    expect(await server.upload({ name, content })).toMatchObject({ format, targets: expect.arrayContaining(["pdf"]) });
  });

  test("formulas are seen under the prefix that .NET programs write", async () => {
    const plain = await workbook('book.add_worksheet().write(0, 0, "=1+1")');
    const prefixed = '<x:f xmlns:x="http://schemas.openxmlformats.org/spreadsheetml/2006/main">1+1</x:f>';
    const source = await withPartChanged(plain, "a.xlsx", "xl/worksheets/sheet1.xml", ["<f>1+1</f>", prefixed]);
    expect((await server.upload(source)).losses.csv).toEqual(["formulas_lost"]);
  });

  test("a DOC's tracked changes and comments are announced, and its other formatting is not", async () => {
    const comment = '[note]{.comment-start id="0" author=Ann}here[]{.comment-end id="0"}';
    const saved = await savedAs({
      "revised.doc": [await fromMarkdown("revised.docx", `[new]{.insertion author=Ann} ${comment}`), "MS Word 97"],
      "final.doc": [await fromMarkdown("final.docx", "**bold**, ~~struck~~ and x^2^"), "MS Word 97"],
    });
    expect((await server.upload(saved["revised.doc"])).losses.pdf).toEqual(["comments_lost", "changes_accepted"]);
    expect((await server.upload(saved["final.doc"])).losses.pdf).toBeUndefined();
  });

  test("Notepad's encodings give the same text", async () => {
    const text = "Grüße aus Köln\r\nZweite Zeile";
    for (const content of [Buffer.from(text, "latin1"), Buffer.from(`\ufeff${text}`, "utf16le"), `\ufeff${text}`]) {
      const { path } = await server.convert({ name: "a.txt", content }, "pdf");
      expect((await pdfText(path)).trim()).toBe(text.replace("\r", ""));
    }
  });
});

describe("bad input", () => {
  test.each(FORMATS)("a cut-off %s is damaged", async (format) => {
    const whole = await readFile(file(`a.${format}`));
    for (const share of [0.5, 0.9]) {
      const cut = { name: `cut.${format}`, content: whole.subarray(0, whole.length * share) };
      expect(await refusal(server.convert(cut, "pdf"))).toMatchObject({ code: "damaged_file" });
    }
  });

  test("a package with a broken or missing part is damaged", async () => {
    for (const source of [
      await withPartChanged(file("a.docx"), "a.docx", "word/document.xml", ["</w:body>", "<w:p>"]),
      await withPartChanged(file("a.docx"), "a.docx", "word/document.xml"),
      await withPartChanged(file("a.xlsx"), "a.xlsx", "xl/worksheets/sheet2.xml"),
      await withPartChanged(file("a.pptx"), "a.pptx", "ppt/slides/slide1.xml"),
      await withPartChanged(file("a.epub"), "a.epub", "EPUB/text/ch001.xhtml"),
    ]) {
      expect(await refusal(server.convert(source, "pdf"))).toMatchObject({ code: "damaged_file" });
    }
  });

  test.each([
    ["ports.csv", '{"port":"Bergen"}\n{"port":"Lisbon"}\n'],
    ["card", "BEGIN:VCARD\nFN:Ann\nEND:VCARD\n"],
    ["page.mht", "MIME-Version: 1.0\nContent-Type: multipart/related\n\nHello"],
  ])("%s is data, and is not taken for plain text", async (name, content) => {
    expect(await refusal(server.convert({ name, content }, "csv"))).toMatchObject({ code: "unsupported_conversion" });
  });

  test("a text file of blank space is empty", async () => {
    expect(await refusal(server.convert({ name: "a.txt", content: "\ufeff \r\n" }, "pdf"))).toMatchObject({
      code: "empty_file",
    });
  });

  test("a book with DRM is refused by name", async () => {
    const locked = await fromPython(
      "a.epub",
      `import shutil, zipfile
with zipfile.ZipFile(shutil.copy(${JSON.stringify(file("a.epub"))}, path), "a") as book:
    book.writestr("META-INF/encryption.xml", '<encryption><EncryptionMethod Algorithm="aes128-cbc"/></encryption>')`,
    );
    expect((await refusal(server.convert(locked, "pdf"))).error).toContain("DRM");
  });
});

describe("passwords", () => {
  test.each(["docx", "doc", "odt", "xlsx", "xls", "pptx"])(
    "a protected %s opens with its password only",
    async (format) => {
      const source = file(`locked.${format}`);
      expect(await server.upload(source)).toMatchObject({ format, details: { locked: true } });
      expect(await refusal(server.convert(source, "pdf"))).toMatchObject({ code: "password_required" });
      expect(await refusal(server.convert(source, "pdf", { password: "no" }))).toMatchObject({
        code: "wrong_password",
      });
      const { path, warnings } = await server.convert(source, "pdf", { password: PASSWORD });
      expect(await pdfText(path)).toMatch(/lantern/i);
      expect(warnings).toContain("document_unprotected");
    },
  );

  test.each(["docx", "odt"])("the password of a %s serves every engine on the way", async (format) => {
    const { content } = await server.convert(file(`locked.${format}`), "txt", { password: PASSWORD });
    expect(content.toString()).toBe("lantern\n");
  });
});
