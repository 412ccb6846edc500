import type { ConvertOptionName, ConvertOptions } from "@filewright/protocol";
import type { Format } from "@filewright/protocol/catalogue";
import type { Workspace } from "../../sandbox/workspace.ts";
import { factsOf, type StagedFile } from "../facts.ts";
import { selectPages } from "../page-range.ts";
import type { PictureFacts } from "./facts.ts";
import { resultSize } from "./geometry.ts";
import { traitsOf } from "./traits.ts";

export interface PictureStep {
  input: StagedFile;
  target: Format;
  options: ConvertOptions;
  workspace: Workspace;
}

export const SHAPE_OPTIONS: ConvertOptionName[] = ["width", "height", "fit", "background", "pages"];

const WITH_QUALITY = ["jpeg", "webp", "avif", "heic", "jxl", "jp2", "j2k"];

/** One route's `to` and `options` for each target. `more` names what the source adds. */
export function eachTarget(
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
