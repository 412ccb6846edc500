import { readFile, stat } from "node:fs/promises";
import sharp from "sharp";
import { expect, test } from "vitest";
import { makeRar } from "../../apps/server/test/archives/rar.ts";
import { readBack } from "../../apps/server/test/archives/read-back.ts";
import { ffmpeg, halves, saved, speech } from "../../apps/server/test/media.ts";
import { drawnPdf, encrypted, pageTexts, pdfOfWords, SENTENCE } from "../../apps/server/test/pdf.ts";
import { card, expectCard, magick } from "../../apps/server/test/pictures.ts";
import { addFiles, downloadBy, downloadResult, press } from "../support/actions.ts";
import { useSite } from "../support/site.ts";

const { open } = useSite();
const sizeOf = async (path: string) => (await stat(path)).size;

test("/compress-pdf asks for the password in the row, and shows the saving", async () => {
  const album = await drawnPdf(`page_of("Holiday").insert_image(Rect(72, 120, 272, 320), stream=photo(1200))`);
  const locked = await encrypted(album, "sesame");
  const page = await open("/compress-pdf");
  await addFiles(page, locked);
  const row = page.locator(".fw-row");
  await row.getByLabel("Password").fill("guess");
  await press(page, "Unlock");
  await row
    .getByRole("alert")
    .filter({ hasText: /password/ })
    .waitFor();
  await row.getByLabel("Password").fill("sesame");
  await page.keyboard.press("Enter");

  const { path } = await downloadResult(page);
  expect(await pageTexts(path, "sesame")).toEqual(["Holiday"]);
  const saving = Math.floor(100 * (1 - (await sizeOf(path)) / (await sizeOf(locked))));
  expect(saving).toBeGreaterThan(50);
  expect(await row.textContent()).toContain(`${saving}% smaller`);
});

test("a converted file is compressed to a chosen size, compared page by page and protected, after one upload", async () => {
  const photo = await magick("photo.png", "-seed", "1", "-size", "700x700", "plasma:", "-depth", "8");
  const page = await open("/convert/png-to-pdf");
  const uploads: string[] = [];
  page.on("request", (request) => request.url().endsWith("/api/upload") && uploads.push(request.url()));
  const sendOn = async (label: string) => {
    await page.getByRole("button", { name: "Send to another tool" }).click();
    await press(page, label);
  };
  await addFiles(page, photo);
  await press(page, "Convert");
  await sendOn("Compress this");
  await page.waitForURL("**/compress-pdf");
  await press(page, "100 kB");
  await press(page, "Compress");
  expect(await sizeOf((await downloadResult(page)).path)).toBeLessThanOrEqual(100_000);
  for (const name of ["Before", "After"]) {
    const image = page.getByRole("img", { name });
    await expect.poll(() => image.evaluate(({ naturalWidth }: HTMLImageElement) => naturalWidth)).toBeGreaterThan(0);
  }
  await sendOn("Protect this");
  await page.waitForURL("**/protect-pdf");
  await page.getByText("photo.pdf").first().waitFor();
  expect(uploads).toHaveLength(1);
});

test.each([
  ["/compress-png", "card.png", "png", ["-define", "png:compression-level=0"]],
  ["/compress-jpg", "card.jpg", "jpeg", ["-quality", "100"]],
])("%s gives a smaller picture that looks the same, and shows both", async (route, file, format, flags) => {
  const picture = await card(file, "-scale", "1000%", ...flags);
  const page = await open(route);
  await addFiles(page, picture);
  await press(page, "Compress");
  const { name, path } = await downloadResult(page);
  expect([name, await sharp(path).metadata()]).toMatchObject([file, { format, width: 640 }]);
  expect(await sizeOf(path)).toBeLessThan(await sizeOf(picture));
  await expectCard(path);
  const widthOf = (side: string) =>
    page.getByRole("img", { name: side }).evaluate((image: HTMLImageElement) => image.naturalWidth);
  await expect.poll(async () => [await widthOf("Before"), await widthOf("After")]).toEqual([640, 640]);
});

test("/pdf-ocr makes a scan searchable, and warns in the row of a file that needed nothing", async () => {
  const code = `page = page_of(width=400, height=200)\npage.insert_image(page.rect, stream=scan_of("${SENTENCE}"))`;
  const page = await open("/pdf-ocr");
  await addFiles(page, await drawnPdf(code, "scan.pdf"), await pdfOfWords(["Typed"], "typed.pdf"));
  await press(page, "Recognize text");
  const { path } = await downloadBy(page, () => press(page, "Download: scan.pdf"));
  expect(await pageTexts(path)).toEqual([SENTENCE.trim()]);

  const warningsOf = (name: string) => page.locator(".fw-row", { hasText: name }).locator(".fw-alert");
  expect(await warningsOf("typed.pdf").textContent()).toMatch(/already/);
  expect(await warningsOf("scan.pdf").count()).toBe(0);
});

test("/merge-pdf follows the order, the pages and the password given in the rows", async () => {
  const locked = await encrypted(await pdfOfWords(["Secret"]), "sesame");
  const page = await open("/merge-pdf");
  await addFiles(page, await pdfOfWords(["One", "Two", "Three"], "count.pdf"), locked, await card("card.png"));
  await page.getByLabel("Pages of count.pdf").fill("2-3");
  await page.getByLabel("Password for protected.pdf").fill("sesame");
  await press(page, "Move protected.pdf up");
  await press(page, "Merge");
  expect(await pageTexts((await downloadResult(page)).path, "sesame")).toEqual(["Secret", "Two", "Three", ""]);
});

test("/create-archive packs files in the chosen format, under a password", async () => {
  const page = await open("/create-archive");
  await addFiles(page, await saved("東京.txt", "tower"), await saved("empty.txt", ""));
  await page.getByLabel("Format").selectOption("7z");
  await page.getByLabel("Password").fill("sesame");
  await press(page, "Create archive");
  const { name, path } = await downloadResult(page);
  expect(name).toMatch(/\.7z$/);
  expect(await readBack(path, "sesame")).toEqual({ "東京.txt": "tower", "empty.txt": "" });
  await expect(readBack(path, "guess")).rejects.toThrow(/password/);
});

test("/extract-archive shows the tree, and gives one file or all", async () => {
  const texts = { "readme.txt": "first", "notes/Grüße.txt": "second" };
  const members = Object.entries(texts).map(([name, data]) => ({ name, data }));
  const page = await open("/extract-archive");
  await addFiles(page, await saved("bundle.rar", makeRar(members, { password: "sesame" })));
  await page.locator(".fw-row").getByLabel("Password").fill("sesame");
  await press(page, "Extract");

  const one = await downloadBy(page, () => press(page, "Download: notes/Grüße.txt"));
  expect([one.name, await readFile(one.path, "utf8")]).toEqual(["Grüße.txt", "second"]);
  const all = await downloadBy(page, () => press(page, "Download all: bundle.rar"));
  expect([all.name, await readBack(all.path)]).toEqual(["bundle.zip", texts]);
});

test("/video-transcriber shows what is said in a video, and saves it", async () => {
  const film = await ffmpeg("talk.mp4", halves("64x48", 4), ["-i", await speech("Good morning. The weather is nice.")]);
  const page = await open("/video-transcriber");
  await addFiles(page, film);
  await press(page, "Transcribe");
  const { name, path } = await downloadResult(page);
  expect([name, await readFile(path, "utf8")]).toEqual(["talk.txt", expect.stringMatching(/^Good morning/i)]);
  expect(await page.getByLabel("Text of talk.txt").inputValue()).toBe(await readFile(path, "utf8"));
});
