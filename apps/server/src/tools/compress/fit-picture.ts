import type { Size } from "../../families/picture/geometry.ts";

export interface Setting {
  quality?: number;
  /** Only where the picture is scaled down. */
  width?: number;
}

export interface Attempt extends Setting {
  path: string;
  size: number;
}

/** Below this quality, fewer pixels look better than coarser ones. */
const LOWEST_QUALITY = 30;
const HIGHEST_QUALITY = 95;
/** A picture is not scaled until nothing is left of it: a limit that needs that is missed instead. */
const LEAST_LONG_SIDE = 160;
const CLOSE_ENOUGH = 0.95;
const MOST_TRIES = 7;

/** Bisects towards the largest value whose result fits. `fitting` is the result of `low`. */
async function raise(
  limit: number,
  [low, high]: [number, number],
  fitting: Attempt,
  attempt: (value: number) => Promise<Attempt>,
): Promise<Attempt> {
  let best = fitting;
  for (let tries = 0; tries < MOST_TRIES && low < high && best.size < limit * CLOSE_ENOUGH; tries += 1) {
    const middle = Math.ceil((low + high) / 2);
    const tried = await attempt(middle);
    if (tried.size > limit) high = middle - 1;
    else [low, best] = [middle, tried];
  }
  return best;
}

/** The best picture within `limit` bytes, giving up quality first and then pixels; or else the smallest one. */
export async function fitInto(
  limit: number,
  { width, height }: Size,
  attempt: (setting: Setting) => Promise<Attempt>,
): Promise<Attempt> {
  const coarse = await attempt({ quality: LOWEST_QUALITY });
  if (coarse.size <= limit) {
    return raise(limit, [LOWEST_QUALITY, HIGHEST_QUALITY], coarse, (quality) => attempt({ quality }));
  }

  const leastWidth = Math.ceil((width * LEAST_LONG_SIDE) / Math.max(width, height));
  if (leastWidth >= width) return coarse;
  const atWidth = (scaled: number): Promise<Attempt> => attempt({ quality: 2 * LOWEST_QUALITY, width: scaled });
  const least = await atWidth(leastWidth);
  if (least.size <= limit) return raise(limit, [leastWidth, width - 1], least, atWidth);
  return least.size < coarse.size ? least : coarse;
}
