import { spawn } from "node:child_process";
import { cp, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import fastifyStatic from "@fastify/static";
import Fastify from "fastify";
import type { Page } from "playwright-core";
import sharp from "sharp";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { packagePath } from "../../apps/server/src/paths.ts";
import { newKey, newUser } from "../../apps/server/test/accounts/users.ts";
import { fromMarkdown } from "../../apps/server/test/documents/make.ts";
import { pageTexts, pdfOfWords } from "../../apps/server/test/pdf.ts";
import { card, expectCard, magick } from "../../apps/server/test/pictures.ts";
import { scratchFolder } from "../../apps/server/test/programs.ts";
import { ALLOWED } from "../../apps/server/test/site.ts";
import { addFiles, downloadBy, downloadResult, press } from "../support/actions.ts";
import { pick, whenStatus } from "../support/field.ts";
import { snippetsOf } from "../support/manual.ts";
import { errorsOf, see, useSite } from "../support/site.ts";
import { install, outside, pack, runIn } from "./support/project.ts";

vi.setConfig({ testTimeout: 900_000 });

const APPS = join(import.meta.dirname, "apps");
const { server, newPage } = useSite();
const letter = fromMarkdown("letter.docx", "Dear harbour master");
let tarballs: string[];

beforeAll(async () => {
  tarballs = [await pack("packages/sdk"), await pack("packages/device"), await pack("packages/react-widgets")];
});

/** A copy of an app outside the workspace, pointed at the test's server, with the tarballs installed. */
async function installCopy(app: string) {
  const folder = scratchFolder();
  await cp(join(APPS, app), folder, { recursive: true });
  for (const name of (await readdir(folder, { recursive: true })).filter((one) => /\.(tsx|html)$/.test(one))) {
    const source = await readFile(join(folder, name), "utf8");
    await writeFile(join(folder, name), source.replaceAll("https://convert.example", server.url));
  }
  // Given all at once, npm would look the SDK up in a registry for the widgets.
  for (const tarball of tarballs) await install(folder, tarball);
  return folder;
}

const installs: Record<string, Promise<string>> = {};

function installed(app: string) {
  installs[app] ??= installCopy(app);
  return installs[app];
}

function serveFiles(root: string) {
  const host = Fastify({ forceCloseConnections: true }).register(fastifyStatic, { root });
  onTestFinished(() => host.close());
  return host.listen({ host: "127.0.0.1", port: 0 });
}

/** Starts a server, and resolves with the address that it prints. */
function start(folder: string, command: string[], ready = /(http:[\d./:]+)\n/) {
  const [name = "", ...args] = outside(folder, command);
  const child = spawn(name, args, { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  return new Promise<string>((resolve, reject) => {
    let printed = "";
    child.on("close", () => reject(new Error(printed)));
    child.stdout.on("data", (text) => {
      printed += text;
      const url = ready.exec(printed)?.[1];
      if (url) resolve(url);
    });
  });
}

const serveNext = (folder: string) =>
  start(folder, "node_modules/.bin/next start --hostname 127.0.0.1 --port 0".split(" "), /(http:[\d./:]+).*Ready/s);

/** An unchanged copy of an example, inside an app whose install has all that the example's package.json asks for. */
async function exampleIn(app: string, example: string) {
  const [project, source] = [await installed(app), packagePath(`examples/${example}`)];
  const needs = async (folder: string) => {
    const { dependencies, devDependencies } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
    return Object.keys({ ...dependencies, ...devDependencies });
  };
  expect(await needs(project)).toEqual(expect.arrayContaining(await needs(source)));
  await cp(source, join(project, example), { recursive: true, filter: (path) => !path.endsWith("node_modules") });
  return join(project, example);
}

async function visit(url: string) {
  const page = await newPage();
  const errors = errorsOf(page);
  await page.goto(url);
  return { page, errors };
}

/** The snippets save the result themselves, in `onResult`. */
async function expectPictureConverted(page: Page) {
  await addFiles(page, await card("card.png"));
  const { name, path } = await downloadBy(page, () => press(page, "Convert"));
  expect([name, (await sharp(path).metadata()).format]).toEqual(["card.webp", "webp"]);
  await expectCard(path);
  expect(await page.locator(".fw-card").evaluate((one) => getComputedStyle(one).borderRadius)).not.toBe("0px");
}

/** Opens a page that must convert with no other host's help, and with nothing but GET requests. */
async function expectConvertedOnDevice(url: string, convert = expectPictureConverted) {
  const page = await newPage();
  const errors = errorsOf(page);
  const requests = new Set<string>();
  page.on("request", (request) => requests.add(`${request.method()} ${new URL(request.url()).origin}`));
  await page.goto(url);
  await convert(page);
  expect([...requests]).toEqual([`GET ${new URL(url).origin}`]);
  expect(errors).toEqual([]);
}

async function expectLetter({ name, path }: { name: string; path: string }) {
  expect([name, await pageTexts(path)]).toEqual(["letter.pdf", ["Dear harbour master"]]);
}

test.each([
  ["README.md", "<filewright-converter", "html/index.html"],
  ["README.md", "<FilewrightProvider", "vite/src/main.tsx"],
  ["README.md", "client.convert", "vite/src/main.tsx"],
  ["docs/embedding.md", "<filewright-converter", "html/index.html"],
  ["docs/embedding.md", "<filewright-converter base-url", "html/own-copy.html"],
  ["docs/embedding.md", "<FilewrightProvider", "next/app/page.tsx"],
  ["docs/embedding.md", "<filewright-field", "../../../examples/job-application/public/index.html"],
  ["docs/embedding.md", "<FileField", "../../../examples/avatar/src/main.tsx"],
])("the first example in %s with %s stands as written in %s", async (page, words, app) => {
  const linesOf = (code: string) => code.split("\n").flatMap((line) => line.trim().replace(/;$/, "") || []);
  const example = snippetsOf(page).find(({ code }) => code.includes(words))?.code ?? `an example with ${words}`;
  expect(linesOf(await readFile(join(APPS, app), "utf8"))).toEqual(expect.arrayContaining(linesOf(example)));
});

test("Vite with React 18 converts through the widget and through the SDK alone", async () => {
  const folder = await installed("vite");
  await runIn(folder, "npm", "run", "build");
  const url = await serveFiles(join(folder, "dist"));
  const { page, errors } = await visit(url);
  expect(await page.getByRole("heading").textContent()).toMatch(/^React 18\./);
  await expectPictureConverted(page);

  await expectLetter(await downloadBy(page, async () => page.getByLabel("To PDF").setInputFiles(await letter)));
  await expect.poll(() => page.locator("output").textContent()).toMatch(/^uploading, .*0 warnings$/);
  expect(errors).toEqual([]);
  await expectConvertedOnDevice(`${url}/?device`);
});

test("Next.js with React 19 prerenders the widgets, in client and server components, and they work", async () => {
  const folder = await installed("next");
  await runIn(folder, "npm", "run", "build");
  const url = await serveNext(folder);
  expect(await (await fetch(url)).text()).toContain("Choose files");
  const { page, errors } = await visit(url);
  await expectPictureConverted(page);

  await page.goto(`${url}/merge`);
  await addFiles(page, await pdfOfWords(["One"], "a.pdf"), await pdfOfWords(["Two"], "b.pdf"));
  await press(page, "Merge");
  expect(await pageTexts((await downloadResult(page)).path)).toEqual(["One", "Two"]);
  expect(errors).toEqual([]);
  await expectConvertedOnDevice(`${url}/device`);
});

test("plain HTML converts with the server's script, and with the package's copy of it", async () => {
  const url = await serveFiles(await installed("html"));
  for (const path of ["/", "/own-copy.html"]) {
    const { page, errors } = await visit(url + path);
    await addFiles(page, await letter);
    await press(page, "Convert");
    await expectLetter(await downloadResult(page));
    expect(errors).toEqual([]);
  }
});

test("the static example converts at any path, with no server and under its strict policy", async () => {
  const folder = await exampleIn("html", "static");
  await runIn(folder, "npm", "run", "build");
  await expectConvertedOnDevice(`${await serveFiles(folder)}/public/`, async (page) => {
    await addFiles(page, await card("card.png"));
    await see(page, "On this device");
    await page.getByLabel("Convert card.png to").selectOption("webp");
    await press(page, "Convert");
    await expectCard((await downloadResult(page)).path);
  });
});

test("the job application posts a letter and phone photos as one PDF under 2 MB, under its strict policy", async () => {
  const folder = await exampleIn("html", "job-application");
  const photo = await magick(
    "photo.jpg",
    "-seed",
    "1",
    "-size",
    "1600x1200",
    "xc:gray",
    "+noise",
    "Gaussian",
    "-quality",
    "97",
  );
  expect((await stat(photo)).size * 2).toBeGreaterThan(2_000_000);
  const { page, errors } = await visit(
    await start(folder, [`FILEWRIGHT_URL=${server.url}`, "PORT=0", "node", "server.js"]),
  );
  await page.getByLabel("Your name").fill("Ada");
  await pick(page, await letter, photo, photo);
  expect(await page.locator(".fw-drop").evaluate((one) => getComputedStyle(one).borderRadius)).toBe("8px");
  expect(errors).toEqual([]);
  await press(page, "Send application");
  await see(page, "Thank you, Ada. We have received letter.pdf.");

  const saved = join(folder, "applications", (await readdir(join(folder, "applications")))[0]);
  expect(await pageTexts(saved)).toEqual(["Dear harbour master", "", ""]);
  expect((await stat(saved)).size).toBeLessThanOrEqual(2_000_000);
  expect(errors.filter((error) => /Content Security Policy|Trusted/.test(error))).toEqual([]);
});

test("the avatar is cropped, and both its sizes reach the host's storage", async () => {
  const folder = await exampleIn("vite", "avatar");
  await runIn(folder, "npm", "run", "build");
  const { key } = await newKey(await newUser(server));
  const settings = [`FILEWRIGHT_URL=${server.url}`, `FILEWRIGHT_API_KEY=${key}`, `HOST=${ALLOWED}`, "PORT=0"];
  const url = await start(folder, [...settings, "node", "server.js"]);
  const { page, errors } = await visit(url);
  await pick(page, await magick("face.jpg", await card("card.png"), "-scale", "1500%"));
  await press(page, "Use this part");
  await whenStatus(page, "ready");
  expect(errors).toEqual([]);
  await press(page, "Save");
  await see(page, "Saved.");
  await whenStatus(page, "empty");

  for (const [variant, width] of Object.entries({ large: 512, small: 64 })) {
    const stored = await (await fetch(`${url}/avatars/user-1/${variant}.webp`)).arrayBuffer();
    expect(await sharp(stored).metadata()).toMatchObject({ format: "webp", width, height: width });
  }
});
