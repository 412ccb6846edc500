import { stat } from "node:fs/promises";
import type { Page } from "playwright-core";
import sharp from "sharp";
import { expect, test } from "vitest";
import { newUser } from "../../apps/server/test/accounts/users.ts";
import { fromMarkdown } from "../../apps/server/test/documents/make.ts";
import { pageTexts, pdfOfWords } from "../../apps/server/test/pdf.ts";
import { card, expectCard } from "../../apps/server/test/pictures.ts";
import { program, SEVEN_ZIP, scratchPath } from "../../apps/server/test/programs.ts";
import { addFiles, downloadBy, downloadResult, press } from "../support/actions.ts";
import { errorsOf, pauseRequests, see, signIn, useSite, whenReady } from "../support/site.ts";
import { apiCallsOf, rowOf, rowSays } from "../support/traffic.ts";

const site = useSite();
const letter = fromMarkdown("letter.docx", "Dear harbour master");
const DECLINED = "This needs the server, and you have chosen never to upload.";

async function open(path: string, options = {}) {
  const page = await site.open(path, { where: "auto", ...options });
  return { page, errors: errorsOf(page), ...apiCallsOf(page) };
}
const choose = (page: Page, name: string, to: string) => page.getByLabel(`Convert ${name} to`).selectOption(to);
const download = async (page: Page, name: string) =>
  (await downloadBy(page, () => press(page, `Download: ${name}`))).path;

test("each file goes where it must, says so, and all results come in one ZIP", async () => {
  const { page, errors, calls, uploads } = await open("/");
  await addFiles(page, await card("stays.png"), await card("later.png"), await letter);
  await rowSays(page, "letter.docx", "Uploaded");
  await rowSays(page, "stays.png", "On this device");
  await rowOf(page, "stays.png").locator(".fw-thumbnail img").waitFor();
  await choose(page, "stays.png", "webp");
  await choose(page, "later.png", "tiff");
  await rowSays(page, "later.png", "Will be uploaded");
  expect(uploads()).toBe(1);

  await press(page, "Convert");
  await see(page, "3 of 3 done");
  await rowSays(page, "later.png", "Uploaded");
  await rowSays(page, "stays.png", "On this device");
  await expectCard(await download(page, "stays.png"));
  const { path } = await downloadBy(page, () => press(page, "Download all"));
  expect(await program([SEVEN_ZIP, "l", "-ba", path])).toMatch(/stays\.webp.*later\.tiff?.*letter\.pdf/s);
  await press(page, "Preview stays.png");
  await page.locator("dialog img[src^='blob:']").waitFor();
  expect(uploads()).toBe(2);
  expect(calls.join()).not.toMatch(/stays|device-/);

  // What the server has outlasts a reload. The rest is asked for again, and has not "expired".
  await page.reload();
  expect((await sharp(await download(page, "later.png")).metadata()).format).toBe("tiff");
  await rowSays(page, "stays.png", "“stays.png” must be added again.");
  expect(await page.getByText(/expired/i).count()).toBe(0);
  await choose(page, "later.png", "bmp");
  await page.getByRole("button", { name: "Remove stays.png" }).click();
  await press(page, "Convert");
  await expect.poll(() => calls.filter((call) => call === "POST jobs").length).toBe(3);
  expect([uploads(), errors]).toEqual([2, []]);
});

test("the browser asks before it leaves a result that exists only in the page", async () => {
  const { page } = await open("/");
  // No question comes in the second after a download, so each look is taken later than that.
  let time = Date.now();
  async function asks() {
    time += 3_600_000;
    await page.clock.setSystemTime(time);
    return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  }
  await addFiles(page, await card("one.png"), await card("two.png"));
  for (const name of ["one.png", "two.png"]) await rowSays(page, name, "On this device");
  await press(page, "Convert");
  await see(page, "2 of 2 done");
  await download(page, "one.png");
  expect(await asks()).toBe(true);
  await downloadBy(page, () => press(page, "Download all"));
  await expect.poll(asks).toBe(false);
});

test("a file on the device is offered all that the server offers for it", async () => {
  const clip = scratchPath("silent.mp4");
  await program([
    "ffmpeg",
    "-loglevel",
    "error",
    "-f",
    "lavfi",
    "-i",
    "testsrc=d=0.2:s=64x48",
    "-pix_fmt",
    "yuv420p",
    clip,
  ]);
  const offers = async (where: string, path: string) => {
    const page = await site.open("/", { where });
    await addFiles(page, path);
    await page.locator(where === "auto" ? "[data-place]:not([data-place=server])" : "[data-place=server]").waitFor();
    return page.locator(".fw-row select option").allTextContents();
  };
  for (const path of [await card("card.png", "-transparent", "red"), await pdfOfWords(["One"]), clip]) {
    const onServer = await offers("server", path);
    expect(onServer.length).toBeGreaterThan(5);
    expect(await offers("auto", path)).toEqual(expect.arrayContaining(onServer));
  }
});

test("“never upload” is remembered, stops an upload under way, and holds on the old landing page", async () => {
  const { page, uploads } = await open("/");
  const never = page.getByLabel("Never upload my files");
  const release = await pauseRequests(page, "**/api/upload");
  await addFiles(page, await letter);
  await expect.poll(uploads).toBe(1);
  await never.check();
  await rowSays(page, "letter.docx", DECLINED);
  await page.unrouteAll({ behavior: "ignoreErrors" });
  release();

  await page.goto("/old-landing");
  await whenReady(page);
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles(await letter);
  await page.getByText(DECLINED).first().waitFor();

  await page.goto("/image-converter");
  await whenReady(page);
  await addFiles(page, await card("card.png"));
  await choose(page, "card.png", "tiff");
  await press(page, "Convert");
  await rowSays(page, "card.png", DECLINED);
  await rowSays(page, "card.png", "On this device");
  expect(uploads()).toBe(1);
  await never.uncheck();
  await press(page, "Try again: card.png");
  await expectCard((await downloadResult(page)).path);

  await page.goto("/old-landing");
  await whenReady(page);
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles(await card("old.png"));
  await expect.poll(uploads).toBe(3);
});

test("a merge uploads its PDFs only when a document joins them", async () => {
  const { page, uploads } = await open("/merge-pdf");
  await addFiles(page, await pdfOfWords(["One"], "a.pdf"), await pdfOfWords(["Two"], "b.pdf"));
  await press(page, "Merge");
  expect(await pageTexts((await downloadResult(page)).path)).toEqual(["One", "Two"]);
  expect(uploads()).toBe(0);
  await addFiles(page, await letter);
  await press(page, "Merge");
  await rowSays(page, "a.pdf", "Uploaded");
  await see(page, "Done");
  expect(await pageTexts((await downloadResult(page)).path)).toEqual(["One", "Two", "Dear harbour master"]);
  expect(uploads()).toBe(3);
});

test("a signed-in user's activity lists a job on the device, without its file's name", async () => {
  const { email, api } = await newUser(site.server);
  const page = await site.newPage({ where: "auto" });
  await signIn(page, email);
  await page.goto("/");
  await page.getByRole("button", { name: "Account" }).waitFor();
  await addFiles(page, await card("secret.png"));
  const listed = page.waitForResponse("**/api/account/activity");
  await press(page, "Convert");
  await listed;
  const { size } = await stat(await card("secret.png"));
  expect((await api.json("GET", "/api/account/activity")).entries).toMatchObject([
    { tool: "convert", target: "jpeg", title: null, input_bytes: size, credits: 0 },
  ]);
  await page.goto("/dashboard");
  await see(page, "On the device");
  expect(await page.getByText("secret").count()).toBe(0);
});

test("a tool that was used once works offline, and no codec is stored before that", async () => {
  const { page } = await open("/", { serviceWorkers: "allow" });
  await expect.poll(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller))).toBe(true);
  expect(await page.evaluate(() => caches.has("codecs"))).toBe(false);
  async function convert() {
    await addFiles(page, await card("card.png"));
    await rowSays(page, "card.png", "On this device");
    await choose(page, "card.png", "webp");
    await press(page, "Convert");
    await expectCard((await downloadResult(page)).path);
    await press(page, "Remove card.png");
  }
  await convert();

  // Offline mode alone does not reach the worker's own requests.
  await page.context().route("**", (route) => (route.request().serviceWorker() ? route.abort() : route.continue()));
  await page.context().setOffline(true);
  await page.reload();
  await whenReady(page);
  await convert();
});
