import type { Size } from "./geometry.ts";

/** Rounding makes equal densities differ a little. */
const MIN_STRETCH = 1.01;
/** No scanner or fax has a higher ratio, so a higher one means that a density is a placeholder. */
const MAX_STRETCH = 8;

/** Returns a pixel's aspect ratio if it is plausible and not 1. */
export function plausibleAspect(aspect = 1): number | undefined {
  const stretch = Math.max(aspect, 1 / aspect);
  return aspect > 0 && stretch >= MIN_STRETCH && stretch <= MAX_STRETCH ? aspect : undefined;
}

/** The size in square pixels. The coarser direction gains pixels, so that none is lost. */
export function squaredSize({ width, height }: Size, aspect = 1): Size {
  return { width: Math.round(width * Math.max(1, aspect)), height: Math.round(height * Math.max(1, 1 / aspect)) };
}
