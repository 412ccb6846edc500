import type { ConvertOptionName, ConvertOptions } from "@filewright/protocol";
import type { Format } from "@filewright/protocol/catalogue";
import type { Workspace } from "../../sandbox/workspace.ts";
import { factsOf, type KnownFile, type StagedFile } from "../facts.ts";
import { selectPages } from "../page-range.ts";
import type { PictureFacts } from "./facts.ts";
import { resultSize, type Size } from "./geometry.ts";
import { CAMERA_RAW } from "./recognise.ts";
import { traitsOf } from "./traits.ts";

export interface PictureStep {
  input: StagedFile;
  target: Format;
  options: ConvertOptions;
  workspace: Workspace;
}

export const SHAPE_OPTIONS: ConvertOptionName[] = ["width", "height", "fit", "background", "pages"];

const WITH_QUALITY = ["jpeg", "webp", "avif", "heic", "jxl", "jp2", "j2k"];

/** What a light job may hold, in all its pages and frames. These encoders take about a second a megapixel. */
const LIGHT_MEGAPIXELS = { most: 60, slow: 4 };
const SLOW_TO_WRITE = ["avif", "gif", "heic", "j2k", "jp2", "jxl", "svg", "xpm"];

/** A small file can hold a vast picture, so pixels decide the lane and bytes do not. */
export function costOf(file: KnownFile, target: Format, options: ConvertOptions): "light" | "heavy" {
  const facts = factsOf("picture", file);
  const frames = traitsOf(target.id).animation ? facts.frames : 1;
  const megapixels = ({ width, height }: Size): number => (width * height * frames * (facts.pages ?? 1)) / 1e6;
  const written = megapixels(resultSize(facts, options));
  const limit = LIGHT_MEGAPIXELS[SLOW_TO_WRITE.includes(target.id) ? "slow" : "most"];
  return megapixels(facts) > LIGHT_MEGAPIXELS.most || written > limit ? "heavy" : "light";
}

/** The part of a route that each target settles. `more` names the options that the source adds. */
export function eachTarget(
  targets: string[],
  more: ConvertOptionName[] = [],
): { to: string[]; options: ConvertOptionName[]; cost: typeof costOf }[] {
  return targets.map((target) => {
    const { iconSizes, metadata } = traitsOf(target);
    const options: ConvertOptionName[] = iconSizes ? ["fit", "background", "pages"] : [...SHAPE_OPTIONS];
    if (WITH_QUALITY.includes(target)) options.push("quality");
    const extra = more.filter((name) => name !== "keep_metadata" || metadata);
    return { to: [target], options: [...options, ...extra], cost: costOf };
  });
}

/** Their places in the file, from 0. */
export function chosenPages({ input, options }: Pick<PictureStep, "input" | "options">): number[] {
  const places = input.facts.family === "picture" ? input.facts.places : undefined;
  return selectPages(options.pages, input.facts.pages ?? 1).map((page) => places?.[page - 1] ?? page - 1);
}

export function keepsAnimation({ input, target }: PictureStep): boolean {
  return factsOf("picture", input).frames > 1 && Boolean(traitsOf(target.id).animation);
}

/** The options with the size spelled out for icons, and for readers that draw or develop at a size of their own. */
export function settledOptions(facts: PictureFacts, target: string, options: ConvertOptions): ConvertOptions {
  const [side] = traitsOf(target).iconSizes ?? [];
  const fit = !options.fit || options.fit === "inside" ? undefined : options.fit;
  if (side) return { ...options, width: side, height: side, fit: fit ?? "contain" };
  if (!facts.dpi && !CAMERA_RAW.includes(facts.format)) return options;
  return { ...options, ...resultSize(facts, options), fit: fit ?? "fill" };
}
