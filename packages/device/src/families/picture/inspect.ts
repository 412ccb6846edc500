import type { PictureFacts } from "@filewright/protocol/rules/picture/facts";
import { animationOf } from "@filewright/protocol/rules/picture/frame-times";
import { checkPixelLimit } from "@filewright/protocol/rules/picture/geometry";
import { MAX_MEGAPIXELS } from "../../limits.ts";
import type { KnownFile } from "../family.ts";
import { withRaster } from "./decode/index.ts";
import { largestBlock } from "./encode/metadata.ts";
import { isHdr } from "./headers/header.ts";
import { type Page, PICTURE_SOURCES, readPages } from "./headers/index.ts";
import { isOpaque, stripsOf, wholeOf } from "./pixels/raster.ts";

const MAX_PIXELS_SEARCHED = 25e6;

export interface DevicePictureFacts extends PictureFacts {
  isCmyk?: boolean;
  /** The bytes of its largest block of EXIF or XMP. */
  metadataBytes: number;
  /** Of its largest page. */
  mostPixels: number;
}

export type PictureFile = KnownFile<DevicePictureFacts>;

export const isPicture = (file: KnownFile): file is PictureFile => PICTURE_SOURCES.includes(file.facts.format);

/** Screenshots have an unused alpha channel. The browser's own decoder shows that, so a HEIC is not searched. */
async function isTransparent(page: Page): Promise<boolean> {
  const { hasAlpha = false, format, width, height } = page;
  if (!hasAlpha || format === "heic" || width * height > MAX_PIXELS_SEARCHED) return hasAlpha;
  return withRaster(page, async (raster) => {
    for await (const strip of stripsOf(raster, wholeOf(raster))) if (!isOpaque(strip)) return true;
    return false;
  });
}

export async function inspectPicture(content: Blob, format: string): Promise<DevicePictureFacts> {
  const pages = await readPages(content, format);
  const [first] = pages;
  const { shown, colours, deep, pixelAspect, isCmyk, delays = [] } = first;
  checkPixelLimit(shown, MAX_MEGAPIXELS);
  return {
    family: "picture",
    format,
    ...shown,
    ...animationOf(delays),
    ...(pages.length > 1 && { pages: pages.length }),
    transparent: await isTransparent(first),
    hdr: pages.some(isHdr),
    colours,
    deep,
    pixelAspect,
    isCmyk,
    metadataBytes: Math.max(...pages.map(largestBlock)),
    mostPixels: pages.reduce((most, { width, height }) => Math.max(most, width * height), 0),
  };
}
