import { createCipheriv } from "node:crypto";
import { once } from "node:events";
import { readdir, stat } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Browser, ElementHandle, Page } from "puppeteer-core";
import sharp from "sharp";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { fromMarkdown } from "../../apps/server/test/documents/make.ts";
import { pdfText } from "../../apps/server/test/documents/read.ts";
import { useServer } from "../../apps/server/test/harness.ts";
import { card, expectCard } from "../../apps/server/test/pictures.ts";
import { scratchFolder, scratchPath } from "../../apps/server/test/programs.ts";
import { launchFirefox } from "../support/browser.ts";

const server = useServer();
const downloads = scratchFolder();
let browser: Browser;

const FORM = `<form><label>Face <filewright-field name="face" to="png" aspect-ratio="1" required></filewright-field></label>
  <button>Send</button></form>`;

/** Another site, which embeds a field, or a converter with the target that its path names. */
const host = createServer(({ url = "" }, response) => {
  response.writeHead(200, { "content-type": "text/html; charset=utf-8" });
  response.end(`<!doctype html><script type="module" src="${server.url}/embed.js"></script>
    ${url === "/field" ? FORM : `<filewright-converter to="${url.slice(1).replace(/\W/g, "")}"></filewright-converter>`}`);
});

beforeAll(async () => {
  await once(host.listen(0, "127.0.0.1"), "listening");
  browser = await launchFirefox({
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
    "pdfjs.disabled": true,
  });
});
afterAll(async () => {
  host.close();
  await browser?.close();
});

async function open(url: string) {
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  await page.goto(url);
  return { page, errors };
}

const openEmbed = (target: string) => open(`http://localhost:${(host.address() as AddressInfo).port}/${target}`);

/** Waits for an enabled control whose label or text matches, also in a shadow root. */
async function control(page: Page, selector: string, name = /^/) {
  const find = async () => {
    for (const element of await page.$$(`pierce/${selector}`)) {
      const label = await element.evaluate((node) => {
        const { disabled, ariaLabel, labels, textContent } = node as HTMLButtonElement;
        return disabled ? null : (ariaLabel ?? labels[0]?.textContent ?? textContent ?? "").trim();
      });
      if (label !== null && name.test(label)) return element;
    }
    throw new Error(`No ${selector} is named ${name}.`);
  };
  return vi.waitFor(find, { timeout: 90_000, interval: 200 });
}

async function add(page: Page, path: string) {
  await ((await control(page, "input[type=file]")) as ElementHandle<HTMLInputElement>).uploadFile(path);
}

/** Gives the path of the result, once Firefox has saved it under this name. */
async function convertAndDownload(page: Page, name: string) {
  await (await control(page, "button", /^Convert$/)).click();
  await control(page, "button", /^Download: /);
  await (await control(page, "button", /^Download: /)).click();
  // Firefox keeps the name with an empty file, and moves the finished download over it.
  await vi.waitFor(async () => expect((await stat(join(downloads, name))).size).toBeGreaterThan(0), 60_000);
  await expect.poll(async () => (await readdir(downloads)).filter((file) => file.endsWith(".part"))).toEqual([]);
  await page.close();
  return join(downloads, name);
}

test("on the site, a Word file comes back as a PDF of its text", async () => {
  const { page, errors } = await open(server.url);
  await page.waitForSelector("html[data-ready]");
  await add(page, await fromMarkdown("Grüße.docx", "# Harbour report\n\nForty ships came in."));
  const target = await control(page, "select:has(option[value=pdf])", /^Convert Grüße.docx to/);
  await target.select("pdf");
  const path = await convertAndDownload(page, "Grüße.pdf");
  expect(await pdfText(path)).toMatch(/Harbour report\s+Forty ships came in\./);
  expect(errors).toEqual([]);
});

test("on the site, a picture is converted without an upload", async () => {
  const { page, errors } = await open(server.url);
  await page.waitForSelector("html[data-ready]");
  await add(page, await card("kept.png"));
  await page.waitForSelector("[data-place=device]");
  await (await control(page, "button", /^Convert$/)).click();
  await control(page, "button", /^Download: /);
  expect(await page.$eval("[data-place]", (label) => label.textContent)).toBe("On this device");
  expect(errors).toEqual([]);
  await page.close();
});

test("an embed on another origin converts a picture", async () => {
  const { page, errors } = await openEmbed("webp");
  await add(page, await card("card.png"));
  await expectCard(await convertAndDownload(page, "card.webp"));
  expect(errors).toEqual([]);
});

test("an embed sends a large file by tus, and every pixel comes back", async () => {
  const raw = { width: 2400, height: 2400, channels: 3 } as const;
  const zeros = Buffer.alloc(raw.width * raw.height * raw.channels);
  const noise = createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16)).update(zeros);
  const source = scratchPath("noise.tiff");
  await sharp(noise, { raw }).tiff({ compression: "none" }).toFile(source);

  const { page, errors } = await openEmbed("png");
  const uploads: string[] = [];
  page.on("request", (request) => {
    const route = /\/api\/(tus|upload$)/.exec(request.url())?.[1];
    if (route && request.method() === "POST") uploads.push(route);
  });
  await add(page, source);
  const path = await convertAndDownload(page, "noise.png");
  expect(uploads).toEqual(["tus"]);
  expect((await sharp(path).raw().toBuffer()).equals(noise)).toBe(true);
  expect(errors).toEqual([]);
});

test("a required field stops its form, and a submit waits for the picture that the user has cropped", async () => {
  const { page, errors } = await openEmbed("field");
  await control(page, "input[type=file]");
  expect(await page.evaluate(() => document.forms[0].checkValidity())).toBe(false);
  await page.evaluate(() =>
    addEventListener("submit", async (event) => {
      event.preventDefault();
      const file = new FormData(event.target).get("face");
      const { width, height } = await createImageBitmap(file);
      document.title += `${file.name} ${width}x${height}`;
    }),
  );
  await add(page, await card("card.png"));
  await (await control(page, "input[type=range]")).press("Home");
  await page.keyboard.press("End");
  await (await control(page, "button", /^Send$/)).click();
  await expect.poll(() => page.title()).toBe("card.png 48x48");
  await page.evaluate(() => document.forms[0].reset());
  expect(await page.evaluate(() => document.forms[0].elements.face.validity.valueMissing)).toBe(true);
  expect(errors).toEqual([]);
});
