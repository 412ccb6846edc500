import { readFile } from "node:fs/promises";
import sharp from "sharp";
import { expect, test } from "vitest";
import { refusal } from "../../apps/server/test/harness.ts";
import { letteredPdf } from "../../apps/server/test/lettered-pdf.ts";
import { saved } from "../../apps/server/test/media.ts";
import { drawnPdf, encrypted, pageTexts, pdfOfWords } from "../../apps/server/test/pdf.ts";
import { TURNED_LINES, turnedLines } from "../../apps/server/test/pdf-lines.ts";
import { program, scratchPath } from "../../apps/server/test/programs.ts";
import { richPdf, taggedTexts, wordsLeftIn } from "../../apps/server/test/rich-pdf.ts";
import { inEachBrowser } from "./support/backends.ts";
import { checkWithQpdf, objectsOf } from "./support/pdf.ts";

const SIGNED = `
field(document[0], "signature", "")
xref = document[0].first_widget.xref
document.xref_set_key(xref, "FT", "/Sig")
document.xref_set_key(xref, "V", "<</Type/Sig/ByteRange[0 1 2 3]/Contents<00>>>")
document.xref_set_key(document.pdf_catalog(), "AcroForm/SigFlags", "3")
saving["use_objstms"] = False`;

const [RICH, WORDS, LOOKS, FONTS] = await Promise.all([
  richPdf(),
  pdfOfWords(["one", "two (é)", "three"], "Wörter.pdf", SIGNED),
  drawnPdf(`
page = page_of("Fields and notes", width=400, height=300)
field(page, "name", "Typed entry")
page.add_highlight_annot(Rect(72, 80, 200, 104)).set_info(content="A comment")
page.insert_image(Rect(200, 160, 320, 280), stream=photo(128))
page = page_of("Cropped and turned", width=500, height=400)
page.draw_rect(Rect(60, 150, 200, 250), fill=(1, 0, 0))
page.set_cropbox(Rect(50, 50, 450, 350))
page.set_rotation(90)
document.xref_set_key(page_of("Large units", width=200, height=150).xref, "UserUnit", "2")`),
  drawnPdf(`
page_of().insert_text((72, 200), "日本語", fontname="japan", render_mode=3)
page_of().insert_text((72, 200), "日本語", fontname="japan")
page_of().insert_text((72, 200), "Привет", fontname="helv", encoding=pymupdf.TEXT_ENCODING_CYRILLIC)
page = page_of()
font = page.insert_font("tiro")
page.insert_text((72, 200), "Harbour", fontname="tiro")
document.xref_set_key(font, "BaseFont", "/Garamond")`),
]);
const PASSWORD = "sésame 9";
const LOCKED = await encrypted(WORDS, PASSWORD);
const OLD_CIPHER = scratchPath("old.pdf");
await program([
  "qpdf",
  "--allow-weak-crypto",
  "--encrypt",
  PASSWORD,
  "owner",
  "128",
  "--use-aes=n",
  "--",
  WORDS,
  OLD_CIPHER,
]);
const HEX_CONTENT = await drawnPdf(`
xref = page_of("Old compression").get_contents()[0]
document.update_stream(xref, document.xref_stream(xref).hex().encode() + b">", compress=False)
document.xref_set_key(xref, "Filter", "/ASCIIHexDecode")`);
const PACKED = scratchPath("packed.pdf");
await program(["qpdf", "--linearize", "--object-streams=generate", RICH, PACKED]);
const PHOTO = await saved(
  "photo.jpg",
  await sharp({ create: { width: 300, height: 200, channels: 3, background: "teal" } })
    .jpeg()
    .toBuffer(),
);

/** The mean difference between two pictures, from 0 to 255. They are shrunk, since renderers smooth letters differently. */
async function difference(...pictures: Buffer[]) {
  const [a, b] = await Promise.all(
    pictures.map((picture) =>
      sharp(picture).toColourspace("srgb").resize(50, 50, { fit: "fill" }).removeAlpha().raw().toBuffer(),
    ),
  );
  return a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) / a.length;
}

const serverObjects = new Map<string, Promise<string[]>>();

inEachBrowser(({ onBoth, onDevice, inspect, page, host }) => {
  /** Both results hold the same objects, and the device's is without fault. */
  async function alike(...[tool, paths, options = {}]: Parameters<typeof onBoth>) {
    const { device, server } = await onBoth(tool, paths, options);
    const password = options.newPassword ?? (tool === "unlock" ? "" : options.password);
    expect(device.warnings).toEqual(expect.arrayContaining(server.warnings));
    for (const [at, { path }] of device.outputs.entries()) {
      const reference = server.outputs[at].path;
      if (!serverObjects.has(reference)) serverObjects.set(reference, objectsOf(reference, password));
      const [objects] = await Promise.all([objectsOf(path, password), checkWithQpdf(path, password)]);
      expect(objects).toEqual(await serverObjects.get(reference));
    }
    return device;
  }

  test("a merge keeps bookmarks, links, fields, labels, layers, attachments and tags, and loads no large codec", async () => {
    const merged = await alike("merge", [RICH, WORDS, PACKED], { pages: ["", "3, 1", ""] });
    expect(merged.codes).toEqual(["pdf_signature_lost"]);
    expect(await taggedTexts(merged.path)).toHaveLength(8);
    expect(host().loaded.join()).not.toMatch(/\.wasm/);
  });

  test("pictures, protected files and old compressions are merged", async () => {
    const { device } = await onBoth("merge", [PHOTO, LOCKED, HEX_CONTENT], { passwords: ["", PASSWORD] });
    expect(await pageTexts(device.path, PASSWORD)).toEqual(["", "one", "two (é)", "three", "Old compression"]);
    await expect(pageTexts(device.path)).rejects.toThrow("Incorrect password");
    const wrong = await refusal(onDevice("merge", [PHOTO, LOCKED], { password: "no" }));
    expect(wrong).toMatchObject({ code: "wrong_password", params: { input: 1 } });
  });

  test("a converted or prepared PDF keeps its password, unless it is to be removed", async () => {
    const options = { to: "pdf", pages: "3", password: PASSWORD };
    for (const tool of ["convert", "prepare"] as const) {
      const { device } = await onBoth(tool, [LOCKED], options);
      expect(await pageTexts(device.path, PASSWORD)).toEqual(["three"]);
      await expect(pageTexts(device.path)).rejects.toThrow("Incorrect password");
    }
    const { device } = await onBoth("prepare", [LOCKED], { ...options, removePassword: true });
    expect(await pageTexts(device.path)).toEqual(["three"]);
    expect(device.codes).toContain("pdf_protection_removed");
  });

  test("pages are ordered, turned and repeated, and removed ones leave nothing behind", async () => {
    const organized = await alike("organize", [PACKED], { pages: [{ page: 3, rotate: 90 }, { page: 1 }, { page: 3 }] });
    expect(await wordsLeftIn(organized.path)).toEqual(["alder", "cedar"]);
    expect(organized.codes).toEqual(["pdf_links_removed"]);
    const { device, server } = await onBoth("organize", [PACKED], { rotate: 90 });
    expect(device.outputs[0].name).toMatch(/-rotated\.pdf$/);
    expect(device.outputs[0].name).toBe(server.outputs[0].name);
  });

  test("each kind of font loses the same letters as on the server", async () => {
    expect((await alike("organize", [await letteredPdf(false)], { pages: [{ page: 2 }] })).codes).toEqual([]);
  });

  test("a split by bookmarks names its parts, which keep the password", async () => {
    const { device } = await onBoth("split", [LOCKED], { byBookmarks: true, password: PASSWORD });
    expect(device.outputs[1].name).toBe("protected-02-two (é).pdf");
    expect(await pageTexts(device.outputs[1].path, PASSWORD)).toEqual(["two (é)"]);
    expect(await checkWithQpdf(device.path, PASSWORD)).toMatch(/extract for any purpose: not allowed.*AESv3/s);
  });

  test("a split by size fills its parts, and names a page that is too large", async () => {
    const { device } = await onBoth("split", [LOOKS], { maxBytes: 4000 });
    expect(device.codes).toEqual(["page_too_large"]);
    expect(await pageTexts(device.outputs[1].path)).toHaveLength(2);
  });

  test("a file is protected with AES-256, and unlocked", async () => {
    const locked = await alike("protect", [RICH], { newPassword: "пароль", allow: ["print", "fill"] });
    expect(await refusal(onDevice("unlock", [locked.path]))).toMatchObject({ code: "password_required" });
    expect((await alike("unlock", [OLD_CIPHER], { password: PASSWORD })).codes).toEqual(["pdf_signature_lost"]);
  });

  test("a job that would not fit in memory is refused before it starts", async () => {
    const pages = Array.from({ length: 20_000 }, () => ({ page: 1, last: 4 }));
    const refusals = [
      onDevice("organize", [RICH], { pages }),
      onDevice("convert", [LOOKS], { to: "avif", width: 9000 }),
    ];
    for (const refused of await Promise.all(refusals.map(refusal)))
      expect(refused).toMatchObject({ code: "limit_exceeded", params: { limit: "device" } });
  });

  test("a cut-off file is refused, and a wrong index is not", async () => {
    const bytes = await readFile(WORDS);
    const cut = await inspect(await saved("cut.pdf", bytes.subarray(0, bytes.length * 0.8)));
    expect(cut.problem).toMatchObject({ code: "damaged_file" });
    const shifted = await saved(
      "shifted.pdf",
      Buffer.concat([bytes.subarray(0, 9), Buffer.from("%more\n"), bytes.subarray(9)]),
    );
    expect((await inspect(shifted)).details).toEqual({ pages: 3, signed: true });
  });

  test.for([
    ["png", { resolution: 50 }],
    ["jpeg", { width: 300, pages: "2, 1" }],
    ["webp", { height: 200, pages: "1", quality: 70 }],
  ] as const)("pages as %s look like the server's", async ([to, options]) => {
    const { device, server } = await onBoth("convert", [LOOKS], { to, ...options });
    for (const [at, { content }] of device.outputs.entries()) {
      expect(await difference(content, server.outputs[at].content)).toBeLessThan(1.5);
    }
  });

  test("a page that needs a missing font is not converted, unless its text is unseen", async () => {
    const drawn = await onDevice("convert", [FONTS], { to: "avif", pages: "1", width: 60 });
    expect(await sharp(drawn.content).metadata()).toMatchObject({ compression: "av1", width: 60 });
    expect(drawn.codes).not.toContain("fonts_replaced");
    const similar = await onDevice("convert", [FONTS], { to: "png", pages: "4", width: 60 });
    expect(similar.warnings).toContainEqual(
      expect.objectContaining({ code: "fonts_replaced", params: { fonts: "Garamond" } }),
    );
    for (const pages of ["2", "3"]) {
      const refused = await refusal(onDevice("convert", [FONTS], { to: "png", pages }));
      expect(refused).toMatchObject({ code: "unsupported_conversion", params: { reason: "device" } });
    }
  });

  test("the viewer gets a page's lines where they are shown", async () => {
    const lines = await page().evaluate(
      async (file) => {
        const upload = await parity.client.upload(await parity.fileAt(file));
        return (await parity.client.preview(upload.id)).pageText(1);
      },
      host().offer(await turnedLines()),
    );
    expect(lines).toMatchObject(TURNED_LINES);
  });

  test("the viewer gets sizes as they are shown, chapters and pictures", async () => {
    const preview = (path: string, password?: string) =>
      page().evaluate(
        async (file, password) => {
          const upload = await parity.client.upload(await parity.fileAt(file));
          const { pages, pageUrl, chapters } = await parity.client.preview(upload.id, { password });
          const urls = [await upload.loadThumbnail?.(), await pageUrl(2, { width: 150 })].filter(Boolean);
          const pictures = await Promise.all(
            urls.map(async (url) => createImageBitmap(await (await fetch(url)).blob())),
          );
          return { pages, chapters: await chapters(), pictures: pictures.map(({ width, height }) => [width, height]) };
        },
        host().offer(path),
        password,
      );
    expect(await preview(LOOKS)).toEqual({
      pages: [
        { width: 400, height: 300 },
        { width: 300, height: 400 },
        { width: 400, height: 300 },
      ],
      chapters: [],
      pictures: [
        [320, 240],
        [150, 200],
      ],
    });
    // The browser's own fonts stand in for a missing one.
    expect((await preview(FONTS)).pictures).toHaveLength(2);
    expect(await preview(LOCKED, PASSWORD)).toMatchObject({
      chapters: { 2: { page: 3, title: "three" } },
      pictures: [[150, 212]],
    });
  });
});
