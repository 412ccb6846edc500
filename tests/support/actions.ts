import type { Page } from "playwright-core";
import { scratchPath } from "../../apps/server/test/programs.ts";

/** Adds files to the page's first widget. */
export function addFiles(page: Page, ...paths: string[]) {
  return page.locator(".fw-tool input[type=file]").first().setInputFiles(paths);
}

/** Presses the button that has exactly this name. */
export function press(page: Page, name: string | RegExp) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Saves the download that `action` starts, under the name that the browser was given. */
export async function downloadBy(page: Page, action: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  const name = download.suggestedFilename();
  const path = scratchPath(name);
  await download.saveAs(path);
  return { name, path };
}

/** Waits for the only row's result, and downloads it. */
export function downloadResult(page: Page) {
  return downloadBy(page, () => press(page, /^Download: /));
}

/** A script that stores a visitor's choice, as the site does. */
export const chooseWhere = (where: string) =>
  `try { localStorage["filewright-where"] ??= ${JSON.stringify(where)} } catch {}`;
