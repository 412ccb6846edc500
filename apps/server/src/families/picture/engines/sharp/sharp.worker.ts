import { readFile, writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import type { LocationResult } from "@filewright/protocol/rules/picture/blank-location";
import { withoutLocation } from "@filewright/protocol/rules/picture/location";
import sharp from "sharp";
import { damagedFile, ServiceError } from "../../../../errors.ts";
import { serveRequests } from "../../../../platform/sandbox/serve-requests.ts";
import { contrastOf } from "./contrast.ts";
import { describe } from "./describe.ts";
import { renderPage } from "./render-page.ts";
import type { RenderRequest, SharpRequest } from "./requests.ts";
import { strokeWidth } from "./stroke-width.ts";
import { tiffPages } from "./tiff-pages.ts";

/** Errors of the machine. Any other error from libvips means that the file is damaged. */
const OUT_OF_RESOURCES = /no space left|out of memory|bad_alloc|quota/i;

// sharp's cache is keyed by file name, and every request uses the same names.
sharp.cache(false);
sharp.concurrency(Math.min(availableParallelism(), 4));

async function renderAll(request: RenderRequest, progress: (fraction: number) => void): Promise<string[]> {
  const names: string[] = [];
  for (const page of request.pages) {
    const name = `rendered-${names.length}.${request.encoding}`;
    await renderPage(page, name, request);
    names.push(name);
    if (request.pages.length > 1) progress(names.length / request.pages.length);
  }
  return names;
}

async function writeWithoutLocation(path: string, format: string): Promise<LocationResult> {
  const { result, cleaned } = withoutLocation(await readFile(path), format);
  if (result === "removed") await writeFile("cleaned", cleaned);
  return result;
}

await serveRequests<SharpRequest>(async (request, progress) => {
  const [first = { path: "" }] = request.pages;
  try {
    switch (request.task) {
      case "describe":
        return await describe(first.path, request.megapixels);
      case "tiff-pages":
        return tiffPages(first.path, request.count);
      case "contrast":
        return await contrastOf(first);
      case "stroke-width":
        return await strokeWidth(first.path);
      case "remove-location":
        return await writeWithoutLocation(first.path, request.sourceFormat);
      case "render":
        return await renderAll(request, progress);
    }
  } catch (error) {
    if (error instanceof ServiceError || OUT_OF_RESOURCES.test(String(error))) throw error;
    throw damagedFile(request.sourceFormat.toUpperCase());
  }
});
