import { splitName } from "../../catalogue.ts";

/** File systems allow 255. The rest is left for the number of a duplicate. */
export const MAX_PART_BYTES = 245;
const UNSAFE_CHARACTERS = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;
/** Most paths are like this, and need no change. */
const PLAIN_PATH = /^\w[\w. -]*(?:\/\w[\w. -]*)*$/;

/** The components of a path written for any system, without its drive or root. */
export function partsOf(path: string): string[] {
  return path
    .replace(/^[a-z]:(?=[/\\])/i, "")
    .split(/[/\\]/)
    .filter((part) => part !== "" && part !== ".");
}

/** Never cuts a character in two. */
export function firstBytes(text: string, count: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(count)).read);
}

export function shortened(part: string): string {
  // A UTF-16 unit takes three bytes at most, so most names need not be encoded.
  if (part.length * 3 <= 255 || firstBytes(part, 255) === part) return part;
  const ending = part.slice(splitName(part).stem.length);
  return firstBytes(part, MAX_PART_BYTES - ending.length) + ending;
}

/** A path that stays inside whatever folder it is unpacked into, on any system. Empty if nothing is left of it. */
export function safePath(path: string): string {
  if (path.length <= 255 && PLAIN_PATH.test(path)) return path;
  return partsOf(path)
    .filter((part) => !/^[. ]+$/.test(part))
    .map((part) => shortened(part.replace(UNSAFE_CHARACTERS, "_")))
    .join("/")
    .replace(/^([a-z]):/i, "$1_");
}
