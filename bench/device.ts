import { once } from "node:events";
import { copyFile, stat } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { type BrowserContext, chromium, type Page } from "playwright-core";
import type { ApiClient } from "../apps/server/test/api-client.ts";
import { scratchFolder } from "../apps/server/test/programs.ts";
import { addFiles } from "../tests/support/actions.ts";
import { CHROMIUM, FULL_BROWSER } from "../tests/support/browser.ts";
import { withServer } from "./bench-server.ts";
import { phoneVideo, photo, photo12 } from "./inputs.ts";
import { megabytesOf, peakDuring, printTable, timed } from "./measure.ts";
import { longestTask, TIMEOUT_MS, until, WATCH_LONG_TASKS } from "./page.ts";
import { overSlowLine } from "./slow-line.ts";

const LINE = { up: 20, down: 100 };
const MERGED_BYTES = 50e6;

interface Case {
  name: string;
  goal: number;
  tag: string;
  attributes?: string;
  files(api: ApiClient): Promise<string[]>;
}

async function copies(path: string, count: number, extension: string): Promise<string[]> {
  const folder = scratchFolder();
  const paths = Array.from({ length: count }, (_, index) => join(folder, `file-${index}.${extension}`));
  for (const copy of paths) await copyFile(path, copy);
  return paths;
}

/** PDFs of scanned pages. No two pages are the same, so a merge cannot store one for both. */
async function scans(api: ApiClient): Promise<string[]> {
  const paths = [];
  for (let bytes = 0; bytes < MERGED_BYTES; ) {
    const { path } = await api.convert(await photo(4000 + paths.length, 3000)(), "pdf");
    paths.push(path);
    bytes += (await stat(path)).size;
  }
  return paths;
}

const video = phoneVideo(200e6);
const CASES: Case[] = [
  { name: "200 MB MOV → MP4", goal: 10, tag: "converter", attributes: 'to="mp4"', files: async () => [await video()] },
  { name: "200 MB MOV → MP3", goal: 10, tag: "converter", attributes: 'to="mp3"', files: async () => [await video()] },
  {
    name: "Twenty 12 MP photos → 1,600-pixel JPEGs",
    goal: 2,
    tag: "converter",
    attributes: `to="jpeg" options='{"width": 1600}'`,
    files: async () => copies(await photo12(), 20, "jpg"),
  },
  { name: "Merge 50 MB of PDFs", goal: 5, tag: "merge", files: scans },
];

/** A first visit, with nothing cached. A profile on disk is needed, since a private window keeps its storage in memory. */
async function withElement<Result>(
  url: string,
  element: string,
  work: (page: Page, context: BrowserContext) => Promise<Result>,
): Promise<Result> {
  const host = createServer((_, response) => {
    response
      .setHeader("content-type", "text/html")
      .end(`<script type="module" src="${url}/embed.js"></script>${element}`);
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  const context = await chromium.launchPersistentContext(scratchFolder(), {
    ...CHROMIUM,
    executablePath: FULL_BROWSER,
  });
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(TIMEOUT_MS);
    await page.goto(`http://localhost:${(host.address() as AddressInfo).port}`, { waitUntil: "networkidle" });
    await page.evaluate(WATCH_LONG_TASKS);
    return await work(page, context);
  } finally {
    await context.close();
    host.close();
  }
}

/** From adding the files until the result is on the disk. Several results are saved as one ZIP. */
async function addAndSave(page: Page, files: string[], isBatch: boolean): Promise<void> {
  const click = (selector: string, text: string): Promise<void> => {
    const buttons = `[...document.querySelectorAll("${selector}")]`;
    const button = `${buttons}.find((one) => !one.disabled && one.ariaDisabled !== "true" && ${text})`;
    return until(page, `((button) => (button?.click(), Boolean(button)))(${button})`, 25);
  };
  await addFiles(page, ...files);
  // Many files are added in steps.
  if (files.length > 1)
    await until(page, `document.querySelector(".fw-totals")?.textContent.includes("${files.length} ")`, 25);
  await click(".fw-start", "true");
  const isAll = isBatch && files.length > 1;
  if (isAll) await until(page, `document.querySelector(".fw-totals").textContent.startsWith("${files.length} of")`, 25);
  const download = page.waitForEvent("download");
  await click("button", `one.textContent.trim() === "${isAll ? "Download all" : "Download"}"`);
  await (await download).path();
}

async function race(
  api: ApiClient,
  { name, goal, tag, attributes = "", files }: Case,
): Promise<Record<string, string | number>> {
  const paths = await files(api);
  const measure = (where: string): Promise<{ ms: number; longest: number | string }> =>
    overSlowLine(api.url, LINE, (url) =>
      withElement(url, `<filewright-${tag} where="${where}" ${attributes}></filewright-${tag}>`, async (page) => {
        const { ms } = await timed(() => addAndSave(page, paths, tag === "converter"));
        return { ms, longest: await longestTask(page) };
      }),
    );
  const auto = await measure("auto");
  const server = await measure("server");
  const gain = `${(server.ms / auto.ms).toFixed(1)}×`;
  return {
    Case: name,
    "`auto`, ms": auto.ms,
    "`server`, ms": server.ms,
    Gain: gain,
    Goal: `${goal}×`,
    "Longest task, ms": auto.longest,
  };
}

async function largeVideo(url: string): Promise<Record<string, string | number>> {
  const path = await phoneVideo(2e9)();
  return withElement(
    url,
    '<filewright-converter where="device" to="mp4"></filewright-converter>',
    async (page, context) => {
      const session = await context.browser()?.newBrowserCDPSession();
      const { processInfo = [] } = (await session?.send("SystemInfo.getProcessInfo")) ?? {};
      const memoryOf = (wanted: RegExp): number[] =>
        processInfo.filter(({ type }) => wanted.test(type)).map(({ id }) => megabytesOf(id));
      const tab = (): number => Math.max(...memoryOf(/renderer/));
      const outside = (): number => memoryOf(/^(?!renderer)/).reduce((sum, megabytes) => sum + megabytes, 0);
      const before = outside();
      let peakOutside = before;
      const read = (): number => {
        peakOutside = Math.max(peakOutside, outside());
        return tab();
      };
      const { ms, result } = await timed(() => peakDuring(read, () => addAndSave(page, [path], true)));
      return {
        Case: "2 GB MOV → MP4",
        ms,
        "Tab's peak, MB": result,
        "Growth of other processes, MB": peakOutside - before,
        "Longest task, ms": await longestTask(page),
      };
    },
  );
}

export async function benchDevice(): Promise<void> {
  const only = new RegExp(process.env.BENCH_ONLY ?? "");
  await withServer(async ({ api }) => {
    const rows = [];
    for (const one of CASES.filter(({ name }) => only.test(name))) rows.push(await race(api, one));
    if (rows.length > 0) printTable(`On a line of ${LINE.up} Mbit/s up and ${LINE.down} down`, rows);
    if (only.test("2 GB")) printTable("Memory on the device", [await largeVideo(api.url)]);
  });
}
