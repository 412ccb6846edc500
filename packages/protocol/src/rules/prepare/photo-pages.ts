import { warning } from "../../catalogue.ts";
import type { ConvertOptions, Warning } from "../../index.ts";
import { findLargestFitting, linearAxis } from "../find-largest-fitting.ts";
import { LOWEST_QUALITY } from "../picture/fit-picture.ts";
import { resultSize, type Size } from "../picture/geometry.ts";
import { PAPERS, type Placement } from "../picture/paper.ts";
import { cannotFit } from "./goal.ts";

const POINTS_PER_INCH = 72;
/** A small picture is not stretched over its page. It keeps the size that it has on a screen. */
const SCREEN_DPI = 96;
/** Ordinary print can be read at the lowest. */
const DPI = { lowest: 100, highest: 500 };
const HIGHEST_QUALITY = 95;
/** Above this, the text in a photo is taken to be readable, and is not measured. */
const SAFE_DPI = 170;
const TOP_LEVEL = 100;
/** What a PDF needs around its pictures. */
const OVERHEAD_BYTES = { file: 1000, page: 900 };
/** A photo from a phone is about as large as one of this level. */
const PHONE_LEVEL = 88;
const LEVEL_AXIS = linearAxis(0.044);
/** Where the documents need compressing too, the photos keep enough for that step to choose from. */
const SHARED_LEVEL = 52;

export interface Paper extends Size {
  /** The page turns to suit a picture that is wider than high. */
  turns: boolean;
}

export interface EncodedPhoto {
  size: number;
  /** Only where the picture was scaled down. */
  dpi?: number;
}

/** One picture on its way to a page of a PDF. */
interface Photo<Encoded> {
  /** The picture at its full quality. */
  best(): Promise<Encoded>;
  /** A JPEG as `settingAt` describes it. */
  at(level: number): Promise<Encoded>;
}

/** `own` is the page size of the first document that the photos are joined with. */
export function paperFor(own: Size | undefined, { page_size }: ConvertOptions): Paper {
  if (own && !page_size) return { ...own, turns: false };
  return { ...PAPERS[page_size ?? "a4"], turns: !own };
}

export function place(pixels: Size, { width, height, turns }: Paper): Placement {
  const page = turns && pixels.width > pixels.height ? { width: height, height: width } : { width, height };
  const scale = Math.min(page.width / pixels.width, page.height / pixels.height, POINTS_PER_INCH / SCREEN_DPI);
  return { page, picture: { width: pixels.width * scale, height: pixels.height * scale } };
}

/** How to encode a photo, from level 0, which is just readable, to `TOP_LEVEL`. */
export async function settingAt(
  level: number,
  pixels: Size,
  { picture }: Placement,
  readableWidth: () => Promise<number>,
): Promise<{ size: Size; quality: number; dpi?: number }> {
  const share = level / TOP_LEVEL;
  const inches = picture.width / POINTS_PER_INCH;
  const dpi = DPI.lowest * (DPI.highest / DPI.lowest) ** share;
  const least = dpi < SAFE_DPI ? await readableWidth() : 0;
  const width = Math.ceil(Math.min(pixels.width, Math.max(dpi * inches, Math.min(least, SAFE_DPI * inches))));
  return {
    size: resultSize(pixels, { width }),
    quality: Math.round(LOWEST_QUALITY + (HIGHEST_QUALITY - LOWEST_QUALITY) * Math.sqrt(share)),
    dpi: width < pixels.width ? Math.round(width / inches) : undefined,
  };
}

const totalSize = (files: { size: number }[]): number => files.reduce((sum, { size }) => sum + size, 0);

/**
 * Encodes the photos so that they fit beside the documents. That is much quicker than compressing the joined PDF.
 * `mapAll` decides how many are encoded at once.
 */
export async function encodePhotos<Encoded extends EncodedPhoto>(
  photos: Photo<Encoded>[],
  documents: { size: number; hasPictures?: boolean }[],
  maxBytes: number,
  mapAll: (photos: Photo<Encoded>[], encode: (photo: Photo<Encoded>) => Promise<Encoded>) => Promise<Encoded[]>,
): Promise<Encoded[]> {
  const best = await mapAll(photos, (photo) => photo.best());
  const fixed = totalSize(documents) + OVERHEAD_BYTES.file + OVERHEAD_BYTES.page * photos.length;
  if (photos.length === 0 || fixed + totalSize(best) <= maxBytes) return best;
  const at = async (level: number): Promise<{ encoded: Encoded[]; size: number }> => {
    const encoded = await mapAll(photos, async (photo) => {
      const [lowered, whole] = [await photo.at(level), await photo.best()];
      return whole.size <= lowered.size ? whole : lowered;
    });
    return { encoded, size: totalSize(encoded) };
  };
  const canShrink = documents.some(({ hasPictures }) => hasPictures);
  if (canShrink && totalSize(documents) > maxBytes / 2) return (await at(SHARED_LEVEL)).encoded;
  const from = { value: PHONE_LEVEL, size: totalSize(best) };
  const limit = Math.max(1, maxBytes - fixed);
  const found = await findLargestFitting(
    { limit, range: [0, TOP_LEVEL], axis: LEVEL_AXIS, from, closeEnough: 0.93 },
    at,
  );
  // Compressing the joined PDF would only make the photos' text unreadable.
  if (!canShrink && found.size > maxBytes) throw cannotFit(maxBytes, fixed + found.size);
  return found.encoded;
}

export function loweredResolution(photos: EncodedPhoto[]): Warning[] {
  const lowered = photos.flatMap(({ dpi }) => dpi ?? []);
  return lowered.length > 0 ? [warning("pdf_resolution_lowered", { dpi: Math.min(...lowered) })] : [];
}
