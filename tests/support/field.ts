import { writeFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import type { BrowserContextOptions, Page } from "playwright-core";
import { scratchPath } from "../../apps/server/test/programs.ts";
import { serve } from "../../packages/sdk/test/support/serve.ts";
import { errorsOf, useSite } from "./site.ts";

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

/** Like `useSite`, for pages that load the server's script. */
export function useFormHost() {
  const { newPage, server } = useSite();

  /** A host's page on another origin. What is posted to it is listed, and the page stays. */
  async function open(markup: string, options?: BrowserContextOptions) {
    const posted: FormData[] = [];
    const host = await serve(async (request, response) => {
      if (request.method === "POST") {
        posted.push(await new Response(await buffer(request), { headers: request.headers }).formData());
        return response.writeHead(204).end();
      }
      response.writeHead(200, { "content-type": "text/html; charset=utf-8" });
      response.end(`<!doctype html><meta name="viewport" content="width=device-width">
      <script type="module" src="${server.url}/embed.js"></script>${markup}`);
    });
    const page = await newPage(options);
    const errors = errorsOf(page);
    const uploads: string[] = [];
    page.on("response", async (response) => {
      if (response.url().endsWith("/api/upload") && response.ok() && response.request().method() === "POST")
        uploads.push((await response.json()).filename);
    });
    await page.goto(host);
    await page.locator(".fw-file-field").first().waitFor();
    const stored = async () => {
      const replies = await Promise.all(uploads.map((id) => fetch(`${server.url}/api/upload/${id}`)));
      return replies.filter(({ ok }) => ok).length;
    };
    return { page, posted, errors, stored };
  }

  return { open, server };
}
