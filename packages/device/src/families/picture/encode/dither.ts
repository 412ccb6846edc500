import type { Pixels } from "../pixels/raster.ts";
import type { Colour } from "./palette.ts";

/** A larger error comes from an edge, where spreading it would only leave specks. */
const MAX_ERROR = 24;

/** Returns a search for the palette's nearest colour. It is quick when `guess` is near. */
function nearestIn(palette: Colour[]): (wanted: Float32Array, guess: number) => number {
  const flat = Float32Array.from(palette.flat());
  const distance = (colour: ArrayLike<number>, index: number): number => {
    let sum = 0;
    for (let at = 0; at < 4; at += 1) {
      const off = (colour[at] as number) - (flat[4 * index + at] as number);
      sum += off * off;
    }
    return sum;
  };
  const neighbours = palette.map((colour) =>
    palette
      .map((_, index) => ({ index, apart: distance(colour, index) }))
      .sort((one, other) => one.apart - other.apart),
  );
  return (wanted, guess) => {
    const first = distance(wanted, guess);
    let least = first;
    let nearest = guess;
    for (const { index, apart } of neighbours[guess] ?? []) {
      // A colour that is twice as far from the guess as the wanted one cannot be nearer.
      if (apart >= 4 * first) break;
      const own = distance(wanted, index);
      if (own >= least) continue;
      least = own;
      nearest = index;
    }
    return nearest;
  };
}

/** Yields each row as a PNG stores it: a zero, then the palette's indexes. `strength` is that of Floyd and Steinberg's dithering. */
export function* indexedRows(
  { data, width, height }: Pixels,
  palette: Colour[],
  strength: number,
): Generator<Uint8Array<ArrayBuffer>> {
  const nearest = nearestIn(palette);
  const wanted = new Float32Array(4);
  let errors = new Float32Array(4 * (width + 2));
  for (let y = 0, index = 0; y < height; y += 1) {
    const [row, below] = [new Uint8Array(width + 1), new Float32Array(errors.length)];
    for (let x = 1, at = 4 * width * y; x <= width; x += 1, at += 4) {
      const alpha = data[at + 3] as number;
      for (let channel = 0; channel < 3; channel += 1) {
        const own = ((data[at + channel] as number) * alpha) / 255 + (errors[4 * x + channel] as number);
        wanted[channel] = Math.max(0, Math.min(alpha, own));
      }
      wanted[3] = alpha;
      index = nearest(wanted, index);
      row[x] = index;
      for (let channel = 0, place = 4 * x; strength > 0 && channel < 3; channel += 1, place += 1) {
        const error = (wanted[channel] as number) - ((palette[index] as Colour)[channel] as number);
        const part = (strength * Math.max(-MAX_ERROR, Math.min(MAX_ERROR, error))) / 16;
        errors[place + 4] = (errors[place + 4] as number) + 7 * part;
        below[place - 4] = (below[place - 4] as number) + 3 * part;
        below[place] = (below[place] as number) + 5 * part;
        below[place + 4] = part;
      }
    }
    errors = below;
    yield row;
  }
}
