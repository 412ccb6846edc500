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

function inputOf(path: string): string | Uint8Array {
  if (isSvg(path)) return withSvgMarker(markupOf(path).toString("latin1"));
  return (path.endsWith(".gif") && withClearSurround(path)) || path;
}

/** Our own pixel limit applies instead of sharp's. Warnings are ignored, since many valid phone photos raise one. */
export function open(path: string, options: SharpOptions = {}): Sharp {
  return sharp(inputOf(path), { limitInputPixels: false, unlimited: true, failOn: "error", ...options });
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
