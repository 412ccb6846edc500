import { readFile } from "node:fs/promises";
import type { Metadata, Sharp } from "sharp";
import type { Header } from "../facts.ts";
import { refuseIfVast } from "../geometry.ts";
import { coloursOf, delaysOf, isDeep, open } from "./open.ts";
import type { DescribeRequest } from "./requests.ts";

const CSS_DPI = 96;
const MOST_PIXELS_SEARCHED = 25e6;
const MOST_FRAMES_COMPARED = 8;
const MIRRORED = [2, 4, 5, 7];
const OUTSIDE_PICTURE = /<(?:\w+:)?image\b[^>]*?\bhref\s*=\s*["'](?!\s*data:|#)/;

async function hasClearPixel(picture: Sharp): Promise<boolean> {
  const alpha = await picture.extractChannel("alpha").raw().toBuffer();
  return !alpha.equals(Buffer.alloc(alpha.length, 255));
}

/** Screenshots have an alpha channel that they never use. Where one is used, the top row mostly shows it. */
async function isTransparent(path: string, { hasAlpha, width, height }: Metadata): Promise<boolean> {
  if (!hasAlpha || width * height > MOST_PIXELS_SEARCHED) return hasAlpha;
  return (await hasClearPixel(open(path).extract({ left: 0, top: 0, width, height: 1 }))) || hasClearPixel(open(path));
}

/** Some stills are saved as a few equal frames, which encoders merge into one. */
async function moves(path: string, frames: number): Promise<boolean> {
  if (frames > MOST_FRAMES_COMPARED) return true;
  const pixelsOf = (page: number): Promise<Buffer> => open(path, { page }).raw().toBuffer();
  for (let page = 1; page < frames; page += 1) {
    if (!(await pixelsOf(page)).equals(await pixelsOf(0))) return true;
  }
  return false;
}

export async function describe({ path, megapixels }: DescribeRequest): Promise<Header> {
  const metadata = await open(path).metadata();
  refuseIfVast(metadata, megapixels);
  const still = { ...metadata.autoOrient, frames: 1, colours: coloursOf(metadata), deep: isDeep(metadata) };
  if (metadata.format === "svg") {
    const hasLinks = OUTSIDE_PICTURE.test(await readFile(path, "latin1"));
    return { ...still, transparent: true, dpi: CSS_DPI, hasLinks };
  }

  const header = {
    ...still,
    transparent: await isTransparent(path, metadata),
    mirrored: MIRRORED.includes(metadata.orientation ?? 1),
  };
  const { format, pages = 1 } = metadata;
  if (format === "tiff" && pages > 1) return { ...header, pages };
  const delays = delaysOf(metadata);
  if (!(await moves(path, delays.length))) return header;
  return { ...header, frames: delays.length, duration: delays.reduce((sum, delay) => sum + delay) / 1000 };
}
