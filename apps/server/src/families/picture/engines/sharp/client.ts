import { extname, join } from "node:path";
import type { LocationResult } from "@filewright/protocol/rules/picture/blank-location";
import type { Contrast } from "@filewright/protocol/rules/picture/contrast";
import type { Header } from "@filewright/protocol/rules/picture/facts";
import { nodeCommand, type WarmProgram } from "../../../../platform/sandbox/warm-program.ts";
import type { Workspace } from "../../../../platform/sandbox/workspace.ts";
import { MALLOC_SETTINGS } from "../../pipeline/malloc-settings.ts";
import type { Page } from "../../pipeline/step.ts";
import type { RenderSettings, SharpRequest, SharpTask } from "./requests.ts";

export type { RenderSettings };

export const SHARP: WarmProgram = {
  id: "sharp",
  command: nodeCommand("families/picture/engines/sharp/sharp.worker.ts"),
  env: MALLOC_SETTINGS,
};

export const SHARP_WRITES = ["jpeg", "png", "gif", "tiff", "webp"];
export const SHARP_READS = [...SHARP_WRITES, "svg", "svgz"];

function call<Result>(
  workspace: Workspace,
  sourceFormat: string,
  pages: Page[],
  task: SharpTask,
): Promise<{ result: Result; folder: string }> {
  const paths = [...new Set(pages.map(({ path }) => path))];
  const nameOf = (path: string): string => `source-${paths.indexOf(path)}${extname(path)}`;
  const request: SharpRequest = {
    ...task,
    pages: pages.map(({ path, page }) => ({ path: nameOf(path), page })),
    sourceFormat,
    megapixels: workspace.settings.FILEWRIGHT_MAX_MEGAPIXELS,
  };
  return workspace.call<Result>(SHARP, request, Object.fromEntries(paths.map((path) => [nameOf(path), path])));
}

export async function describeWithSharp(workspace: Workspace, path: string, format: string): Promise<Header> {
  return (await call<Header>(workspace, format, [{ path }], { task: "describe" })).result;
}

export async function findTiffPages(workspace: Workspace, path: string, count: number): Promise<number[]> {
  return (await call<number[]>(workspace, "tiff", [{ path }], { task: "tiff-pages", count })).result;
}

export async function measureContrast(workspace: Workspace, format: string, page: Page): Promise<Contrast> {
  return (await call<Contrast>(workspace, format, [page], { task: "contrast" })).result;
}

/** The stroke width of the letters in a scan or screenshot, as a fraction of its width. Returns null for a photo. */
export async function measureStrokes(workspace: Workspace, format: string, path: string): Promise<number | null> {
  return (await call<number | null>(workspace, format, [{ path }], { task: "stroke-width" })).result;
}

/** If the location was `removed`, `path` is a copy of the picture with the same pixels. */
export async function removeLocationWithSharp(
  workspace: Workspace,
  path: string,
  format: string,
): Promise<{ result: LocationResult; path: string }> {
  const { result, folder } = await call<LocationResult>(workspace, format, [{ path }], { task: "remove-location" });
  return { result, path: join(folder, "cleaned") };
}

/** Returns one file for each page. */
export async function renderWithSharp(
  workspace: Workspace,
  sourceFormat: string,
  pages: Page[],
  settings: RenderSettings,
): Promise<string[]> {
  const { result, folder } = await call<string[]>(workspace, sourceFormat, pages, { ...settings, task: "render" });
  return result.map((name) => join(folder, name));
}
