import { damagedFile } from "@filewright/protocol/rules/errors";
import { aspectOf, densityInTags } from "@filewright/protocol/rules/picture/densities";
import type { Size } from "@filewright/protocol/rules/picture/geometry";
import { plausibleAspect, squaredSize } from "@filewright/protocol/rules/picture/pixel-aspect";
import { readExif, TAG } from "@filewright/protocol/rules/picture/tiff-tags";
import { tooLargeForDevice } from "../../../errors.ts";
import { memoryBudget } from "../../../limits.ts";
import { readBmp } from "./bmp.ts";
import { readGif } from "./gif.ts";
import type { Header } from "./header.ts";
import { readHeif } from "./heif.ts";
import { readJpeg } from "./jpeg.ts";
import { readPng } from "./png.ts";
import { readWebp } from "./webp.ts";

type Reader = (file: Uint8Array, format: string) => Header | Header[] | Promise<Header>;

const READERS: Record<string, Reader> = {
  jpeg: readJpeg,
  png: readPng,
  webp: readWebp,
  gif: readGif,
  bmp: readBmp,
  heic: readHeif,
  avif: readHeif,
};

export const PICTURE_SOURCES = Object.keys(READERS);

/** One picture of a file. Only a HEIC can have several. */
export interface Page extends Header {
  file: Uint8Array;
  format: string;
  orientation: number;
  isOpaque: boolean;
  /** Upright and in square pixels. */
  shown: Size;
  pixelAspect?: number;
  /** Of the square pixels. */
  dpi?: number;
}

function pageOf(header: Header, file: Uint8Array, format: string): Page {
  const { width, height, exif } = header;
  if (!(width > 0 && height > 0)) throw damagedFile(format.toUpperCase());
  const tags = exif && readExif(exif);
  const stated = header.orientation ?? tags?.get(TAG.orientation) ?? 1;
  const orientation = Number.isInteger(stated) && stated >= 1 && stated <= 8 ? stated : 1;
  // The format's own density comes before EXIF's, which editors do not update.
  const density = header.density ?? (header.item === undefined ? densityInTags(tags) : undefined);
  const pixelAspect = density && plausibleAspect(aspectOf(density, orientation));
  const shown = squaredSize(orientation > 4 ? { width: height, height: width } : { width, height }, pixelAspect);
  const dpi = density?.perInch && density.perInch * Math.max(density.across, density.down);
  return { ...header, file, format, orientation, shown, pixelAspect, dpi, isOpaque: !header.hasAlpha };
}

/** Reads the whole file, since browsers decode one that is cut off without a word. No pixel is decoded. */
export async function readPages(content: Blob, format: string): Promise<[Page, ...Page[]]> {
  if (content.size > memoryBudget() / 2) throw tooLargeForDevice();
  const file = new Uint8Array(await content.arrayBuffer());
  const headers = [(await READERS[format]?.(file, format)) ?? []].flat();
  const [first, ...others] = headers.map((header) => pageOf(header, file, format));
  if (!first) throw damagedFile(format.toUpperCase());
  return [first, ...others];
}
