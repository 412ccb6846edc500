import type { Box } from "@filewright/protocol";
import type { Size } from "@filewright/protocol/rules/picture/geometry";
import { type Raster, stripsOf, wholeOf, wordsOf } from "./raster.ts";
import { shrinkFactor, shrunk } from "./shrink.ts";

export interface Method {
  /** For a thumbnail or a measurement, where speed counts for more. */
  isRough?: boolean;
  /** No pixel is transparent, which allows a quicker way. */
  isOpaque?: boolean;
}

/** For each pixel of the result: its first source pixel, and `taps` weights from there. */
interface Filter {
  taps: number;
  starts: Int32Array;
  weights: Float32Array;
}

const sinc = (x: number): number => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));

/** `extent` is the source's length. Its last pixel may count only in part. */
function lanczos(extent: number, to: number, lobes: number): Filter {
  const [from, step] = [Math.ceil(extent), extent / to];
  const reach = step === 1 ? 0.5 : lobes * Math.max(1, step);
  const taps = Math.min(from, Math.ceil(2 * reach));
  const [starts, weights] = [new Int32Array(to), new Float32Array(to * taps)];
  for (let index = 0; index < to; index += 1) {
    const centre = (index + 0.5) * step - 0.5;
    const start = Math.max(0, Math.min(from - taps, Math.floor(centre - reach) + 1));
    const own = Array.from({ length: taps }, (_, tap) => {
      const distance = Math.abs(start + tap - centre) / reach;
      return distance < 1 ? sinc(distance * lobes) * sinc(distance) : 0;
    });
    const sum = own.reduce((total, weight) => total + weight);
    starts[index] = start;
    weights.set(
      own.map((weight) => weight / sum),
      index * taps,
    );
  }
  return { taps, starts, weights };
}

/** Colours count by their alpha, so that the hidden colour of a transparent pixel does not bleed. */
function filterAcross(row: Int32Array, { taps, starts, weights }: Filter, sums: Float32Array, offset: number): void {
  for (let x = 0, tap = 0, out = offset; x < starts.length; x += 1, out += 4) {
    let red = 0;
    let green = 0;
    let blue = 0;
    let alpha = 0;
    for (let at = starts[x] as number, end = at + taps; at < end; at += 1, tap += 1) {
      const pixel = row[at] as number;
      const weight = (weights[tap] as number) * ((pixel >> 24) & 255);
      red += weight * (pixel & 255);
      green += weight * ((pixel >> 8) & 255);
      blue += weight * ((pixel >> 16) & 255);
      alpha += weight;
    }
    sums[out] = red;
    sums[out + 1] = green;
    sums[out + 2] = blue;
    sums[out + 3] = alpha;
  }
}

/** `rows` are the places in `sums` of the rows that `weights` belong to. */
function filterDown(sums: Float32Array, rows: Int32Array, weights: Float32Array, result: Uint8ClampedArray): void {
  for (let out = 0; out < result.length; out += 4) {
    let red = 0;
    let green = 0;
    let blue = 0;
    let alpha = 0;
    for (let tap = 0; tap < rows.length; tap += 1) {
      const at = (rows[tap] as number) + out;
      const weight = weights[tap] as number;
      red += weight * (sums[at] as number);
      green += weight * (sums[at + 1] as number);
      blue += weight * (sums[at + 2] as number);
      alpha += weight * (sums[at + 3] as number);
    }
    const share = alpha > 0.5 ? 1 / alpha : 0;
    result[out] = red * share;
    result[out + 1] = green * share;
    result[out + 2] = blue * share;
    result[out + 3] = alpha;
  }
}

/**
 * Scales a box of the raster with a Lanczos filter, as the server does, and gives each row of the result to `write`.
 * A browser's own scaling differs between browsers, and some skip pixels.
 */
export async function resample(
  source: Raster,
  part: Box,
  { width, height }: Size,
  { isRough, isOpaque }: Method,
  write: (row: Int32Array, y: number) => void,
): Promise<void> {
  const scale = Math.min(part.width / width, part.height / height);
  const factor = isOpaque ? shrinkFactor(isRough ? 2 * scale : scale) : 1;
  const raster = factor > 1 ? shrunk(source, part, factor) : source;
  const box = factor > 1 ? wholeOf(raster) : part;
  let rowsRead = 0;
  async function eachRow(take: (row: Int32Array, y: number) => void): Promise<void> {
    for await (const strip of stripsOf(raster, box)) {
      for (let at = 0; at < strip.length; at += box.width) take(strip.subarray(at, at + box.width), rowsRead++);
    }
  }
  if (box.width === width && box.height === height) return eachRow(write);

  const lobes = isRough ? 2 : 3;
  const across = lanczos(part.width / factor, width, lobes);
  const { taps, starts, weights } = lanczos(part.height / factor, height, lobes);
  const placeOf = (y: number): number => (y % taps) * 4 * width;
  const lastRows = new Float32Array(taps * 4 * width);
  const result = new Uint8ClampedArray(4 * width);
  let next = 0;
  return eachRow((row, y) => {
    filterAcross(row, across, lastRows, placeOf(y));
    const first = y + 1 - taps;
    for (; starts[next] === first; next += 1) {
      const rows = new Int32Array(taps).map((_, tap) => placeOf(first + tap));
      filterDown(lastRows, rows, weights.subarray(next * taps), result);
      write(wordsOf(result), next);
    }
  });
}
