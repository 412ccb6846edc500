import { readFile } from "node:fs/promises";
import type { Header } from "@filewright/protocol/rules/picture/facts";
import { animationOf } from "@filewright/protocol/rules/picture/frame-times";
import { checkPixelLimit, resultSize } from "@filewright/protocol/rules/picture/geometry";
import { gifBlocks } from "@filewright/protocol/rules/picture/gif-blocks";
import type { Metadata, Sharp } from "sharp";
import { damagedFile } from "../../../../errors.ts";
import { markupOf } from "../../svg/markup.ts";
import { surveySvg } from "../../svg/survey.ts";
import { coloursOf, delaysOf, hasAlphaChannel, isDeep, isSvg, metadataOf, open } from "./open.ts";
import { statedAspects } from "./stated-aspects.ts";

const CSS_DPI = 96;
/** libvips renders millimetres and inches smaller than a browser does. */
const LIBVIPS_DPI = 72;
const PAPER_UNITS = /<svg\b[^>]*?\swidth\s*=\s*["'][\d.]+(?:mm|cm|in|pt|pc)/;
const MAX_PIXELS_SEARCHED = 25e6;
const MIRRORED = [2, 4, 5, 7];
const EXTERNAL_PICTURE = /<(?:\w+:)?(?:image|img)\b[^>]*?\b(?:href|src)\s*=\s*["'](?!\s*data:|#)/;

async function hasTransparentPixel(picture: Sharp): Promise<boolean> {
  const alpha = await picture.extractChannel("alpha").raw().toBuffer();
  return !alpha.equals(Buffer.alloc(alpha.length, 255));
}

/** Screenshots have an unused alpha channel. Transparency is usually in the top row, so that is checked first. */
async function isTransparent(path: string, metadata: Metadata): Promise<boolean> {
  const { width, height } = metadata;
  const hasAlpha = hasAlphaChannel(metadata);
  if (!hasAlpha || width * height > MAX_PIXELS_SEARCHED) return hasAlpha;
  return (
    (await hasTransparentPixel(open(path).extract({ left: 0, top: 0, width, height: 1 }))) ||
    hasTransparentPixel(open(path))
  );
}

/** Some stills are saved as a few equal frames, which encoders merge into one. */
async function framesDiffer(path: string, { width, height, pages = 1 }: Metadata): Promise<boolean> {
  const differ = async (count: number): Promise<boolean> => {
    const pixels = await open(path, { pages: count }).raw().toBuffer();
    const frameBytes = pixels.length / count;
    return !pixels.subarray(frameBytes).equals(pixels.subarray(0, -frameBytes));
  };
  return width * height * pages > MAX_PIXELS_SEARCHED || (await differ(2)) || differ(pages);
}

async function describeSvg(path: string): Promise<Header> {
  const markup = markupOf(path).toString();
  const survey = surveySvg(markup);
  // librsvg finds no size if it can render nothing. The browser then measures the SVG.
  const { width, height } = await open(path)
    .metadata()
    .catch((error: unknown) => {
      if (survey.isUnsized && survey.needsBrowser) return { width: 0, height: 0 };
      throw error;
    });
  const dpi = PAPER_UNITS.test(markup) ? LIBVIPS_DPI : CSS_DPI;
  const size = width ? resultSize({ width, height, dpi }, { resolution: CSS_DPI }) : { width, height };
  const hasLinks = EXTERNAL_PICTURE.test(markup);
  return { ...size, ...survey, frames: 1, colours: "full", transparent: true, dpi: CSS_DPI, hasLinks };
}

export async function describe(path: string, megapixels: number): Promise<Header> {
  if (isSvg(path)) return describeSvg(path);
  const metadata = await metadataOf(path);
  checkPixelLimit(metadata, megapixels);
  const still = { ...metadata.autoOrient, frames: 1, colours: coloursOf(metadata), deep: isDeep(metadata) };
  const header = {
    ...still,
    transparent: await isTransparent(path, metadata),
    mirrored: MIRRORED.includes(metadata.orientation ?? 1),
    pixelAspect: statedAspects(path, metadata)[0],
  };
  const { format, pages = 1 } = metadata;
  if (format === "tiff") {
    // Floating-point and signed samples would come out black.
    if (!["uchar", "ushort"].includes(metadata.depth)) throw damagedFile("TIFF");
    // Only reading a pixel shows whether libvips knows the compression.
    await open(path).extract({ left: 0, top: 0, width: 1, height: 1 }).raw().toBuffer();
    return pages > 1 ? { ...header, pages } : header;
  }
  if (format === "gif" && gifBlocks(await readFile(path)).isCutOff) throw damagedFile("GIF");
  const delays = delaysOf(metadata);
  return delays.length > 0 && (await framesDiffer(path, metadata)) ? { ...header, ...animationOf(delays) } : header;
}
