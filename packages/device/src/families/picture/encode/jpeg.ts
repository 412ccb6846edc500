import { bigEndian, bytesOf, textOf } from "@filewright/protocol/rules/picture/bytes";
import { USUAL_QUALITY } from "@filewright/protocol/rules/picture/fit-picture";
import { jpegSegment, jpegSegments, MARKER } from "@filewright/protocol/rules/picture/parts";
import { blobOf } from "../blob-of.ts";
import { trustedReaders } from "../decode/browser.ts";
import { bareJpeg } from "../headers/jpeg.ts";
import type { Pixels } from "../pixels/raster.ts";
import { colourChannels } from "./png.ts";

/** From this quality on, colour has the full resolution, as on the server. */
const FULL_COLOUR_QUALITY = 90;
const [GREY, YCBCR] = [1, 3];
const QUANTISATION_TABLE = 0xdb;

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

async function withCanvas({ data, width, height }: Pixels, quality: number): Promise<Uint8Array | undefined> {
  const canvas = new OffscreenCanvas(width, height);
  try {
    const context = canvas.getContext("2d", { willReadFrequently: true });
    context?.putImageData(new ImageData(data, width, height), 0, 0);
    // A canvas over the browser's limit stays empty, or throws.
    if (!context?.getImageData(width - 1, height - 1, 1, 1).data[3]) return undefined;
    const file = await canvas.convertToBlob({ type: "image/jpeg", quality: quality / 100 });
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    return undefined;
  } finally {
    canvas.width = 0;
  }
}

/** Whether a quality means here what it means on the server. At 50, that is the standard's own table. */
async function hasUsualScale(): Promise<boolean> {
  const file = await withCanvas({ width: 1, height: 1, data: Uint8ClampedArray.of(0, 0, 0, 255) }, 50);
  const table = file && [...jpegSegments(file)].find(({ type }) => type === QUANTISATION_TABLE);
  return table?.content.subarray(1, 7).join() === "16,11,12,14,12,10";
}

let isCanvasFit: Promise<boolean> | undefined;

/** The browser's encoder is ten times as quick as MozJPEG, but cannot write grey or colour at the full resolution. */
export async function usesCanvas({ quality = USUAL_QUALITY, isSmallest }: JpegSettings): Promise<boolean> {
  isCanvasFit ??= trustedReaders().then(({ canvas }) => canvas && hasUsualScale());
  return !isSmallest && quality < FULL_COLOUR_QUALITY && isCanvasFit;
}

/** The pixels must be opaque. */
export async function writeJpeg(
  pixels: Pixels,
  { quality = USUAL_QUALITY, dpi, isSmallest }: JpegSettings,
): Promise<Blob> {
  const isQuick = (await usesCanvas({ quality, isSmallest })) && colourChannels(pixels).length > 1;
  const file = (isQuick && (await withCanvas(pixels, quality))) || (await withMozjpeg(pixels, quality, isSmallest));
  const density = Math.min(Math.round(dpi ?? 1), 0xffff) || 1;
  const jfif = [bytesOf("JFIF\0"), bigEndian(1, 1, 1, dpi ? 1 : 0), bigEndian(2, density, density, 0)];
  const [start = "", ...rest] = bareJpeg(file).filter((part) => textOf(part, 4, 9) !== "JFIF\0");
  return blobOf([start, jpegSegment(MARKER.app0, ...jfif), ...rest], "image/jpeg");
}
