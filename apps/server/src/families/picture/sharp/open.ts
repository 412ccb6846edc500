import sharp, { type Metadata, type Sharp, type SharpOptions } from "sharp";
import type { Colours } from "../facts.ts";

/** Browsers show a frame for this long if its own delay is too short to be meant. */
const DEFAULT_DELAY_MS = 100;

/** Our own pixel limit applies instead of sharp's. Warnings pass, since many sound photos from phones raise one. */
export function open(path: string, options: SharpOptions = {}): Sharp {
  return sharp(path, { limitInputPixels: false, unlimited: true, failOn: "error", ...options });
}

/** Each frame's time in milliseconds; none for a still. */
export function delaysOf({ delay = [], pages = 1 }: Metadata): number[] {
  return pages > 1 ? delay.map((time) => (time > 10 ? time : DEFAULT_DELAY_MS)) : [];
}

export function coloursOf({ space, isPalette, bitsPerSample }: Metadata): Colours {
  if (space === "b-w" || space === "grey16") return bitsPerSample === 1 ? "bilevel" : "grey";
  return isPalette ? "palette" : "full";
}

export function isDeep({ depth }: Metadata): boolean {
  return depth !== "uchar" && depth !== "char";
}
