import { type Pixels, wordsOf } from "../pixels/raster.ts";

const MAX_COLOURS = 256;
const MAX_SAMPLES = 400_000;
/** The mean squared error of a pixel that is accepted for each point of quality below 100. */
const ERROR_PER_POINT = 0.8;
const CHANNELS = [0, 1, 2, 3];

/** Red, green and blue times alpha, and alpha. So a faint pixel's colour counts for little. */
export type Colour = [number, number, number, number];

interface Sample {
  colour: Colour;
  count: number;
}

interface Cluster {
  samples: Sample[];
  mean: Colour;
  /** The squared error of all its pixels, for each channel. */
  errors: number[];
  error: number;
}

function colourOf(pixel: number): Colour {
  const share = (pixel >>> 24) / 255;
  return [(pixel & 255) * share, ((pixel >> 8) & 255) * share, ((pixel >> 16) & 255) * share, pixel >>> 24];
}

/** Every colour, if there are few. Otherwise those of an even sample. */
function samplesOf(words: Int32Array): Sample[] {
  const counts = new Map<number, number>();
  // A fraction keeps the step from matching a pattern in the picture.
  const step = Math.max(1, words.length / MAX_SAMPLES - Math.SQRT1_2);
  for (let at = 0; at < words.length; at += counts.size > MAX_COLOURS ? step : 1) {
    const stored = words[Math.floor(at)] as number;
    const pixel = stored >>> 24 ? stored : 0;
    counts.set(pixel, (counts.get(pixel) ?? 0) + (counts.size > MAX_COLOURS ? step : 1));
  }
  return [...counts].map(([pixel, count]) => ({ colour: colourOf(pixel), count }));
}

function clusterOf(samples: Sample[]): Cluster {
  const total = (of: (colour: Colour) => number): number =>
    samples.reduce((sum, { colour, count }) => sum + count * of(colour), 0);
  const pixels = total(() => 1);
  const mean = CHANNELS.map((at) => total((colour) => colour[at] as number) / pixels) as Colour;
  const errors = mean.map((middle, at) =>
    samples.length > 1 ? total((colour) => ((colour[at] as number) - middle) ** 2) : 0,
  );
  return { samples, mean, errors, error: errors.reduce((sum, each) => sum + each) };
}

function clustersBy(samples: Sample[], tests: ((colour: Colour) => boolean)[]): Cluster[] {
  const groups = tests.map((test) => samples.filter(({ colour }) => test(colour)));
  return groups.filter(({ length }) => length > 0).map(clusterOf);
}

/** Splits the group of colours with the largest error in two, until the quality is met or the palette is full. */
export function paletteFor({ data }: Pixels, quality: number): Colour[] {
  const words = wordsOf(data);
  const samples = samplesOf(words);
  if (samples.length <= MAX_COLOURS && quality >= 90) return samples.map(({ colour }) => colour);
  // Clear and opaque pixels get colours of their own, so that they stay so.
  const clusters = clustersBy(samples, [
    ([, , , alpha]) => alpha === 0,
    ([, , , alpha]) => alpha % 255 > 0,
    ([, , , alpha]) => alpha === 255,
  ]);
  // A plain background is no reason to give fewer colours to the rest.
  const commonest = samples.reduce((most, { count }) => Math.max(most, count), 0);
  const accepted = ERROR_PER_POINT * (100 - quality) * Math.max(0, words.length - commonest);
  while (clusters.length < MAX_COLOURS && clusters.reduce((sum, { error }) => sum + error, 0) > accepted) {
    const { samples, mean, errors } = clusters.sort((one, other) => one.error - other.error).pop() as Cluster;
    const widest = errors.indexOf(Math.max(...errors));
    const isBelow = (colour: Colour): boolean => (colour[widest] as number) < (mean[widest] as number);
    const halves = clustersBy(samples, [isBelow, (colour) => !isBelow(colour)]);
    clusters.push(...halves);
    if (halves.length < 2) break;
  }
  // A colour that fills most of its group is a background or an ink, which must not shift.
  return clusters.map(({ samples, mean }) => {
    const half = samples.reduce((sum, { count }) => sum + count, 0) / 2;
    return samples.find(({ count }) => count > half)?.colour ?? mean;
  });
}
