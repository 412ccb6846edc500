import type { PictureColours } from "@filewright/protocol/catalogue";
import { displayedDelay } from "@filewright/protocol/rules/picture/frame-times";
import sharp, { type Metadata, type Sharp, type SharpOptions } from "sharp";
import { markupOf } from "../../svg/markup.ts";
import { withClearSurround } from "./gif-surround.ts";

export const isSvg = (path: string): boolean => /\.svgz?$/.test(path);

/** libvips looks for `<svg` only in the first kilobyte, which a licence or a doctype can fill. */
function withSvgMarker(markup: string): Buffer {
  return Buffer.from(markup.replace(/^(?:\xef\xbb\xbf)?\s*(<\?xml[^>]*>)?/, "$1<!--<svg-->"), "latin1");
}

/** Our own pixel limit applies instead of sharp's. Warnings are ignored, since many valid phone photos raise one. */
function openWith(gif: ReturnType<typeof withClearSurround>, path: string, options: SharpOptions): Sharp {
  const input = isSvg(path) ? withSvgMarker(markupOf(path).toString("latin1")) : (gif?.content ?? path);
  const frames = gif && options.animated && { pages: gif.frames };
  return sharp(input, { limitInputPixels: false, unlimited: true, failOn: "error", ...options, ...frames });
}

export const open = (path: string, options: SharpOptions = {}): Sharp =>
  openWith(withClearSurround(path), path, options);

/** Without the frame that `withClearSurround` adds. */
export async function metadataOf(path: string, options: SharpOptions = {}): Promise<Metadata> {
  const gif = withClearSurround(path);
  const [metadata, pages] = [await openWith(gif, path, options).metadata(), gif?.frames];
  return pages ? { ...metadata, pages, delay: metadata.delay?.slice(0, pages) } : metadata;
}

/** Each frame's time in milliseconds; none for a still. */
export function delaysOf({ delay = [], pages = 1 }: Metadata): number[] {
  return pages > 1 ? delay.map(displayedDelay) : [];
}

export function coloursOf({ space, isPalette, bitsPerSample }: Metadata): PictureColours {
  if (space === "b-w" || space === "grey16") return bitsPerSample === 1 ? "bilevel" : "grey";
  return isPalette ? "palette" : "full";
}

/** libvips packs Lab into four bytes, and sharp mistakes the last for alpha. */
export function hasAlphaChannel({ hasAlpha, space, depth }: Metadata): boolean {
  return hasAlpha && !(space === "lab" && depth === "uchar");
}

export function isDeep({ depth }: Metadata): boolean {
  return depth !== "uchar" && depth !== "char";
}
