import { writeFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { scratchPath } from "../../apps/server/test/programs.ts";

/** Picks files in the page's first field. */
export function pick(page: Page, ...paths: string[]) {
  return page.locator(".fw-file-input").first().setInputFiles(paths);
}

export function whenStatus(page: Page, status: string) {
  return page.locator(`.fw-file-field[data-status=${status}]`).first().waitFor();
}

/** Saves the file that the page's form would submit under this name. */
export async function fileOfForm(page: Page, name: string) {
  const file = await page.evaluate(async (name) => {
    const file = new FormData(document.forms[0]).get(name);
    return { name: file.name, bytes: [...new Uint8Array(await file.arrayBuffer())] };
  }, name);
  const path = scratchPath(file.name);
  await writeFile(path, Uint8Array.from(file.bytes));
  return path;
}
