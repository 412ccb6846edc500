import { open } from "node:fs/promises";
import { deflateRawSync } from "node:zlib";
import type { Size } from "./geometry.ts";
import type { Contrast } from "./sharp/requests.ts";

/** In steps of 255. Lossy encoders leave a little noise, and a mark must be plain to see before it is missed. */
const [MOST_CONTRAST_OF_BLANK, LEAST_CONTRAST_OF_INK] = [2, 32];
const MOST_CONTRAST_OF_PALE = 12;
const [SAMPLES, SAMPLE_BYTES] = [16, 1024];
/** The headers, and what the pixels of a blank picture come to in the best encoders. */
const BLANK_BYTES = { fixed: 1500, perPixel: 0.003 };
/** How far a blank picture's bytes shrink: those of a weak encoder, and those that are stored as they are. */
const BLANK_RATIO = { encoded: 0.3, stored: 0.03 };

export const isBlank = ({ onWhite, onBlack }: Contrast): boolean =>
  Math.max(onWhite, onBlack) <= MOST_CONTRAST_OF_BLANK;

export const isInked = ({ onWhite, onBlack }: Contrast): boolean => Math.max(onWhite, onBlack) >= LEAST_CONTRAST_OF_INK;

export const showsOnWhite = ({ onWhite }: Contrast): boolean => onWhite > MOST_CONTRAST_OF_PALE;

/** A blank picture's file is tiny or repeats itself, in any format. Other files need no decoding. */
export async function mayBeBlank(path: string, { width, height }: Size): Promise<boolean> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    if (size <= BLANK_BYTES.fixed + BLANK_BYTES.perPixel * width * height) return true;
    const length = Math.min(SAMPLE_BYTES, Math.floor(size / SAMPLES));
    const sample = Buffer.alloc(SAMPLES * length);
    const read = (index: number): Promise<unknown> =>
      file.read(sample, index * length, length, Math.floor(((size - length) * (index + 1)) / SAMPLES));
    await Promise.all(Array.from({ length: SAMPLES }, (_, index) => read(index)));
    const ratio = deflateRawSync(sample).length / sample.length;
    return ratio <= BLANK_RATIO[size >= width * height && length === SAMPLE_BYTES ? "stored" : "encoded"];
  } finally {
    await file.close();
  }
}
