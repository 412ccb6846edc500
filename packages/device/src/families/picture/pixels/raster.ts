import type { Box } from "@filewright/protocol";
import type { Size } from "@filewright/protocol/rules/picture/geometry";

/** RGBA rows with 8 bits a channel, not premultiplied. An `ImageData` is one. */
export interface Pixels extends Size {
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** A decoded picture. It is read in strips, so that no second copy of it is needed. */
export interface Raster extends Size {
  /** The box's pixels, each with red in its lowest byte. */
  read(box: Box): Int32Array | Promise<Int32Array>;
  /** How many rows to read at once, where a row costs more than its width. */
  stripRows?: number;
  close?(): void;
}

const STRIP_PIXELS = 2 ** 20;

export const wordsOf = ({ buffer, byteOffset, length }: Uint8Array | Uint8ClampedArray): Int32Array =>
  new Int32Array(buffer, byteOffset, length / 4);

export function emptyPixels({ width, height }: Size): Pixels {
  return { width, height, data: new Uint8ClampedArray(4 * width * height) };
}

/** `stride` is the distance between two rows, in pixels. */
export function rasterIn(words: Int32Array, { width, height }: Size, stride = width): Raster {
  return {
    width,
    height,
    read(box) {
      if (box.width === stride) return words.subarray(box.top * stride, (box.top + box.height) * stride);
      const part = new Int32Array(box.width * box.height);
      for (let row = 0; row < box.height; row += 1) {
        const start = (box.top + row) * stride + box.left;
        part.set(words.subarray(start, start + box.width), row * box.width);
      }
      return part;
    },
  };
}

export const rasterOf = (pixels: Pixels): Raster => rasterIn(wordsOf(pixels.data), pixels);

export const wholeOf = ({ width, height }: Size): Box => ({ left: 0, top: 0, width, height });

export async function* stripsOf(raster: Raster, box: Box): AsyncGenerator<Int32Array> {
  const rows = raster.stripRows ?? Math.ceil(STRIP_PIXELS / box.width);
  for (let done = 0; done < box.height; done += rows) {
    yield await raster.read({ ...box, top: box.top + done, height: Math.min(rows, box.height - done) });
  }
}

export function isOpaque(words: Int32Array): boolean {
  for (let at = 0; at < words.length; at += 1) if ((words[at] ?? 0) >> 24 !== -1) return false;
  return true;
}
