import { readFile } from "node:fs/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { refusal, useServer } from "../../../test/harness.ts";
import { BOOKMARKS, drawnPdf, encrypted, pageTexts, pdfOfWords, readPdf } from "../../../test/pdf.ts";
import { program } from "../../../test/programs.ts";
import { comicPages } from "./inspect/comic-pages.ts";

const server = useServer();

describe("protection", () => {
  test("a password is asked for, checked and kept", async () => {
    const file = await encrypted(await pdfOfWords(["lantern"]), "sésame");
    expect((await refusal(server.convert(file, "txt"))).code).toBe("password_required");
    expect((await refusal(server.convert(file, "txt", { password: "no" }))).code).toBe("wrong_password");
    const kept = await server.convert(file, "pdf", { password: "sésame" });
    expect(await pageTexts(kept.path, "sésame")).toEqual(["lantern"]);
    await expect(pageTexts(kept.path)).rejects.toThrow("Incorrect password");
    expect(kept.warnings).toEqual([]);
  });

  test("an owner's password alone does not lock a file", async () => {
    const { content } = await server.convert(await encrypted(await pdfOfWords(["lantern"]), ""), "txt");
    expect(content.toString()).toBe("lantern\n");
  });
});

describe("damage", () => {
  const prose = drawnPdf(`
for number in range(3):
    page_of().insert_textbox(Rect(72, 72, 520, 770), " ".join(str(n * 7919 % 1009) for n in range(700)))`).then(
    readFile,
  );

  test("a file that is cut off is refused", async () => {
    const content = (await prose).subarray(0, -600);
    expect((await refusal(server.convert({ name: "a.pdf", content }, "png"))).code).toBe("damaged_file");
  });

  test("a page whose content is garbled is refused", async () => {
    const content = Buffer.from(await prose);
    const start = content.lastIndexOf("endstream") - 900;
    content.fill(0xff, start, start + 300);
    expect((await refusal(server.convert({ name: "a.pdf", content }, "txt"))).code).toBe("damaged_file");
  });

  test("a reference to an absent object is no damage", async () => {
    const file = await drawnPdf(`
page = page_of("lantern")
document.xref_set_key(page.xref, "Annots", "[<</Subtype/Link/Rect[0 0 9 9]/Dest[424242/Fit]>>]")`);
    const content = Buffer.from((await readFile(file, "latin1")).replace("424242", "99 0 R"), "latin1");
    expect((await server.convert({ name: "a.pdf", content }, "txt")).content.toString()).toBe("lantern\n");
  });

  test("a wrong index and bytes around the file lose nothing", async () => {
    const clean = await readFile(await pdfOfWords(["one", "two"]), "latin1");
    const content = Buffer.from(`\r\n${clean.replace("endobj", "endobj   ")}<html></html>`, "latin1");
    expect((await server.convert({ name: "a.pdf", content }, "txt")).content.toString()).toBe("one\n\ntwo\n");
  });
});

describe("what is not on the pages", () => {
  test("a form that only its viewer draws is refused", async () => {
    const file = await drawnPdf(`
page_of("Please wait...")
document.xref_set_key(document.pdf_catalog(), "AcroForm", "<</Fields[]/XFA[(template) null]>>")
document.xref_set_key(document.pdf_catalog(), "NeedsRendering", "true")`);
    const attempts = [
      () => server.convert(file, "txt"),
      () => server.convert(file, "png"),
      () => server.convert(file, "pdf", { pdfa: true }),
      () => server.run("merge", [file, file]),
      () => server.run("ocr", [file]),
    ];
    for (const attempt of attempts) {
      const { code, error } = await refusal(attempt());
      expect([code, error]).toEqual(["unsupported_conversion", expect.stringContaining("XFA")]);
    }
  });

  test("a note's words are kept or lost with a warning, and a bare highlight needs none", async () => {
    const marked = (code: string) => drawnPdf(`for _ in range(30): page_of("word")\npage = document[1]\n${code}`);
    const noted = await marked('page.add_text_annot((9, 9), "Check this")');
    const { losses } = await server.upload(noted);
    expect([losses.txt, losses.pdf]).toEqual([["comments_lost"], undefined]);
    for (const target of ["md", "html"]) {
      const { content, warnings } = await server.convert(noted, target, { pages: "2" });
      expect(content.toString()).toMatch(/2\\?] Check this/);
      expect(warnings).not.toContain("comments_lost");
    }
    const slides = await server.convert(noted, "pptx", { pages: "2" });
    expect(await program(["unzip", "-p", slides.path, "ppt/notesSlides/*.xml"])).toContain("Check this");
    expect((await server.upload(await marked("page.add_highlight_annot(page.rect)"))).losses.txt).toBeUndefined();
  });
});

test("a DjVu whose text starts after many plates keeps it as text and in a PDF", async () => {
  const book = await drawnPdf(`for words in [""] * 12 + ["lantern"]: page_of(words, 8, width=120, height=120)`);
  const { path } = await server.convert(book, "djvu", { resolution: 72 });
  expect((await server.convert(path, "txt")).content.toString().trim()).toBe("lantern");
  const pdf = await server.convert(path, "pdf", { pages: "13,1" });
  expect([await pageTexts(pdf.path), pdf.warnings]).toEqual([["lantern", ""], []]);
  const [left, top] = await readPdf(pdf.path, 'list(document[0].search_for("lantern")[0])');
  expect(Math.hypot(left - 72, top - 93)).toBeLessThan(4);
});

describe("PDF to PDF", () => {
  test("a range keeps its order and its own bookmarks", async () => {
    const file = await pdfOfWords(["a", "b", "c"]);
    const { path } = await server.convert(file, "pdf", { pages: "3,1" });
    expect(await pageTexts(path)).toEqual(["c", "a"]);
    expect(await readPdf(path, BOOKMARKS)).toEqual([
      [1, "a", 2],
      [1, "c", 1],
    ]);
    expect((await refusal(server.convert(file, "pdf", { pages: "4" }))).code).toBe("invalid_request");
  });

  test("PDF/A declares itself, embeds its fonts and names its colours", async () => {
    const { path, content } = await server.convert(await pdfOfWords(["archive"]), "pdf", { pdfa: true });
    expect(await pageTexts(path)).toEqual(["archive"]);
    expect(await program(["pdfinfo", "-meta", path])).toMatch(/pdfaid:part(=.|>)2/);
    expect(await program(["pdffonts", path])).toMatch(/yes +yes/);
    expect(content.includes("/GTS_PDFA1")).toBe(true);
  });
});

test("a comic's pages are in the order of their numbers, whatever the archive's", () => {
  const numbers = fc.uniqueArray(fc.nat(2000));
  const inOrder = fc.property(numbers, (shuffled) => {
    const names = ["__MACOSX/._1.jpg", "ComicInfo.xml", ...shuffled.map((number) => `book/p${number}.JPG`)];
    const found = comicPages(names.map((name) => ({ name }))).map(({ name }) => Number(name.replace(/\D/g, "")));
    expect(found).toEqual(shuffled.toSorted((a, b) => a - b));
  });
  fc.assert(inOrder, { seed: 1 });
});
