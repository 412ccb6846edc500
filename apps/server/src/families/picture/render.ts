import type { ConvertOptionName, ConvertOptions } from "@filewright/protocol";
import type { Format } from "@filewright/protocol/catalogue";
import type { Workspace } from "../../sandbox/workspace.ts";
import { factsOf, type StagedFile } from "../facts.ts";
import { selectPages } from "../page-range.ts";
import type { PictureFacts } from "./facts.ts";
import { resultSize } from "./geometry.ts";
import { callPillow } from "./pillow/index.ts";
import { drawWithSharp } from "./sharp/index.ts";
import type { Drawing, Sheet } from "./sharp/requests.ts";
import { type Traits, traitsOf } from "./traits.ts";

/**
 * Every picture passes through sharp, so that orientation, colour, size and background are settled in one place.
 * An engine that reads another format hands it sheets; one that writes another format takes its drafts.
 */
export interface PictureStep {
  input: StagedFile;
  target: Format;
  options: ConvertOptions;
  workspace: Workspace;
}

export const SHAPE_OPTIONS: ConvertOptionName[] = ["width", "height", "fit", "background", "pages"];

const WITH_QUALITY = ["jpeg", "webp", "avif", "heic", "jxl", "jp2", "j2k"];

/** The targets in groups that honour the same options, one group for each route. */
export function byOptions(
  targets: string[],
  more: ConvertOptionName[] = [],
): { to: string[]; options: ConvertOptionName[] }[] {
  return targets.map((target) => {
    const { iconSizes, metadata } = traitsOf(target);
    const options: ConvertOptionName[] = iconSizes ? ["fit", "background", "pages"] : [...SHAPE_OPTIONS];
    if (WITH_QUALITY.includes(target)) options.push("quality");
    const extra = more.filter((name) => name !== "keep_metadata" || metadata);
    return { to: [target], options: [...options, ...extra] };
  });
}

/** From 0. */
export function chosenPages({ input, options }: Pick<PictureStep, "input" | "options">): number[] {
  return selectPages(options.pages, input.facts.pages ?? 1).map((page) => page - 1);
}

export function keepsAnimation({ input, target }: PictureStep): boolean {
  return factsOf("picture", input).frames > 1 && Boolean(traitsOf(target.id).animation);
}

/** The options with the size spelled out, so that a reader may hand over a smaller or larger copy. Pages may differ, and keep theirs. */
export function settledOptions(facts: PictureFacts, target: string, options: ConvertOptions): ConvertOptions {
  const [side] = traitsOf(target).iconSizes ?? [];
  const fit = !options.fit || options.fit === "inside" ? undefined : options.fit;
  if (side) return { ...options, width: side, height: side, fit: fit ?? "contain" };
  if (facts.pages) return options;
  return { ...options, ...resultSize(facts, options), fit: fit ?? "fill" };
}

export function drawSheets(step: PictureStep, sheets: Sheet[], drawing: Partial<Drawing>): Promise<string[]> {
  const { input, target, workspace } = step;
  const facts = factsOf("picture", input);
  const options = settledOptions(facts, target.id, step.options);
  const traits = { ...traitsOf(target.id), animation: keepsAnimation(step), ...drawing.traits };
  return drawWithSharp(workspace, facts.format, sheets, {
    encoding: target.id,
    target: target.id,
    options,
    ...drawing,
    traits,
  });
}

/** The chosen pages of an input that sharp reads itself. */
export function sheetsOf(step: PictureStep): Sheet[] {
  return chosenPages(step).map((page) => ({ path: step.input.path, page }));
}

/** Writes a target of sharp's own. Pages become files of their own, unless the target holds several. */
export async function render(step: PictureStep, sheets: Sheet[]): Promise<{ path: string }[]> {
  const paths = await drawSheets(step, sheets, {});
  const isJoined = paths.length > 1 && traitsOf(step.target.id).pages;
  const files = isJoined ? await callPillow(step.workspace, { task: "join" }, paths) : paths;
  return files.map((path) => ({ path }));
}

/** Lossless files, finished but for their encoding: a PNG for each page, or one animated WebP. */
export function draft(step: PictureStep, sheets: Sheet[], traits: Traits = {}): Promise<string[]> {
  return drawSheets(step, sheets, { encoding: keepsAnimation(step) ? "webp" : "png", effort: "draft", traits });
}
