import { readFile, stat } from "node:fs/promises";
import type { Page } from "playwright-core";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { readBack } from "../../apps/server/test/archives/read-back.ts";
import { ffmpeg, saved, speech } from "../../apps/server/test/media.ts";
import { encrypted, pageTexts, pdfOfWords } from "../../apps/server/test/pdf.ts";
import { card, expectCard, magick } from "../../apps/server/test/pictures.ts";
import { ALLOWED, content, html, startSite } from "../../apps/server/test/site.ts";
import { addFiles, downloadBy, downloadResult, press } from "../support/actions.ts";
import { folderWith } from "../support/folder.ts";
import { dropFiles, pauseRequests, see, useSite, whenReady } from "../support/site.ts";

// What a row keeps, and what it runs, one step off the straight path.

const { open, server } = useSite();
const rowOf = (page: Page, name: string) => page.locator(".fw-row", { hasText: name });
const formatOf = async ({ path }) => (await sharp(path).metadata()).format;
const lockedPdf = async () => encrypted(await pdfOfWords(["Secret"]), "sesame");

async function reload(page: Page) {
  await page.reload();
  await whenReady(page);
}

/** The ids of what the page sends to the server from now on. */
function recordIds(page: Page) {
  const ids = { upload: [], jobs: [] };
  page.on("response", async (response) => {
    const route = /\/api\/(upload|jobs)$/.exec(response.url())?.[1];
    if (route && response.ok()) await response.json().then(({ id, filename }) => ids[route].push(id ?? filename));
  });
  return ids;
}
const removeFromServer = (path: string) => fetch(`${server.url}/api/${path}`, { method: "DELETE" });

describe("a row stays", () => {
  test("through a reload during its upload, which asks first, and goes on when its file is added again", async () => {
    const video = await ffmpeg("film.avi", "-f lavfi -i testsrc=s=640x480:d=1:r=20 -c:v rawvideo -pix_fmt bgr24");
    expect((await stat(video)).size).toBeGreaterThan(17e6);
    const page = await open("/");
    const release = await pauseRequests(page, /\/api\/tus/);
    await addFiles(page, await card("card.png"), video, await saved("days.csv", "day,count\nMonday,3\n"));
    await page.getByLabel("Convert film.avi to").selectOption("mp4");
    await page.getByLabel("Convert days.csv to").selectOption("xlsx");
    await press(page, "Convert");
    await see(page, "2 of 3 done");

    const questions = [];
    page.on("dialog", (dialog) => questions.push(dialog.type()) && dialog.accept());
    await downloadBy(page, () => press(page, "Download: card.png"));
    await page.clock.setSystemTime(Date.now() + 5000);
    await reload(page);
    expect(questions).toEqual(["beforeunload"]);
    await see(page, "“film.avi” must be added again.");
    await see(page, "2 of 3 done");

    release();
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Add again: film.avi")]);
    await chooser.setFiles(video);
    await press(page, "Convert");
    await see(page, "3 of 3 done");
    expect((await downloadBy(page, () => press(page, "Download: film.avi"))).name).toBe("film.mp4");
    await reload(page);
    expect(questions).toHaveLength(1);
  });

  test("through a link and Back, with its upload and its target", async () => {
    const page = await open("/image-converter");
    const release = await pauseRequests(page, "/api/upload");
    await addFiles(page, await card("one.png"), await card("two.png"));
    await page.getByLabel("Convert two.png to").selectOption("webp");
    await page.getByRole("link", { name: "every option and limit" }).click();
    await page.locator(".fw-tool").waitFor({ state: "detached" });
    await page.goBack();
    release();
    await press(page, "Convert");
    await see(page, "2 of 2 done");
    expect(await formatOf(await downloadBy(page, () => press(page, "Download: two.png")))).toBe("webp");
  });

  test("after Clear is undone, and otherwise leaves the server when the page is left", async () => {
    const page = await open("/image-converter");
    const ids = recordIds(page);
    await addFiles(page, await card("card.png"));
    await press(page, "Convert");
    await downloadResult(page);
    await press(page, "Clear");
    expect(await page.locator(".fw-row").count()).toBe(0);
    await page.keyboard.press("Enter");
    await expectCard((await downloadResult(page)).path);

    await press(page, "Clear");
    await page.goto("about:blank");
    const paths = [`upload/${ids.upload[0]}`, `jobs/${ids.jobs[0]}`];
    await expect
      .poll(() => Promise.all(paths.map(async (path) => (await fetch(`${server.url}/api/${path}`)).status)))
      .toEqual([404, 404]);
  });

  test("through a reload after the server was out of reach, and then goes on", async () => {
    const page = await open("/image-converter");
    await addFiles(page, await card("card.png"));
    await page.locator(".fw-row img").waitFor();
    await page.route("/api/**", (route) => route.abort());
    await press(page, "Convert");
    await see(page, "1 failed");
    await page.unroute("/api/**");
    await reload(page);
    await see(page, "1 of 1 done");
  });

  test("and is joined by a file that is dropped while the page loads", async () => {
    const page = await open("/merge-pdf");
    await addFiles(page, await pdfOfWords(["One"], "one.pdf"));
    await see(page, "1 page");
    const release = await pauseRequests(page, /\/static\/js\/main\./);
    await page.reload({ waitUntil: "commit" });
    await dropFiles(page, await pdfOfWords(["Two"], "two.pdf"));
    release();
    await press(page, "Merge");
    expect(await pageTexts((await downloadResult(page)).path)).toEqual(["One", "Two"]);
  });

  test("on /old-landing through a reload of a running job, which can be cancelled", async () => {
    const page = await open("/old-landing");
    const release = await pauseRequests(page, /\/api\/jobs\/[^/]+(\/events)?$/);
    const ids = recordIds(page);
    await addFiles(page, await card("card.png"));
    await page.getByLabel("Target format").selectOption("webp");
    await press(page, "Convert File");
    await press(page, "Cancel");
    await see(page, "Cancelled");
    ids.jobs.length = 0;
    await press(page, "Convert File");
    await expect.poll(() => ids.jobs).not.toEqual([]);
    await reload(page);
    await see(page, "Converting, please wait...");
    expect(await page.getByLabel("Target format").inputValue()).toBe("webp");
    release();
    expect(await formatOf(await downloadBy(page, () => press(page, "Download Converted File")))).toBe("webp");
  });
});

describe("a password that is typed", () => {
  test.each([
    ["/document-converter", "Convert"],
    ["/document-converter", "Try again"],
    ["/old-landing", "Convert File"],
  ])("on %s is used by “%s”", async (route, button) => {
    const page = await open(route);
    await addFiles(page, await lockedPdf());
    await page.getByLabel(/^Target format$|^Convert protected.pdf to$/).selectOption("txt");
    await press(page, /^Convert( File)?$/);
    await page.locator(".fw-password input:focus").waitFor();
    // Other failures bring the footer's "Try again".
    if (button === "Try again") {
      await page.route("/api/upload", (route) => route.fulfill({ status: 400, json: {} }), { times: 2 });
      await addFiles(page, await card("a.png"), await card("b.png"));
      await see(page, "3 failed");
    }
    await page.getByLabel("Password", { exact: true }).fill("sesame");
    await press(page, button);
    const { path } = await downloadBy(page, () => press(page, /^Download(: protected.pdf| Converted File)$/));
    expect(await readFile(path, "utf8")).toContain("Secret");
  });

  test("under a merge's error replaces the wrong one in its row", async () => {
    const page = await open("/merge-pdf");
    await addFiles(page, await pdfOfWords(["Open"]), await lockedPdf());
    await page.getByLabel("Password for protected.pdf").fill("guess");
    await press(page, "Merge");
    await page.locator(".fw-password input:focus").waitFor();
    await page.keyboard.type("sesame");
    expect(await page.getByLabel("Password for protected.pdf").inputValue()).toBe("sesame");
    await page.keyboard.press("Enter");
    expect(await pageTexts((await downloadResult(page)).path, "sesame")).toEqual(["Open", "Secret"]);
  });

  test("for an archive is asked for again after a reload, unless its user goes without", async () => {
    const page = await open("/create-archive");
    await addFiles(page, await saved("a.txt", "one"));
    await page.getByLabel("Password").fill("sesame");
    await press(page, "Create archive");
    await downloadResult(page);
    await reload(page);
    await addFiles(page, await saved("b.txt", "two"));
    await see(page, "b.txt");
    await press(page, "Create archive");
    await page.locator("input[type=password]:invalid:focus").waitFor();
    await press(page, "No password");
    await press(page, "Create archive");
    await see(page, "Done");
    expect(await readBack((await downloadResult(page)).path)).toMatchObject({ "a.txt": "one", "b.txt": "two" });
  });

  test("on /old-landing unlocks into the target that shows", async () => {
    const page = await open("/old-landing");
    await addFiles(page, await lockedPdf());
    await page.getByLabel("Target format").selectOption("png");
    await press(page, "Convert File");
    await page.getByLabel("Password").fill("sesame");
    await page.getByLabel("Target format").selectOption("txt");
    await press(page, "Unlock");
    expect((await downloadBy(page, () => press(page, "Download Converted File"))).name).toBe("protected.txt");
  });
});

describe("a finished row", () => {
  test.each(["a file", "a URL"])(
    "from %s takes another target after a reload, and keeps its result until then",
    async (from) => {
      const picture = await card("card.png");
      const page = await open("/image-converter");
      if (from === "a file") await addFiles(page, picture);
      else {
        const { origin } = await startSite(ALLOWED, { "/card.png": content("image/png", await readFile(picture)) });
        await press(page, "Add File by URL");
        await page.getByLabel("File URL").fill(`${origin}/card.png`);
        await press(page, "Add File");
      }
      await press(page, "Convert");
      await downloadResult(page);
      await reload(page);
      await page.getByLabel("Convert card.png to").selectOption("webp");
      await see(page, "Earlier result: card.jpg");
      expect(await formatOf(await downloadBy(page, () => press(page, "Download: card.jpg")))).toBe("jpeg");
      await press(page, "Convert");
      expect(await formatOf(await downloadBy(page, () => press(page, "Download: card.png")))).toBe("webp");
    },
  );

  test("whose upload is gone says so, and keeps its result", async () => {
    const page = await open("/image-converter");
    const ids = recordIds(page);
    await addFiles(page, await card("card.png"));
    await press(page, "Convert");
    await downloadResult(page);
    await reload(page);
    await page.getByLabel("Convert card.png to").selectOption("webp");
    await removeFromServer(`upload/${ids.upload[0]}`);
    await press(page, "Convert");
    await see(page, "“card.png” must be added again.");
    expect(await formatOf(await downloadBy(page, () => press(page, "Download: card.jpg")))).toBe("jpeg");
  });

  test("of a merge takes a new order and a new file after a reload", async () => {
    const page = await open("/merge-pdf");
    await addFiles(page, await pdfOfWords(["One", "Skipped"], "one.pdf"), await pdfOfWords(["Two"], "two.pdf"));
    await page.getByLabel("Pages of one.pdf").fill("1");
    await press(page, "Merge");
    await downloadResult(page);
    await reload(page);
    await press(page, "Move two.pdf up");
    await addFiles(page, await pdfOfWords(["Three"], "three.pdf"));
    await see(page, "Earlier result: one-merged.pdf");
    await press(page, "Merge");
    const { path } = await downloadBy(page, () => press(page, "Download: two-merged.pdf"));
    expect(await pageTexts(path)).toEqual(["Two", "One", "Three"]);
  });

  test("of an archive keeps its folders and its format through a reload", async () => {
    const page = await open("/create-archive");
    const folder = await folderWith("trip", { "day 1/a.txt": "one", "b.txt": "two", "c.txt": "three" });
    await page.locator("input[webkitdirectory]").setInputFiles(folder);
    await page.getByLabel("Format").selectOption("7z");
    await press(page, "Create archive");
    await downloadResult(page);
    await reload(page);
    await press(page, "Remove trip/c.txt");
    await press(page, "Create archive");
    await see(page, "Done");
    const { name, path } = await downloadResult(page);
    expect([name, await readBack(path)]).toMatchObject(["trip.7z", { "trip/day 1/a.txt": "one", "trip/b.txt": "two" }]);
    expect(await readBack(path)).not.toHaveProperty(["trip/c.txt"]);
  });

  test("of the compressor takes a new setting after a reload, and a wrong one costs it nothing", async () => {
    const page = await open("/compress-jpg");
    await addFiles(page, await magick("noise.jpg", "-seed", "1", "-size", "400x400", "plasma:", "-quality", "100"));
    await page.getByLabel("Target size (kB)").fill("40");
    await press(page, "Compress");
    const sizeOfResult = async () => (await stat((await downloadResult(page)).path)).size;
    const first = await sizeOfResult();
    await reload(page);
    const target = page.getByLabel("Target size (kB)");
    expect(await target.inputValue()).toBe("40");

    await target.fill("0");
    await press(page, "Apply new settings");
    expect(await target.evaluate((field) => field.matches(":invalid:focus"))).toBe(true);
    expect(await sizeOfResult()).toBe(first);
    await target.fill("10");
    await press(page, "Compress");
    await page.getByText("Made with earlier settings").waitFor({ state: "detached" });
    await see(page, "Done");
    expect([first > 10_000, (await sizeOfResult()) <= 10_000]).toEqual([true, true]);
  });

  test("of the transcriber takes a new format after a reload", async () => {
    const page = await open("/video-transcriber");
    await addFiles(page, await speech("Good morning."));
    await press(page, "Transcribe");
    await downloadResult(page);
    await reload(page);
    await page.getByLabel("Format").selectOption("srt");
    await press(page, "Apply new settings");
    await page.getByLabel(/^Text of .*\.srt$/).waitFor();
    expect(await readFile((await downloadResult(page)).path, "utf8")).toMatch(/^1\n00:00/);
  });

  test("says when it has expired, and Download all gives the rest and names it", async () => {
    const page = await open("/image-converter");
    const ids = recordIds(page);
    await addFiles(page, await card("old.png"));
    await press(page, "Convert");
    await downloadResult(page);
    await addFiles(page, await card("b.png"), await card("c.png"));
    await press(page, "Convert");
    await see(page, "3 of 3 done");
    await removeFromServer(`jobs/${ids.jobs[0]}`);

    const { path } = await downloadBy(page, () => press(page, "Download all"));
    expect(Object.keys(await readBack(path)).sort()).toEqual(["b.jpg", "c.jpg"]);
    await see(page, "Expired, and left out: old.jpg");
    await rowOf(page, "old.png").getByText("Expired", { exact: true }).waitFor();
    await press(page, "Try again: old.png");
    await see(page, "3 of 3 done");
  });
});

describe("with a short retention", () => {
  const brief = useSite({ FILEWRIGHT_RETENTION: "3s" });

  test("a result that expires says so by itself", async () => {
    const page = await brief.open("/image-converter");
    await addFiles(page, await card("card.png"));
    await press(page, "Convert");
    await see(page, "The result has expired.");
    expect(await page.getByRole("button", { name: /^Download/ }).count()).toBe(0);
  });
});

test("a transcript's Try again asks for the language that shows", async () => {
  const { origin } = await startSite(ALLOWED, {
    "/watch": html(
      `<title>Talk</title><video src="/a.mp4"><track kind="subtitles" srclang="de" src="/de.vtt"></video>`,
    ),
    "/de.vtt": content("text/vtt", "WEBVTT\n\n00:00.000 --> 00:01.000\nGuten Tag\n"),
  });
  const page = await open("/youtube-transcript");
  await page.getByLabel(/^Address of/).fill(`${origin}/watch`);
  await page.getByLabel("Language").selectOption("fr");
  await press(page, "Get transcript");
  await page.locator(".fw-row").getByRole("alert").waitFor();
  await page.getByLabel("Language").selectOption("de");
  await press(page, /^Try again: /);
  expect(await page.getByLabel("Text of Talk.txt").inputValue()).toContain("Guten Tag");

  await reload(page);
  await page.getByLabel("Format").selectOption("srt");
  await press(page, "Apply new settings");
  expect(await page.getByLabel("Text of Talk.srt").inputValue()).toMatch(/^1\n00:00/);
});

test("Convert all to names the rows that it cannot change", async () => {
  const page = await open("/");
  await addFiles(page, await card("card.png"), await saved("talk.srt", "1\n00:00:00,000 --> 00:00:01,000\nHello\n"));
  await page.getByLabel("Convert all to").selectOption("webp");
  await see(page, "“talk.srt” cannot become WEBP, so it keeps its own target.");
  expect(await page.getByLabel("Convert card.png to").inputValue()).toBe("webp");
});
