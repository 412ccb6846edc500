import type { ConvertOptions } from "@filewright/protocol";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { type PictureFacts, traitsOf } from "@filewright/protocol/rules/picture/facts";
import { resultSize } from "@filewright/protocol/rules/picture/geometry";
import type { Step } from "../../engine.ts";
import { factsOf } from "../../facts.ts";

export type PictureStep = Omit<Step, "ends">;

/** One page of a file that sharp reads, or a whole animation. */
export interface Page {
  path: string;
  /** From 0. */
  page?: number;
}

/** The indexes of the selected pages in the file, from 0. */
export function selectedPages({ input, options }: Pick<PictureStep, "input" | "options">): number[] {
  const places = input.facts.family === "picture" ? input.facts.places : undefined;
  return selectPages(options.pages, input.facts.pages ?? 1).map((page) => places?.[page - 1] ?? page - 1);
}

export function keepsAnimation({ input, target }: PictureStep): boolean {
  return factsOf("picture", input).frames > 1 && Boolean(traitsOf(target.id).animation);
}

/** Whether both the decoder and the target keep more than 8 bits a channel. */
export function keepsDepth({ input, target }: PictureStep): boolean {
  const { deep, losesDepth } = factsOf("picture", input);
  return Boolean(deep && !losesDepth && traitsOf(target.id).deep);
}

/** Sets an explicit size for icons, and for vector and raw sources, whose decoders choose their own size. */
export function resolveOptions(facts: PictureFacts, target: string, options: ConvertOptions): ConvertOptions {
  const [side] = traitsOf(target).iconSizes ?? [];
  const fit = !options.fit || options.fit === "inside" ? undefined : options.fit;
  if (side) return { ...options, width: side, height: side, fit: fit ?? "contain" };
  if (!facts.dpi && !traitsOf(facts.format).cameraRaw) return options;
  return { ...options, ...resultSize(facts, options), fit: fit ?? "fill" };
}
