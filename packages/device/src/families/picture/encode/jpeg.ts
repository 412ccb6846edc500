import { bigEndian, bytesOf, textOf } from "@filewright/protocol/rules/picture/bytes";
import { USUAL_QUALITY } from "@filewright/protocol/rules/picture/fit-picture";
import { jpegSegment, MARKER } from "@filewright/protocol/rules/picture/parts";
import { blobOf } from "../blob-of.ts";
import { bareJpeg } from "../headers/jpeg.ts";
import type { Pixels } from "../pixels/raster.ts";
import { colourChannels } from "./png.ts";

/** From this quality on, colour has the full resolution, as on the server. */
const FULL_COLOUR_QUALITY = 90;
const [GREY, YCBCR] = [1, 3];

export interface JpegSettings {
  quality?: number;
  dpi?: number;
  /** Spends several times as long on a smaller file. */
  isSmallest?: boolean;
}

async function withMozjpeg(pixels: Pixels, quality: number, isSmallest = false): Promise<Uint8Array> {
  const { codec, defaultOptions } = await import("../../../libraries/mozjpeg.ts");
  return codec.encode(pixels.data, pixels.width, pixels.height, {
    ...defaultOptions,
    quality,
    progressive: isSmallest,
    // Table 0 is the standard's, which gives each quality its usual meaning.
    quant_table: isSmallest ? defaultOptions.quant_table : 0,
    color_space: colourChannels(pixels).length === 1 ? GREY : YCBCR,
    auto_subsample: false,
    chroma_subsample: quality >= FULL_COLOUR_QUALITY ? 1 : 2,
  });
}

/** The pixels must be opaque. */
export async function writeJpeg(
  pixels: Pixels,
  { quality = USUAL_QUALITY, dpi, isSmallest }: JpegSettings,
): Promise<Blob> {
  const file = await withMozjpeg(pixels, quality, isSmallest);
  const density = Math.min(Math.round(dpi ?? 1), 0xffff) || 1;
  const jfif = [bytesOf("JFIF\0"), bigEndian(1, 1, 1, dpi ? 1 : 0), bigEndian(2, density, density, 0)];
  const [start = "", ...rest] = bareJpeg(file).filter((part) => textOf(part, 4, 9) !== "JFIF\0");
  return blobOf([start, jpegSegment(MARKER.app0, ...jfif), ...rest], "image/jpeg");
}
