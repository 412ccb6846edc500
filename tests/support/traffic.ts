import type { Page } from "playwright-core";

/** Lists the page's requests to an API from now on, as "POST upload". */
export function apiCallsOf(page: Page) {
  const calls: string[] = [];
  page.on("request", (request) => {
    const path = /\/api\/(.*)/.exec(request.url())?.[1];
    if (path) calls.push(`${request.method()} ${path}`);
  });
  return { calls, uploads: () => calls.filter((call) => /^POST (upload|tus)/.test(call)).length };
}

/** The row of the file with this name. */
export const rowOf = (page: Page, name: string) => page.locator(".fw-row, .fw-file").filter({ hasText: name }).first();

/** Waits until a file's row says this. */
export const rowSays = (page: Page, name: string, text: string) =>
  rowOf(page, name).getByText(text, { exact: true }).first().waitFor();
