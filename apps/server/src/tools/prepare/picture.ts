import type { ConvertOptions } from "@filewright/protocol";
import { warning } from "@filewright/protocol/catalogue";
import { findLargestFitting, QUALITY_AXIS } from "@filewright/protocol/rules/find-largest-fitting";
import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import {
  type Fitting,
  fitInto,
  LOWEST_QUALITY,
  type Setting,
  USUAL_QUALITY,
} from "@filewright/protocol/rules/picture/fit-picture";
import { neededScale, resultSize } from "@filewright/protocol/rules/picture/geometry";
import { examineResult } from "../../families/examine.ts";
import { factsOf, type StagedFile } from "../../families/facts.ts";
import { measureStrokes, SHARP_READS } from "../../families/picture/engines/sharp/client.ts";
import { verifyPicture } from "../../families/picture/verify/index.ts";
import { compressorFor } from "../compress/picture.ts";
import { withoutLocation } from "../compress/without-location.ts";
import { applicable, type Draft, draft, type Work } from "../draft.ts";
import { cannotFit, type Goal, withoutEnlarging } from "./rules.ts";

/** To meet a size, no picture is scaled below this. */
const MIN_LONG_SIDE = { still: 320, animation: 160 };
const HIGHEST_QUALITY = 98;
/** Where no width or height was asked for, fewer pixels look better than a quality below this. */
const LOWEST_UNSCALED_QUALITY = 55;

/** The picture itself, without its location, if it is already what the goal asks for. */
export async function unchangedPicture(work: Work, file: StagedFile, goal: Goal): Promise<StagedFile | undefined> {
  const facts = factsOf("picture", file);
  if (goal.target !== facts.format) return undefined;
  const options = applicable(work.converter, facts, { ...goal, options: withoutEnlarging(facts, goal.options) });
  const { width, height, crop, rotate, background, pages, quality, keep_metadata } = options;
  const isCropped = crop && Math.min(crop.width, crop.height) < 1;
  const changes = [width, height, isCropped, rotate, quality, facts.transparent && background, facts.pages && pages];
  if (changes.some(Boolean)) return undefined;
  const same = keep_metadata ? file : await withoutLocation(work.workspace, file);
  return same && same.size <= goal.maxBytes ? same : undefined;
}

/** The stroke width of the text in the result, as a fraction of its width. */
async function strokesOf({ workspace }: Work, file: StagedFile, options: ConvertOptions): Promise<number | null> {
  const { facts, path } = file;
  if (facts.family !== "picture" || !SHARP_READS.includes(facts.format)) return null;
  const stroke = await measureStrokes(workspace, facts.format, path);
  return stroke && (stroke * facts.width * neededScale(facts, options)) / resultSize(facts, options).width;
}

/** PNG and GIF have no quality, but they get much smaller with a palette and little dithering. */
async function fitWithPalette({ workspace }: Work, file: StagedFile, fitting: Fitting): Promise<StagedFile> {
  const { path, width } = await fitInto(fitting, await compressorFor(workspace, file));
  const result = await examineResult(workspace, { path, name: file.name, format: file.facts.format });
  await verifyPicture({ source: file, results: [result], options: { width } }, workspace);
  return result;
}

async function shrink(work: Work, file: StagedFile, goal: Goal, large: Draft, result: StagedFile): Promise<Draft> {
  const { options, target, maxBytes } = goal;
  const picture = { ...factsOf("picture", result), size: result.size };
  const highest = options.quality ?? USUAL_QUALITY;
  const lowest = Math.min(highest, options.width || options.height ? LOWEST_QUALITY : LOWEST_UNSCALED_QUALITY);
  const fitting: Fitting = {
    limit: maxBytes,
    picture,
    qualities: [lowest, highest],
    minLongSide: MIN_LONG_SIDE[picture.frames > 1 ? "animation" : "still"],
    measureStrokes: () => strokesOf(work, file, options),
  };
  // A video makes a smaller GIF more quickly from its own frames.
  if (target === "png" || target === "apng" || (target === "gif" && file.facts.family === "picture")) {
    const fitted = await fitWithPalette(work, result, fitting);
    return { ...large, files: [fitted], size: fitted.size };
  }
  const attempt = ({ quality, width }: Setting): Promise<Draft> => {
    const size = width && (options.fit ? resultSize(picture, { width }) : { width, height: undefined });
    return draft(work, file, { ...goal, options: { ...options, ...size, ...(quality && { quality }) } });
  };
  return fitInto(traitsOf(target).quality ? fitting : { ...fitting, qualities: null }, attempt);
}

/** A picture that is only a little too large can keep more than the usual quality. */
async function improve(work: Work, file: StagedFile, goal: Goal, usual: Draft): Promise<Draft> {
  const { target, maxBytes: limit, options } = goal;
  const isOnlyTooLarge = file.size > limit && target === file.facts.format && !options.width && !options.height;
  if (!isOnlyTooLarge || options.quality || !traitsOf(target).quality || usual.size > 0.9 * limit) return usual;
  const from = { value: USUAL_QUALITY, size: usual.size };
  const better = await findLargestFitting(
    { limit, range: [USUAL_QUALITY, HIGHEST_QUALITY], axis: QUALITY_AXIS, from, closeEnough: 0.9 },
    (quality) => draft(work, file, { ...goal, options: { ...options, quality } }),
  );
  return better.size <= limit ? better : usual;
}

/** Converts a file to one picture, and makes that fit. */
export async function preparePicture(work: Work, file: StagedFile, wanted: Goal): Promise<StagedFile[]> {
  const goal = { ...wanted, options: withoutEnlarging(file.facts, wanted.options) };
  let best = await draft(work, file, goal);
  const [first] = best.files;
  if (goal.options.quality && file.facts.family === "picture") {
    // Encoding at a higher quality than its own would only make a picture larger and worse.
    const maxBytes = Math.min(best.size, goal.maxBytes);
    const same = await unchangedPicture(work, file, {
      ...goal,
      maxBytes,
      options: { ...goal.options, quality: undefined },
    });
    if (same) return [same];
  }
  best = await (first && best.size > goal.maxBytes
    ? shrink(work, file, goal, best, first)
    : improve(work, file, goal, best));
  if (best.size > goal.maxBytes) throw cannotFit(goal.maxBytes, best.size);
  best.warnings.forEach(work.workspace.warn);
  const { width = 0, height = 0 } = best.files[0]?.facts ?? {};
  if (width !== first?.facts.width) work.workspace.warn(warning("picture_scaled_down", { width, height }));
  return best.files;
}
