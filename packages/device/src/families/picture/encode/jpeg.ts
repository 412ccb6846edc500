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
const [QUANTISATION_TABLE, HUFFMAN_TABLE] = [0xdb, 0xc4];
/** Firefox's fixed Huffman tables add little to a photo, but up to half to a picture as plain as this. */
const PLAIN = { bitsPerPixel: 1.2, pixels: 4e6 };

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

async function examineEncoder(): Promise<{ isFit: boolean; isWasteful: boolean }> {
  const pixel = { width: 1, height: 1, data: Uint8ClampedArray.of(0, 0, 0, 255) };
  const file = (await trustedReaders()).canvas && (await withCanvas(pixel, 50));
  const segments = file ? [...jpegSegments(file)] : [];
  const table = segments.find(({ type }) => type === QUANTISATION_TABLE);
  return {
    // A quality must mean what it means on the server. At 50, that is the standard's own table.
    isFit: table?.content.subarray(1, 7).join() === "16,11,12,14,12,10",
    // Huffman tables that are made for one pixel are tiny.
    isWasteful: segments.some(({ type, content }) => type === HUFFMAN_TABLE && content.length > 100),
  };
}

let encoder: ReturnType<typeof examineEncoder> | undefined;

/** The browser's encoder is ten times as quick as MozJPEG, but cannot write grey or colour at the full resolution. */
export async function usesCanvas({ quality = USUAL_QUALITY, isSmallest }: JpegSettings): Promise<boolean> {
  encoder ??= examineEncoder();
  return !isSmallest && quality < FULL_COLOUR_QUALITY && (await encoder).isFit;
}

async function quickly(pixels: Pixels, quality: number): Promise<Uint8Array | undefined> {
  const file = colourChannels(pixels).length > 1 ? await withCanvas(pixels, quality) : undefined;
  const count = pixels.width * pixels.height;
  const isPlain = file && count <= PLAIN.pixels && 8 * file.length < PLAIN.bitsPerPixel * count;
  return isPlain && (await encoder)?.isWasteful ? undefined : file;
}

/** The pixels must be opaque. */
export async function writeJpeg(
  pixels: Pixels,
  { quality = USUAL_QUALITY, dpi, isSmallest }: JpegSettings,
): Promise<Blob> {
  const quick = (await usesCanvas({ quality, isSmallest })) && (await quickly(pixels, quality));
  const file = quick || (await withMozjpeg(pixels, quality, isSmallest));
  const density = Math.min(Math.round(dpi ?? 1), 0xffff) || 1;
  const jfif = [bytesOf("JFIF\0"), bigEndian(1, 1, 1, dpi ? 1 : 0), bigEndian(2, density, density, 0)];
  const [start = "", ...rest] = bareJpeg(file).filter((part) => textOf(part, 4, 9) !== "JFIF\0");
  return blobOf([start, jpegSegment(MARKER.app0, ...jfif), ...rest], "image/jpeg");
}
