import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { scratchFolder } from "../apps/server/test/programs.ts";
import { smallPicture } from "../apps/server/test/samples.ts";
import { addFiles, chooseWhere, press } from "../tests/support/actions.ts";
import { FULL_BROWSER, launchBrowser } from "../tests/support/browser.ts";
import { withServer } from "./bench-server.ts";
import { noise } from "./inputs.ts";
import { megabytesOf, peakDuring, printTable, timed } from "./measure.ts";
import { longestTask, TIMEOUT_MS, until, WATCH_LONG_TASKS } from "./page.ts";

const FILES = 500;

async function withPage<Result>(url: string, work: (page: Page, browser: Browser) => Promise<Result>): Promise<Result> {
  const browser = await launchBrowser({ executablePath: FULL_BROWSER });
  try {
    const page = await browser.newPage({ serviceWorkers: "block" });
    page.setDefaultTimeout(TIMEOUT_MS);
    // These cases measure uploads.
    await page.addInitScript(chooseWhere("server"));
    await page.goto(url, { waitUntil: "networkidle" });
    return await work(page, browser);
  } finally {
    await browser.close();
  }
}

async function manyFiles(page: Page): Promise<Record<string, string | number>[]> {
  const [folder, { content }] = [scratchFolder(), await smallPicture()];
  const paths = Array.from({ length: FILES }, (_, index) => join(folder, `photo-${index}.png`));
  for (const path of paths) await writeFile(path, content);
  const input = await page.locator(".fw-tool input[type=file]").first().elementHandle();
  await page.evaluate(WATCH_LONG_TASKS);

  const steps: Record<string, () => Promise<unknown>> = {
    [`Add ${FILES} pictures`]: async () => {
      await input?.setInputFiles(paths);
      await until(page, `document.querySelectorAll(".fw-row").length === ${FILES}`);
    },
    "Upload and convert them": async () => {
      await page.evaluate(`document.querySelector(".fw-start").click()`);
      await until(page, `document.querySelector(".fw-totals").textContent === "${FILES} of ${FILES} done"`);
    },
    "Scroll through the list": async () => {
      while (await page.evaluate("scrollY + innerHeight < document.documentElement.scrollHeight - 1")) {
        await page.mouse.wheel(0, 600);
        await page.evaluate("new Promise(requestAnimationFrame)");
      }
    },
  };
  const rows = [];
  for (const [name, step] of Object.entries(steps)) {
    const { ms } = await timed(step);
    rows.push({ Case: name, ms, "Longest task, ms": await longestTask(page), "Target, ms": 100 });
  }
  return rows;
}

async function largeFile(page: Page, browser: Browser): Promise<Record<string, string | number>[]> {
  const path = await noise(2 ** 31)();
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const tabs = processInfo.filter(({ type }) => type === "renderer");
  const largestTab = (): number => Math.max(...tabs.map(({ id }) => megabytesOf(id)));
  const idle = largestTab();

  const { ms, result: peak } = await timed(() =>
    peakDuring(largestTab, async () => {
      const job = page.waitForRequest("**/api/jobs");
      await addFiles(page, path);
      await press(page, "Create archive");
      // The job is asked for once the last byte has arrived.
      await job;
    }),
  );
  return [{ Case: "Upload 2 GiB", ms, "Before, MB": idle, "Peak, MB": peak, "Target, MB": 300 }];
}

export async function benchWidgets(): Promise<void> {
  await withServer(async ({ api }) => {
    printTable("The converter in Chromium", await withPage(`${api.url}/image-converter`, manyFiles));
    printTable("The tab's resident memory", await withPage(`${api.url}/create-archive`, largeFile));
  });
}
