import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "playwright-core";
import { addFiles } from "../tests/support/actions.ts";
import { FULL_BROWSER, launchBrowser } from "../tests/support/browser.ts";
import { withServer } from "./bench-server.ts";
import { onePage } from "./cases.ts";
import { type Input, pptx, xlsx } from "./inputs.ts";
import { printTable } from "./measure.ts";

/** From opening the page to picking a file, and from then to pressing Convert. */
const [LOOKING_MS, CHOOSING_MS] = [4000, 500];

const CASES: [name: string, page: string, input: Input][] = [
  ["1-page DOCX → PDF", "/document-converter", onePage],
  ["200-row XLSX → PDF", "/document-converter", xlsx],
  ["PPTX → PDF", "/document-converter", pptx],
  ["1-page DOCX → PDF", "/", onePage],
];

/** Timed in the page, so that the browser's remote control adds nothing. */
const PRESS_AND_WAIT = `new Promise((resolve) => {
  const started = performance.now();
  new MutationObserver(() => document.querySelector(".fw-row [data-tone=success]") && resolve(performance.now() - started))
    .observe(document.body, { subtree: true, childList: true, attributes: true });
  document.querySelector(".fw-start").click();
})`;

function firstFileMs(browser: Browser, address: string, path: string): Promise<number> {
  return withServer(async ({ api }) => {
    const page = await browser.newPage({ serviceWorkers: "block" });
    await page.goto(api.url + address);
    await sleep(LOOKING_MS);
    await addFiles(page, path);
    await sleep(CHOOSING_MS);
    return page.evaluate<number>(PRESS_AND_WAIT).finally(() => page.close());
  });
}

/** Each case has a server that has just started. The home page expects no format, so it shows the time unwarmed. */
export async function benchFirstFile(): Promise<void> {
  const only = new RegExp(process.env.BENCH_ONLY ?? "", "i");
  const browser = await launchBrowser({ executablePath: FULL_BROWSER });
  const rows = [];
  try {
    for (const [name, page, input] of CASES.filter(([name, page]) => only.test(`${name} ${page}`))) {
      rows.push({ Case: name, Page: page, "Convert to done": await firstFileMs(browser, page, await input()) });
    }
  } finally {
    await browser.close();
  }
  printTable("The first office file, in Chromium (ms)", rows);
}
