import { formatOf } from "@filewright/protocol/catalogue";
import { ensure } from "@filewright/protocol/rules/errors";
import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import { checkSideLimit } from "@filewright/protocol/rules/picture/geometry";
import { blobOf } from "../blob-of.ts";
import { flatten } from "../pixels/draw.ts";
import { isOpaque, type Pixels, wordsOf } from "../pixels/raster.ts";
import { type JpegSettings, writeJpeg } from "./jpeg.ts";
import { type Metadata, withMetadata } from "./metadata.ts";
import { writePalettePng, writePng } from "./png.ts";
import { verifyEncoded } from "./verify.ts";

/** Above this, an encoder's last few per cent of size cost more time than they are worth. */
const LARGE_PIXELS = 2e6;

export interface Encoding extends JpegSettings {
  metadata?: Metadata;
}

async function writeWebp({ data, width, height }: Pixels, { quality = 80, isSmallest }: Encoding): Promise<Blob> {
  const { codec, defaultOptions } = await import("../../../libraries/libwebp.ts");
  const method = width * height > LARGE_PIXELS && !isSmallest ? 2 : 4;
  // When it is lossless, the quality is only an effort.
  const settings = quality === 100 ? { lossless: 1, quality: 50 } : { quality };
  const file = codec.encode(data, width, height, { ...defaultOptions, ...settings, method });
  return blobOf(file ? [file] : []);
}

async function writeAvif({ data, width, height }: Pixels, { quality = 65 }: Encoding): Promise<Blob> {
  const { codec, defaultOptions } = await import("../../../libraries/libavif.ts");
  const file = codec.encode(data, width, height, { ...defaultOptions, quality, speed: 8 });
  return blobOf(file ? [file] : []);
}

const WRITERS: Record<string, (pixels: Pixels, encoding: Encoding) => Promise<Blob>> = {
  jpeg: writeJpeg,
  png: (pixels, { dpi, quality, isSmallest }) =>
    isSmallest && quality ? writePalettePng(pixels, quality, dpi) : writePng(pixels, dpi),
  webp: writeWebp,
  avif: writeAvif,
};

export const PICTURE_TARGETS = Object.keys(WRITERS);

/**
 * Encodes sRGB pixels as one of `PICTURE_TARGETS`, and verifies the file. For JPEG, the pixels are
 * laid on white where they lie.
 */
export async function encodePixels(
  pixels: Pixels,
  format: string,
  name: string,
  encoding: Encoding = {},
): Promise<File> {
  const { longestSide, transparency } = traitsOf(format);
  checkSideLimit(pixels, format, longestSide);
  if (!transparency && !isOpaque(wordsOf(pixels.data))) flatten(pixels, "#ffffff");
  const plain = await WRITERS[format]?.(pixels, encoding);
  ensure(plain?.size, "it came out empty");
  const content = await withMetadata(plain, format, encoding.metadata ?? {});
  await verifyEncoded(content, format, pixels);
  return new File([content], name, { type: formatOf(format).mime });
}
