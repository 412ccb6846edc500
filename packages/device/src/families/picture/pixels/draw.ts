import type { Box } from "@filewright/protocol";
import {
  frameOf,
  quarterTurns,
  resultSize,
  type Size,
  type SizeOptions,
} from "@filewright/protocol/rules/picture/geometry";
import { emptyPixels, type Pixels, type Raster, wordsOf } from "./raster.ts";
import { type Method, resample } from "./resample.ts";

const CLEAR_WHITE = 0x00ffffff;

/** How stored pixels become shown ones: first rows and columns swap, then the result is flipped. */
interface Turn {
  swaps: boolean;
  flipsAcross: boolean;
  flipsDown: boolean;
}

/** An EXIF orientation, followed by clockwise quarter turns. */
export function turnOf(orientation: number, quarters = 0): Turn {
  const flipsAcross = [2, 3, 6, 7].includes(orientation);
  let turn = { swaps: orientation > 4, flipsAcross, flipsDown: [3, 4, 7, 8].includes(orientation) };
  for (let done = 0; done < quarters; done += 1) {
    turn = { swaps: !turn.swaps, flipsAcross: !turn.flipsDown, flipsDown: turn.flipsAcross };
  }
  return turn;
}

const swapped = ({ width, height }: Size): Size => ({ width: height, height: width });

function centred({ width, height }: Size, { left = 0, top = 0, ...outer }: Size & Partial<Box>): Box {
  return { left: left + ((outer.width - width) >> 1), top: top + ((outer.height - height) >> 1), width, height };
}

/** The stored pixels for a box of the turned picture, whose size in square pixels is `whole`. */
function storedBox(box: Box, whole: Size, stored: Size, { swaps, flipsAcross, flipsDown }: Turn): Box {
  const turned = swaps ? swapped(stored) : stored;
  const left = (flipsAcross ? whole.width - box.left - box.width : box.left) / whole.width;
  const top = (flipsDown ? whole.height - box.top - box.height : box.top) / whole.height;
  const crop = { left, top, width: box.width / whole.width, height: box.height / whole.height };
  const part = frameOf(turned, { crop });
  return swaps ? { left: part.top, top: part.left, ...swapped(part) } : part;
}

interface View extends Method {
  orientation?: number;
  /** The upright size in square pixels. */
  shown?: Size;
}

/** Crops, turns, scales and pads in one pass. The padding is transparent. */
export async function draw(raster: Raster, options: SizeOptions, view: View = {}): Promise<Pixels> {
  const { orientation = 1, shown = raster } = view;
  const turn = turnOf(orientation, quarterTurns(options));
  const [frame, size] = [frameOf(shown, options), resultSize(shown, options)];
  const fit = options.width && options.height ? options.fit : undefined;
  const kept = fit === "cover" ? centred(resultSize(size, { width: frame.width, height: frame.height }), frame) : frame;
  const place = centred(fit === "contain" ? resultSize(frame, size) : size, size);

  const pixels = emptyPixels(size);
  const words = wordsOf(pixels.data);
  if (fit === "contain") words.fill(CLEAR_WHITE);
  const [across, down] = [turn.flipsAcross ? -1 : 1, turn.flipsDown ? -size.width : size.width];
  const [pixelStep, rowStep] = turn.swaps ? [down, across] : [across, down];
  const firstRow = place.top + (turn.flipsDown ? place.height - 1 : 0);
  const first = firstRow * size.width + place.left + (turn.flipsAcross ? place.width - 1 : 0);
  const box = storedBox(kept, quarterTurns(options) % 2 ? swapped(shown) : shown, raster, turn);
  await resample(raster, box, turn.swaps ? swapped(place) : place, view, (row, y) => {
    const start = first + y * rowStep;
    if (pixelStep === 1) words.set(row, start);
    else for (let x = 0; x < row.length; x += 1) words[start + x * pixelStep] = row[x] as number;
  });
  return pixels;
}

/** The options that scale a picture down to this longest side. A smaller one keeps its size. */
export function within(side: number, { width, height }: Size): SizeOptions {
  return Math.max(width, height) > side ? { width: side, height: side } : {};
}

/** Lays the pixels on a colour such as `#ffffff`. */
export function flatten({ data }: Pixels, background: string): void {
  const behind = [1, 3, 5].map((at) => Number.parseInt(background.slice(at, at + 2), 16));
  for (let at = 0; at < data.length; at += 4) {
    const clear = 1 - (data[at + 3] as number) / 255;
    if (clear === 0) continue;
    for (let channel = 0; channel < 3; channel += 1) {
      const own = data[at + channel] as number;
      data[at + channel] = own + ((behind[channel] as number) - own) * clear;
    }
    data[at + 3] = 255;
  }
}
