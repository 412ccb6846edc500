import { open } from "node:fs/promises";
import { deflateRawSync } from "node:zlib";
import type { Size } from "@filewright/protocol/rules/picture/geometry";

const [SAMPLES, SAMPLE_BYTES] = [16, 1024];
/** The size of a blank picture from the best encoders: its headers, and its pixels. */
const BLANK_BYTES = { fixed: 1500, perPixel: 0.003 };
/** How well a blank picture's file deflates, if a weak encoder wrote it or if it is uncompressed. */
const BLANK_RATIO = { encoded: 0.3, stored: 0.03 };

/** A blank picture's file is tiny or repetitive in any format, so other files need not be decoded. */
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
