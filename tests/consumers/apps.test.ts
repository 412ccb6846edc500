import { spawn } from "node:child_process";
import { cp, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import fastifyStatic from "@fastify/static";
import Fastify from "fastify";
import type { Page } from "playwright-core";
import sharp from "sharp";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { fromMarkdown } from "../../apps/server/test/documents/make.ts";
import { pageTexts, pdfOfWords } from "../../apps/server/test/pdf.ts";
import { card, expectCard } from "../../apps/server/test/pictures.ts";
import { scratchFolder } from "../../apps/server/test/programs.ts";
import { addFiles, downloadBy, downloadResult, press } from "../support/actions.ts";
import { snippetsOf } from "../support/manual.ts";
import { errorsOf, useSite } from "../support/site.ts";
import { install, outside, pack, runIn } from "./support/project.ts";

vi.setConfig({ testTimeout: 900_000 });

const APPS = join(import.meta.dirname, "apps");
const { server, newPage } = useSite();
const letter = fromMarkdown("letter.docx", "Dear harbour master");
let tarballs: string[];

beforeAll(async () => {
  tarballs = [await pack("packages/sdk"), await pack("packages/react-widgets")];
});

/** A copy of an app outside the workspace, pointed at the test's server, with both tarballs installed. */
async function installed(app: string) {
  const folder = scratchFolder();
  await cp(join(APPS, app), folder, { recursive: true });
  for (const name of (await readdir(folder, { recursive: true })).filter((one) => /\.(tsx|html)$/.test(one))) {
    const source = await readFile(join(folder, name), "utf8");
    await writeFile(join(folder, name), source.replaceAll("https://convert.example", server.url));
  }
  // Given both at once, npm would look the SDK up in a registry for the widgets.
  for (const tarball of tarballs) await install(folder, tarball);
  return folder;
}

function serveFiles(root: string) {
  const host = Fastify({ forceCloseConnections: true }).register(fastifyStatic, { root });
  onTestFinished(() => host.close());
  return host.listen({ host: "127.0.0.1", port: 0 });
}

function serveNext(folder: string) {
  const start = "node_modules/.bin/next start --hostname 127.0.0.1 --port 0".split(" ");
  const [name = "", ...args] = outside(folder, start);
  const next = spawn(name, args, { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void next.kill("SIGKILL"));
  return new Promise<string>((resolve, reject) => {
    let printed = "";
    next.on("close", () => reject(new Error(printed)));
    next.stdout.on("data", (text) => {
      printed += text;
      const url = /(http:[\d./:]+).*Ready/s.exec(printed)?.[1];
      if (url) resolve(url);
    });
  });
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
])("the first example in %s with %s stands as written in %s", async (page, words, app) => {
  const linesOf = (code: string) => code.split("\n").flatMap((line) => line.trim().replace(/;$/, "") || []);
  const example = snippetsOf(page).find(({ code }) => code.includes(words))?.code ?? `an example with ${words}`;
  expect(linesOf(await readFile(join(APPS, app), "utf8"))).toEqual(expect.arrayContaining(linesOf(example)));
});

test("Vite with React 18 converts through the widget and through the SDK alone", async () => {
  const folder = await installed("vite");
  await runIn(folder, "npm", "run", "build");
  const { page, errors } = await visit(await serveFiles(join(folder, "dist")));
  expect(await page.getByRole("heading").textContent()).toMatch(/^React 18\./);
  await expectPictureConverted(page);

  await expectLetter(await downloadBy(page, async () => page.getByLabel("To PDF").setInputFiles(await letter)));
  expect(await page.locator("output").textContent()).toMatch(/^uploading, .*0 warnings$/);
  expect(errors).toEqual([]);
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
