import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";

export const TIMEOUT_MS = 600_000;

/** Chromium's own long tasks, of 50 ms and more. */
export const WATCH_LONG_TASKS = `
  window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map(({ duration }) => duration)))
    .observe({ type: "longtask" });`;

/** Polls a cheap condition in the page, because a locator's search of 500 rows would be a long task of its own. */
export async function until(page: Page, condition: string, intervalMs = 200): Promise<void> {
  const deadline = Date.now() + TIMEOUT_MS;
  while (!(await page.evaluate(condition))) {
    if (Date.now() > deadline) throw new Error(`The page never came to ${condition}.`);
    await sleep(intervalMs);
  }
}

/** The longest task since the last call, for a table. */
export async function longestTask(page: Page): Promise<number | string> {
  const longest = Math.max(...(await page.evaluate<number[]>("longTasks.splice(0)")));
  return longest > 0 ? longest : "under 50";
}
