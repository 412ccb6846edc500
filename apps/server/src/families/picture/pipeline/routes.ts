import type { ConvertOptionName, ConvertOptions } from "@filewright/protocol";
import type { Format } from "@filewright/protocol/catalogue";
import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import { resultSize, type Size } from "@filewright/protocol/rules/picture/geometry";
import type { CostClass } from "../../../platform/queue/job-queue.ts";
import { LOSS, type Route, type Step } from "../../engine.ts";
import { factsOf, type KnownFile } from "../../facts.ts";
import { SHARP, SHARP_WRITES } from "../engines/sharp/client.ts";
import { renderResults } from "./render.ts";
import type { Page } from "./step.ts";

export const SHAPE_OPTIONS: ConvertOptionName[] = ["width", "height", "fit", "crop", "rotate", "background", "pages"];

/** The limits of a light job, counted over all pages and frames. */
const LIGHT_MEGAPIXELS = { max: 60, slowToWrite: 4 };

/** A small file can contain a huge picture, so the lane depends on pixels and not on bytes. */
export function pictureCost(file: KnownFile, target: Format, options: ConvertOptions): CostClass {
  const facts = factsOf("picture", file);
  const { animation, slow } = traitsOf(target.id);
  const images = (animation ? facts.frames : 1) * (facts.pages ?? 1);
  const megapixels = ({ width, height }: Size): number => (width * height * images) / 1e6;
  const limit = slow ? LIGHT_MEGAPIXELS.slowToWrite : LIGHT_MEGAPIXELS.max;
  return megapixels(facts) > LIGHT_MEGAPIXELS.max || megapixels(resultSize(facts, options)) > limit ? "heavy" : "light";
}

/** A route for each target, with the options that the target supports. `options` adds those of the source. */
export function pictureRoutes({ to, options = [], ...route }: Omit<Route, "loss">): Route[] {
  return to.map((target) => {
    const { iconSizes, quality, metadata } = traitsOf(target);
    const own: ConvertOptionName[] = iconSizes ? ["fit", "crop", "rotate", "background", "pages"] : [...SHAPE_OPTIONS];
    if (quality) own.push("quality");
    return {
      to: [target],
      options: [...own, ...options.filter((name) => name !== "keep_metadata" || metadata)],
      loss: LOSS.slight,
      cost: pictureCost,
      // Every picture passes through sharp. Inspection has already started the source's own decoder.
      warm: SHARP,
      ...route,
    };
  });
}

/** Routes from the formats that `decode` reads to every format that sharp writes. */
export function decoderRoutes(
  decode: (step: Step) => Promise<Page[]>,
  route: Omit<Route, "to" | "loss" | "convert">,
): Route[] {
  return pictureRoutes({
    ...route,
    to: SHARP_WRITES,
    convert: async (step) => renderResults(step, await decode(step)),
  });
}
