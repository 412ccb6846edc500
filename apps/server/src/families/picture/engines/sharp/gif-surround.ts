import { readFileSync } from "node:fs";
import { joinBytes, numberAt } from "@filewright/protocol/rules/picture/bytes";
import { GIF_FRAME, gifBlocks } from "@filewright/protocol/rules/picture/gif-blocks";

/** A control extension that names a transparent colour, a frame of one such pixel, and the file's last byte. */
const CLEAR_ENDING = Buffer.from("21f9040100000000" + "2c000000000100010080000000000000" + "0202440100" + "3b", "hex");

/**
 * Viewers leave the screen around a small first frame clear. libvips makes it black, unless some frame names a
 * transparent colour. For such a GIF, this returns a copy that ends in such a frame, and the count of its own frames.
 */
export function withClearSurround(path: string): { content: Uint8Array; frames: number } | undefined {
  if (!path.endsWith(".gif")) return undefined;
  const gif = readFileSync(path);
  const { starts, end, isCutOff } = gifBlocks(gif);
  const [first, ...others] = starts.filter((at) => gif[at] === GIF_FRAME);
  const short = (at: number): number => numberAt(gif, at, 2, true);
  if (!first || isCutOff || (short(first + 5) >= short(6) && short(first + 7) >= short(8))) return undefined;
  return { content: joinBytes([gif.subarray(0, end), CLEAR_ENDING]), frames: 1 + others.length };
}
