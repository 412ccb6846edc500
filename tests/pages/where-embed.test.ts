import { writeFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import sharp from "sharp";
import { expect, test } from "vitest";
import { newKey, newUser } from "../../apps/server/test/accounts/users.ts";
import { fromMarkdown } from "../../apps/server/test/documents/make.ts";
import { card, expectCard, magick } from "../../apps/server/test/pictures.ts";
import { program, SEVEN_ZIP, scratchPath } from "../../apps/server/test/programs.ts";
import { serve } from "../../packages/sdk/test/support/serve.ts";
import { addFiles, downloadResult, press } from "../support/actions.ts";
import { fileOfForm, pick, whenStatus } from "../support/field.ts";
import { errorsOf, see, useSite } from "../support/site.ts";
import { apiCallsOf, rowSays } from "../support/traffic.ts";

const { newPage, server } = useSite();
const letter = fromMarkdown("letter.docx", "Dear harbour master");

/** A host's page on another origin, with the server's script. */
async function open(markup: string, prepare?: (page: Page) => unknown) {
  const host = await serve((_, response) => {
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" });
    response.end(`<!doctype html><script type="module" src="${server.url}/embed.js"></script>${markup}`);
  });
  const page = await newPage({ where: "auto" });
  const watched = { page, errors: errorsOf(page), ...apiCallsOf(page) };
  await prepare?.(page);
  await page.goto(host);
  return watched;
}

async function convertCard(page: Page, place: string) {
  await addFiles(page, await card("card.png"));
  await press(page, "Convert");
  const { path } = await downloadResult(page);
  await rowSays(page, "card.png", place);
  return path;
}

const TO_WEBP = '<filewright-converter where="auto" to="webp"></filewright-converter>';

test("`device` asks no API, offers only what the browser can do, and its field submits the file", async () => {
  const { page, calls, errors } = await open(`<filewright-converter where="device"></filewright-converter>
    <filewright-ocr where="device" locale="de"></filewright-ocr>
    <form><filewright-field where="device" name="photo" to="jpeg" aspect-ratio="1"></filewright-field></form>`);
  await see(page, "Das ist auf diesem Gerät nicht möglich. Dafür ist ein Server nötig.");
  await expectCard(await convertCard(page, "On this device"));
  expect(await page.locator("option[value=tiff]").count()).toBe(0);
  await addFiles(page, await letter);
  await page.getByText(/unsupported on this device/).waitFor();

  await pick(page, await magick("face.png", await card("card.png"), "-scale", "500%"));
  await page.locator(".fw-crop img[src^='blob:']").waitFor();
  await press(page, "Use this part");
  await whenStatus(page, "ready");
  await see(page, "Prepared on this device");
  expect(await sharp(await fileOfForm(page, "photo")).metadata()).toMatchObject({
    format: "jpeg",
    width: 240,
    height: 240,
  });
  expect([calls, errors]).toEqual([[], []]);
});

test("`device` cannot submit a job, so its field says so and blocks the form", async () => {
  const { page, calls } = await open(
    '<form><filewright-field where="device" name="photo" to="jpeg" submit="job"></filewright-field></form>',
  );
  await pick(page, await card("card.png"));
  await whenStatus(page, "failed");
  await page
    .getByText(/not set up correctly/)
    .first()
    .waitFor();
  expect([await page.evaluate(() => document.forms[0].checkValidity()), calls]).toEqual([false, []]);
});

test("`server` loads nothing of the device, and names no place", async () => {
  const loaded: string[] = [];
  const { page } = await open('<filewright-converter to="webp"></filewright-converter>', (page) =>
    page.on("request", (request) => loaded.push(request.url())),
  );
  await addFiles(page, await card("card.png"));
  await press(page, "Convert");
  await see(page, "Done");
  expect(loaded.filter((url) => /\/embed\/(device|host)/.test(url))).toEqual([]);
  expect(await page.locator("[data-place], input[type=checkbox]").count()).toBe(0);
});

test.for([
  ["the server is down", "**/api/**", "On this device"],
  ["the device's package does not load", "**/embed/device/index.js", "Uploaded"],
  ["a codec does not load", "**/embed/device/assets/*.wasm", "Uploaded"],
])("`auto` converts when %s", async ([, broken, place]) => {
  const { page } = await open(TO_WEBP, (page) => page.context().route(broken, (route) => route.abort()));
  await expectCard(await convertCard(page, place));
});

test("`auto` uploads at once for a fixed target that needs the server, and never for an archive", async () => {
  const { page, uploads } = await open(`<filewright-converter where="auto" to="tiff"></filewright-converter>
    <filewright-archive where="auto"></filewright-archive>`);
  await page
    .locator("filewright-archive input[type=file]")
    .first()
    .setInputFiles(await letter);
  await page.locator("filewright-archive .fw-start").click();
  expect(await program([SEVEN_ZIP, "l", (await downloadResult(page)).path])).toContain("letter.docx");
  expect(uploads()).toBe(0);
  await addFiles(page, await card("card.png"));
  await rowSays(page, "card.png", "Uploaded");
});

test("`auto` does not upload for a wrong password", async () => {
  const [note, zip] = [scratchPath("note.txt"), scratchPath("locked.zip")];
  await writeFile(note, "High tide at six");
  await program([SEVEN_ZIP, "a", "-pright", "-mem=AES256", zip, note]);
  const { page, uploads } = await open('<filewright-extract where="auto"></filewright-extract>');
  await addFiles(page, zip);
  for (const [password, outcome] of [
    ["wrong", ".fw-alert[data-tone=error]"],
    ["right", "[data-save]"],
  ]) {
    await page.getByLabel("Password", { exact: true }).first().fill(password);
    await press(page, "Unlock");
    await page.locator(outcome).first().waitFor();
  }
  expect(uploads()).toBe(0);
});

test("`auto` leaves a token's fixed options, a tool that is off and a field's job to the server", async () => {
  const { api } = await newKey(await newUser(server));
  const { token } = await api.json("POST", "/api/tokens", { tools: ["convert"], options: { width: 32 } });
  const limited = await open(TO_WEBP.replace(">", ` token="${token}">`));
  expect(await sharp(await convertCard(limited.page, "Uploaded")).metadata()).toMatchObject({ width: 32 });

  const config = await server.json("GET", "/api/config");
  const off = await open(TO_WEBP, (page) =>
    page.route("**/api/config", (route) => route.fulfill({ json: { ...config, tools: ["ocr"] } })),
  );
  await addFiles(off.page, await card("card.png"));
  await rowSays(off.page, "card.png", "Uploaded");

  const { page } = await open(
    '<form><filewright-field where="auto" name="photo" to="jpeg" submit="job"></filewright-field></form>',
  );
  await pick(page, await card("card.png"));
  await whenStatus(page, "ready");
  await see(page, "Prepared on the server");
  const id = await page.evaluate(() => new FormData(document.forms[0]).get("photo"));
  expect(await server.json("GET", `/api/jobs/${id}`)).toMatchObject({ status: "succeeded" });
});
