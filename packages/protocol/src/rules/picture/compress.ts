import type { ParsedToolOptions } from "../../catalogue.ts";
import type { PictureFacts } from "./facts.ts";
import { fitInto, LOWEST_QUALITY, type Setting } from "./fit-picture.ts";

type Options = ParsedToolOptions<"compress">;

/** A PNG without a quality stays lossless; with one it gets a palette. */
const PNG_QUALITY = { low: undefined, medium: 90, high: 50 };
const QUALITIES: Record<string, Record<Options["level"], number | undefined>> = {
  jpeg: { low: 85, medium: 72, high: 50 },
  png: PNG_QUALITY,
  apng: PNG_QUALITY,
  webp: { low: 82, medium: 68, high: 45 },
  avif: { low: 65, medium: 50, high: 35 },
  gif: { low: 85, medium: 60, high: 35 },
};

export const isCompressiblePicture = (format: string): boolean => format in QUALITIES;

/** How a backend writes one picture again. */
interface Compressor<Made, Same> {
  attempt(setting: Setting): Promise<Made>;
  measureStrokes(): Promise<number | null>;
  /** The same pixels, unless only encoding them again would remove the location. */
  withoutLocation(): Promise<Same | undefined>;
}

/** Returns a smaller picture. If there is none, `same` is the picture without its location, where that is possible. */
export async function smallerPicture<Made extends Setting & { size: number }, Same>(
  picture: PictureFacts & { size: number },
  { max_bytes, level }: Options,
  { attempt, measureStrokes, withoutLocation }: Compressor<Made, Same>,
): Promise<Made | { same: Same | undefined }> {
  async function within(limit: number): Promise<Made> {
    const found = await fitInto({ limit, picture, measureStrokes }, attempt);
    // If the limit cannot be met, the picture keeps its width.
    return found.size <= limit || !found.width ? found : attempt({ quality: LOWEST_QUALITY });
  }

  const best =
    max_bytes && max_bytes < picture.size
      ? await within(max_bytes)
      : await attempt({ quality: QUALITIES[picture.format]?.[level] });
  if (best.size < picture.size) return best;
  const same = await withoutLocation();
  if (same) return { same };
  const encoded = await within(picture.size);
  return encoded.size > picture.size ? { same } : encoded;
}

/** A photo fills a palette at any quality, and it is dithering that makes it large. */
export const ditherAt = (quality: number): number => Math.max(0, (quality - 50) / 50);
