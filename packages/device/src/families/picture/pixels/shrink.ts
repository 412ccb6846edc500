import type { Box } from "@filewright/protocol";
import type { Raster } from "./raster.ts";

/** Two channels are summed in one number, which has room for a block of this side. */
const MAX_FACTOR = 11;
const EVEN_BYTES = 0x00ff00ff;

/** How far a picture that becomes `scale` times smaller can be shrunk first, with no loss that shows. */
export function shrinkFactor(scale: number): number {
  return scale < 2.5 ? 1 : Math.min(MAX_FACTOR, Math.max(2, Math.floor(scale / 2)));
}

function averageBlocks(rows: Int32Array, width: number, factor: number, result: Int32Array): void {
  const height = rows.length / width;
  for (let x = 0, left = 0; left < width; x += 1, left += factor) {
    const across = Math.min(factor, width - left);
    let redAndBlue = 0;
    let green = 0;
    for (let start = left; start < rows.length; start += width) {
      for (let at = start; at < start + across; at += 1) {
        redAndBlue += (rows[at] as number) & EVEN_BYTES;
        green += ((rows[at] as number) >> 8) & 255;
      }
    }
    const share = 1 / (across * height);
    const red = (redAndBlue & 0xffff) * share + 0.49;
    const blue = (redAndBlue >> 16) * share + 0.49;
    result[x] = red | ((green * share + 0.51) << 8) | (blue << 16) | (255 << 24);
  }
}

/** A box of an opaque raster, with one pixel for each square block. That is several times quicker than filtering. */
export function shrunk(raster: Raster, box: Box, factor: number): Raster {
  const width = Math.ceil(box.width / factor);
  return {
    width,
    height: Math.ceil(box.height / factor),
    stripRows: Math.ceil(2 ** 20 / box.width / factor),
    // It is only read in whole rows.
    async read({ top, height }) {
      const rows = Math.min(height * factor, box.height - top * factor);
      const strip = await raster.read({ ...box, top: box.top + top * factor, height: rows });
      const result = new Int32Array(width * height);
      const length = factor * box.width;
      for (let y = 0; y < height; y += 1) {
        averageBlocks(strip.subarray(y * length, (y + 1) * length), box.width, factor, result.subarray(y * width));
      }
      return result;
    },
  };
}
