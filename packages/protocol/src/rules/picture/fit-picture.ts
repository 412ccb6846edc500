import { findLargestFitting, type Point, QUALITY_AXIS, WIDTH_AXIS } from "../find-largest-fitting.ts";
import type { Size } from "./geometry.ts";

export interface Setting {
  quality?: number;
  /** Only where the picture is scaled down. */
  width?: number;
}

export interface Attempt extends Setting {
  path: string;
  size: number;
}

/** Below this quality, scaling the picture down looks better than compressing it more. */
export const LOWEST_QUALITY = 30;
export const USUAL_QUALITY = 88;
const HIGHEST_QUALITY = 95;
/** A picture is never scaled below this size, even if the target size is then missed. */
const MIN_LONG_SIDE = 160;
/** Letters with thinner strokes run together. For print of 10 points this comes to about 100 dpi. */
const MIN_STROKE_PIXELS = 1.8;
/** Lowering the quality never makes a picture this many times smaller. */
const MAX_QUALITY_GAIN = 10;
const SCALED_QUALITY = 60;

export interface Fitting {
  limit: number;
  /** The picture as it is now, and its size in bytes. */
  picture: Size & { size: number };
  /** The qualities to try before the picture is scaled down. Null for a format that has no quality. */
  qualities?: [lowest: number, highest: number] | null;
  minLongSide?: number;
  /** For a picture of text, returns the letters' stroke width as a fraction of the picture's width. */
  measureStrokes(): Promise<number | null>;
}

/** The least width at which a picture with this stroke width can be read. */
export const readableWidth = (stroke: number | null): number => (stroke ? MIN_STROKE_PIXELS / stroke : 0);

/** Finds the best picture within `limit` bytes. It lowers the quality first, and then the width. If none fits, it returns the smallest. */
export async function fitInto<Result extends { size: number }>(
  {
    limit,
    picture,
    qualities = [LOWEST_QUALITY, HIGHEST_QUALITY],
    minLongSide = MIN_LONG_SIDE,
    measureStrokes,
  }: Fitting,
  attempt: (setting: Setting) => Promise<Result>,
): Promise<Result> {
  const byQuality = (range: [number, number], from: Point, width?: number): Promise<Result> =>
    findLargestFitting({ limit, range, axis: QUALITY_AXIS, from }, (quality) => attempt({ quality, width }));

  const mayFit = qualities && picture.size < limit * MAX_QUALITY_GAIN;
  const coarse = mayFit ? await byQuality(qualities, { value: USUAL_QUALITY, size: picture.size }) : undefined;
  if (coarse && coarse.size <= limit) return coarse;

  const { width, height } = picture;
  const leastWidth = Math.ceil(
    Math.min(width, Math.max(readableWidth(await measureStrokes()), (width * minLongSide) / Math.max(width, height))),
  );
  const quality = qualities ? SCALED_QUALITY : undefined;
  const from = { value: width, size: coarse ? coarse.size * 1.25 : picture.size * (qualities ? 0.4 : 1) };
  const atWidth = (scaled: number): number | undefined => (scaled < width ? scaled : undefined);
  const scaled = await findLargestFitting({ limit, range: [leastWidth, width], axis: WIDTH_AXIS, from }, (value) =>
    attempt({ quality, width: atWidth(value) }),
  );
  if (scaled.size <= limit || !quality) return scaled;
  return byQuality([LOWEST_QUALITY, quality - 1], { value: quality, size: scaled.size }, atWidth(leastWidth));
}
