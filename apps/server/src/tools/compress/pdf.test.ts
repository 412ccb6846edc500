import { readFile, stat } from "node:fs/promises";
import { expect, test } from "vitest";
import { refusal, useServer } from "../../../test/harness.ts";
import { BOOKMARKS, drawnPdf, encrypted, FIELDS, LINKS, pageTexts, pdfOfWords, readPdf } from "../../../test/pdf.ts";

const server = useServer();
const album = pdfOfWords(
  ["Holiday"],
  "album.pdf",
  `
page = document[0]
Image.linear_gradient("L").resize((1200, 1200)).save(mask := io.BytesIO(), "PNG")
page.insert_image(Rect(72, 200, 360, 488), stream=photo(1200), mask=mask.getvalue())
page.insert_link({"kind": pymupdf.LINK_URI, "from": Rect(72, 80, 160, 100), "uri": "https://example.com/"})
field(page, "name", "Ann")`,
);

test("each level is smaller, and text, links, bookmarks, forms and transparency survive", async () => {
  let previous = (await stat(await album)).size;
  let result = "";
  for (const level of ["low", "medium", "high"]) {
    const { content, path } = await server.run("compress", [await album], { level });
    expect(content.length).toBeLessThan(previous * 0.8);
    [previous, result] = [content.length, path];
  }
  expect(await pageTexts(result)).toEqual(["Holiday Ann"]);
  expect(
    await readPdf(result, `[${BOOKMARKS}, ${LINKS}, ${FIELDS}, min(document[0].get_pixmap().pixel(200, 201))]`),
  ).toEqual([[[1, "Holiday", 1]], [["https://example.com/"]], [["name", "Ann"]], expect.closeTo(255, -1)]);
});

test("a target size is met closely, or missed with a warning", async () => {
  const met = await server.run("compress", [await album], { max_bytes: 200_000 });
  expect(met.content.length).toBeLessThanOrEqual(200_000);
  expect(met.content.length).toBeGreaterThan(160_000);
  expect(met.warnings).not.toContain("target_size_missed");
  expect((await server.run("compress", [await album], { max_bytes: 500 })).warnings).toContain("target_size_missed");
});

test("a file that cannot shrink comes back as it is", async () => {
  const file = await drawnPdf(`page_of("a"); saving.update(garbage=4, use_objstms=True, no_new_id=True)`);
  const { content, warnings } = await server.run("compress", [file]);
  expect(content).toEqual(await readFile(file));
  expect(warnings).toEqual(["already_compact"]);
});

test("a protected file stays protected", async () => {
  const file = await encrypted(await album, "key");
  const { path, content } = await server.run("compress", [file], { password: "key" });
  expect(content.length).toBeLessThan((await stat(file)).size / 2);
  expect(await pageTexts(path, "key")).toEqual(["Holiday Ann"]);
  await expect(pageTexts(path)).rejects.toThrow(/password/);
});

test("other formats are refused", async () => {
  const { code } = await refusal(server.run("compress", [{ name: "notes.txt", content: "Some notes" }]));
  expect(code).toBe("unsupported_conversion");
});

test("a broken signature is removed, and what it shows stays", async () => {
  const file = await drawnPdf(`
page = page_of("Contract")
page.insert_image(Rect(72, 200, 360, 488), stream=photo(600))
field(page, "seal", "Signed by Ann")
xref = next(page.widgets()).xref
document.xref_set_key(xref, "FT", "/Sig")
document.xref_set_key(xref, "V", "<</ByteRange[0 1 2 3]/Contents(seal)>>")
document.xref_set_key(document.pdf_catalog(), "AcroForm/SigFlags", "3")`);
  const smaller = { max_bytes: Math.round((await stat(file)).size / 2) };
  for (const [tool, options] of [
    ["compress", {}],
    ["prepare", smaller],
  ]) {
    const { path, warnings } = await server.run(tool, [file], options);
    expect(warnings).toContain("pdf_signature_lost");
    expect(await readPdf(path, `[document.get_sigflags() > 0, ${FIELDS}]`)).toEqual([false, []]);
    expect((await pageTexts(path))[0]).toContain("Signed by Ann");
  }
});
