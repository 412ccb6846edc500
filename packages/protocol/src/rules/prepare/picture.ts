import { warning } from "../../catalogue.ts";
import type { ConvertOptions, Warning } from "../../index.ts";
import type { CommonFacts } from "../common-facts.ts";
import { findLargestFitting, QUALITY_AXIS } from "../find-largest-fitting.ts";
import { type PictureFacts, traitsOf } from "../picture/facts.ts";
import { type Fitting, fitInto, LOWEST_QUALITY, USUAL_QUALITY } from "../picture/fit-picture.ts";
import { neededScale, resultSize } from "../picture/geometry.ts";
import { cannotFit, type Goal, withoutEnlarging } from "./goal.ts";

/** To meet a size, no picture is scaled below this. */
const MIN_LONG_SIDE = { still: 320, animation: 160 };
const HIGHEST_QUALITY = 98;
/** Where no width or height was asked for, fewer pixels look better than a quality below this. */
const LOWEST_UNSCALED_QUALITY = 55;

interface Sized {
  size: number;
  facts: CommonFacts & { frames?: number };
}

/** A conversion whose warnings count only if it is the one that is delivered. */
export interface Draft<File> {
  files: File[];
  /** Of the largest file. */
  size: number;
  warnings: Warning[];
}

/** How a backend makes pictures of one source. */
interface PictureMaker<File> {
  draft(options: ConvertOptions): Promise<Draft<File>>;
  /** The source itself, without its location, if it is already what the goal asks for. */
  unchanged(goal: Goal): Promise<File | undefined>;
  /** For a picture of text, the letters' stroke width as a fraction of the source's width. */
  measureStrokes(): Promise<number | null>;
  /** For a target that has no quality, but gets smaller with fewer colours. */
  withPalette?(large: File, fitting: Fitting): Promise<File>;
}

/** Whether a picture that keeps its format must be encoded again. The options are those that apply to it. */
export function changesPixels(facts: PictureFacts, options: ConvertOptions): boolean {
  const { width, height, crop, rotate, background, pages, quality } = options;
  const isCropped = crop && Math.min(crop.width, crop.height) < 1;
  return [width, height, isCropped, rotate, quality, facts.transparent && background, facts.pages && pages].some(
    Boolean,
  );
}

async function shrink<File extends Sized>(
  source: Sized,
  goal: Goal,
  maker: PictureMaker<File>,
  large: Draft<File>,
  result: File,
): Promise<Draft<File>> {
  const { options, target, maxBytes } = goal;
  const { width = 1, height = 1, frames = 1 } = result.facts;
  const picture = { width, height, size: result.size };
  const highest = options.quality ?? USUAL_QUALITY;
  const lowest = Math.min(highest, options.width || options.height ? LOWEST_QUALITY : LOWEST_UNSCALED_QUALITY);
  const fitting: Fitting = {
    limit: maxBytes,
    picture,
    qualities: [lowest, highest],
    minLongSide: MIN_LONG_SIDE[frames > 1 ? "animation" : "still"],
    async measureStrokes() {
      const stroke = await maker.measureStrokes();
      const whole = { width, height, ...source.facts };
      return stroke && (stroke * whole.width * neededScale(whole, options)) / resultSize(whole, options).width;
    },
  };
  if (maker.withPalette) {
    const fitted = await maker.withPalette(result, fitting);
    return { ...large, files: [fitted], size: fitted.size };
  }
  return fitInto(traitsOf(target).quality ? fitting : { ...fitting, qualities: null }, ({ quality, width }) => {
    const size = width && (options.fit ? resultSize(picture, { width }) : { width, height: undefined });
    return maker.draft({ ...options, ...size, ...(quality && { quality }) });
  });
}

/** A picture that is only a little too large can keep more than the usual quality. */
async function improve<File>(
  source: Sized,
  goal: Goal,
  maker: PictureMaker<File>,
  usual: Draft<File>,
): Promise<Draft<File>> {
  const { target, maxBytes: limit, options } = goal;
  const isOnlyTooLarge = source.size > limit && target === source.facts.format && !options.width && !options.height;
  if (!isOnlyTooLarge || options.quality || !traitsOf(target).quality || usual.size > 0.9 * limit) return usual;
  const from = { value: USUAL_QUALITY, size: usual.size };
  const better = await findLargestFitting(
    { limit, range: [USUAL_QUALITY, HIGHEST_QUALITY], axis: QUALITY_AXIS, from, closeEnough: 0.9 },
    (quality) => maker.draft({ ...options, quality }),
  );
  return better.size <= limit ? better : usual;
}

/** Converts a file to one picture, and makes that fit. */
export async function fitPicture<File extends Sized>(
  source: Sized,
  wanted: Goal,
  maker: PictureMaker<File>,
): Promise<Omit<Draft<File>, "size">> {
  const goal = { ...wanted, options: withoutEnlarging(source.facts, wanted.options) };
  const usual = await maker.draft(goal.options);
  const [first] = usual.files;
  if (goal.options.quality) {
    // Encoding at a higher quality than its own would only make a picture larger and worse.
    const maxBytes = Math.min(usual.size, goal.maxBytes);
    const same = await maker.unchanged({ ...goal, maxBytes, options: { ...goal.options, quality: undefined } });
    if (same) return { files: [same], warnings: [] };
  }
  const { files, size, warnings } = await (first && usual.size > goal.maxBytes
    ? shrink(source, goal, maker, usual, first)
    : improve(source, goal, maker, usual));
  if (size > goal.maxBytes) throw cannotFit(goal.maxBytes, size);
  const { width = 0, height = 0 } = files[0]?.facts ?? {};
  const isScaled = width !== first?.facts.width;
  return { files, warnings: isScaled ? [...warnings, warning("picture_scaled_down", { width, height })] : warnings };
}
