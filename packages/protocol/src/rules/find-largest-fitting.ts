/** A scale on which the logarithm of a file's size is nearly a straight line, with that line's usual slope. */
export interface Axis {
  slope: number;
  position(value: number): number;
  value(position: number): number;
}

export const linearAxis = (slope: number): Axis => ({ slope, position: (value) => value, value: (at) => at });
export const logAxis = (slope: number): Axis => ({ slope, position: Math.log, value: Math.exp });
/** Smaller pictures have more detail in each pixel, so the size falls more slowly than the area. */
export const WIDTH_AXIS = logAxis(1.7);
export const QUALITY_AXIS: Axis = {
  slope: 0.55,
  position: (quality) => Math.log(quality / (101 - quality)),
  value: (at) => 101 / (1 + Math.exp(-at)),
};

export interface Point {
  value: number;
  size: number;
}

export interface Search {
  limit: number;
  /** The lowest and the highest whole value to try. */
  range: [number, number];
  axis: Axis;
  /** A measured or estimated size, for the first guess. */
  from: Point;
  /** A result with this share of the limit ends the search. */
  closeEnough?: number;
}

const MAX_TRIES = 7;

/**
 * Finds the largest value whose result fits, by interpolating between the sizes seen so far. That takes two to four
 * attempts, where a binary search takes seven. If no value fits, it returns the result of the lowest.
 */
export async function findLargestFitting<Result extends { size: number }>(
  { limit, range: [low, high], axis, from, closeEnough = 0.95 }: Search,
  attempt: (value: number) => Promise<Result>,
): Promise<Result> {
  const aim = (limit * (1 + closeEnough)) / 2;
  let [last, slope] = [from, axis.slope];
  let best: Result | undefined;
  for (let tries = 1; ; tries += 1) {
    const guess = Math.round(axis.value(axis.position(last.value) + Math.log(aim / last.size) / slope));
    const value = tries >= MAX_TRIES && !best ? low : Math.max(low, Math.min(high, guess));
    const result = await attempt(value);
    if (result.size <= limit) [best, low] = [result, value + 1];
    else high = value - 1;
    if (low > high || (best && (best.size >= limit * closeEnough || tries >= MAX_TRIES))) return best ?? result;
    const measured = Math.log(result.size / last.size) / (axis.position(value) - axis.position(last.value));
    // Where the size hardly changes, a measured slope would send the next guess far off.
    if (tries > 1) slope = Math.max(measured, axis.slope / 4);
    last = { value, size: result.size };
  }
}
