import { once } from "node:events";
import { createServer } from "node:http";
import { TOOL_NAMES } from "@filewright/protocol/catalogue";
import sharp from "sharp";
import { afterAll, beforeAll, expect, test } from "vitest";
import { useServer } from "../../../../apps/server/test/harness.ts";
import { launchBrowser } from "../../../../tests/support/browser.ts";

const server = useServer();
const browser = await launchBrowser();
let body = "";

const host = createServer((_request, response) => {
  const { url } = server;
  const policy = `default-src 'none'; script-src ${url}; connect-src ${url}; img-src ${url} 'self' blob:; require-trusted-types-for 'script'`;
  response.writeHead(200, { "content-type": "text/html; charset=utf-8", "content-security-policy": policy });
  response.end(`<!doctype html><script type="module" src="${url}/embed.js"></script>${body}`);
});

beforeAll(async () => {
  await once(host.listen(0, "127.0.0.1"), "listening");
});
afterAll(async () => {
  await browser.close();
  host.close();
});

/** Opens markup on another origin than the server, under a strict content security policy. */
async function open(markup) {
  body = markup;
  const page = await browser.newPage();
  const problems = [];
  // A job can finish, and delete its upload, before the thumbnail is asked for.
  const isLatePreview = (message) => message.location().url.endsWith("/preview");
  page.on(
    "console",
    (message) => message.type() === "error" && !isLatePreview(message) && problems.push(message.text()),
  );
  const warnings = [];
  page.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  await page.goto(`http://127.0.0.1:${host.address().port}/`);
  return { page, problems, warnings };
}

async function png() {
  const create = { width: 200, height: 100, channels: 3, background: "teal" };
  return { name: "teal.png", mimeType: "image/png", buffer: await sharp({ create }).png().toBuffer() };
}

test("an element converts by its attributes, sends events, and keeps its rows when it is moved", async () => {
  const { page, problems } = await open(
    `<filewright-converter to="webp" options='{"width": 50}'></filewright-converter><main></main>`,
  );
  await page.evaluate(() =>
    addEventListener("filewright-result", ({ detail }) => (document.title = detail.files[0].name)),
  );
  await page.locator("input[type=file]").setInputFiles(await png());
  await page.getByRole("button", { name: "Options for teal.png" }).click();
  expect(await page.getByLabel("Width (px)").inputValue()).toBe("50");
  await page.getByRole("button", { name: "Convert", exact: true }).click();
  await expect.poll(() => page.title()).toBe("teal.webp");

  await page.evaluate(() => document.querySelector("main").append(document.querySelector("filewright-converter")));
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: /^Download/ }).click(),
  ]);
  expect(await sharp(await download.path()).metadata()).toMatchObject({ format: "webp", width: 50 });
  expect(await page.locator(".fw-card").evaluate((card) => getComputedStyle(card).borderRadius)).toBe("14px");
  expect(problems).toEqual([]);
});

test("an element is a form field, in the language of the page", async () => {
  const { page, problems } = await open(
    `<form lang="de"><filewright-converter name="photo" to="jpeg" required></filewright-converter></form>`,
  );
  await page.getByRole("button", { name: "Datei auswählen" }).waitFor();
  expect(await page.evaluate(() => document.forms[0].checkValidity())).toBe(false);
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles(await png());
  await expect.poll(() => page.evaluate(() => new FormData(document.forms[0]).get("photo").name)).toBe("teal.jpg");
  expect(problems).toEqual([]);
});

test("every tool has an element, and their ids do not collide", async () => {
  const { page, problems } = await open(TOOL_NAMES.map((tool) => `<filewright-${tool}></filewright-${tool}>`).join(""));
  await expect.poll(() => page.locator(".fw-tool").count()).toBe(TOOL_NAMES.length);
  await page
    .locator("filewright-merge input[type=file]")
    .setInputFiles([await png(), { ...(await png()), name: "b.png" }]);
  await page.getByRole("button", { name: "Move b.png up" }).click();
  await page.getByText("b.png is now number 1 of 2").waitFor({ state: "attached" });

  const ids = await page.locator("[id]").evaluateAll((elements) => elements.map(({ id }) => id));
  expect(ids.length).toBeGreaterThan(3);
  expect(new Set(ids).size).toBe(ids.length);
  expect(problems).toEqual([]);
});

test("an element follows a dark page, warns once of an unknown attribute, and previews from another origin", async () => {
  const known = `class="a" tabindex="0" data-a aria-label="b" v-cloak :a="b" _ngcontent-c1 hx-get="/" hint="c"`;
  const merge = `<filewright-merge required ${known}></filewright-merge>`;
  const { page, problems, warnings } = await open(
    `<body bgcolor="#111111"><filewright-preview></filewright-preview>${merge}${merge}`,
  );
  await page.locator("filewright-merge > [data-fw-theme=dark].fw-tool").first().waitFor();
  expect(warnings).toEqual([
    expect.stringMatching(/^<filewright-merge> has no attribute "required"\. It takes: accept, /),
  ]);

  const { filename } = await server.upload({ name: "teal.png", content: (await png()).buffer });
  await page.locator("filewright-preview").evaluate((element, id) => element.setAttribute("file", id), filename);
  await expect.poll(() => page.getByAltText("teal.png").evaluate((picture) => picture.naturalWidth)).toBe(200);
  expect(problems).toEqual([]);
});
