import { basename, join } from "node:path";
import { checkPixelLimit, type Size } from "@filewright/protocol/rules/picture/geometry";
import { ServiceError } from "../../../errors.ts";
import { ProgramFailure } from "../../../platform/sandbox/failure.ts";
import { nodeCommand, type WarmProgram } from "../../../platform/sandbox/warm-program.ts";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";
import { type BrowserTask, OUTPUT } from "./requests.ts";

export const SVG_BROWSER: WarmProgram = {
  id: "svg-browser",
  command: nodeCommand("families/picture/svg/browser.worker.ts"),
};

const NOT_INSTALLED = /not found: chromium/;

async function call<Result>(workspace: Workspace, path: string, task: BrowserTask): Promise<[Result, string]> {
  const name = basename(path);
  const { result, folder } = await workspace.call<Result>(SVG_BROWSER, { ...task, path: name }, { [name]: path });
  return [result, join(folder, OUTPUT)];
}

function ignoreIfMissing(error: unknown): undefined {
  // The worker fails while it starts, and the sandbox reports that as `engine_missing`.
  const cause = error instanceof ServiceError && error.cause;
  if (!(cause instanceof ProgramFailure && NOT_INSTALLED.test(cause.stderr))) throw error;
}

/** Measures an SVG that states no size. Returns undefined if Chromium is not installed. */
export function measureInBrowser(workspace: Workspace, path: string): Promise<Size | undefined> {
  return call<Size>(workspace, path, { task: "measure" }).then(([size]) => size, ignoreIfMissing);
}

/** Returns the path of a PNG of the size `pixels`, or undefined if Chromium is not installed. */
export function renderInBrowser(
  workspace: Workspace,
  path: string,
  { width, height }: Size,
  pixels: Size,
): Promise<string | undefined> {
  checkPixelLimit(pixels, workspace.settings.FILEWRIGHT_MAX_MEGAPIXELS);
  return call(workspace, path, { task: "render", size: { width, height }, pixels }).then(
    ([, png]) => png,
    ignoreIfMissing,
  );
}

/** Returns the path of a PDF with one page of the SVG's size. */
export async function printInBrowser(
  workspace: Workspace,
  path: string,
  { width, height }: Size,
  title: string,
): Promise<string> {
  return (await call(workspace, path, { task: "print", size: { width, height }, title }))[1];
}
