import { readFileSync } from "node:fs";
import { joinBytes, numberAt } from "@filewright/protocol/rules/picture/bytes";
import { GIF_FRAME, gifBlocks } from "@filewright/protocol/rules/picture/gif-blocks";

const CONTROL_EXTENSION = 0xf9;
const [HAS_PALETTE, PALETTE_SIZE, HAS_TRANSPARENCY] = [0x80, 7, 1];
const LAST_COLOUR = 255;

/**
 * Viewers leave the screen around a small first frame clear. libvips makes it black, unless a frame names a transparent
 * colour. Returns a copy that names one beyond its palette, or undefined if there is no need or the palette is full.
 */
export function withClearSurround(path: string): Uint8Array | undefined {
  const gif = readFileSync(path);
  const { starts } = gifBlocks(gif);
  const frame = starts.find((at) => gif[at] === GIF_FRAME);
  if (!frame) return undefined;
  const [byte, short] = [
    (at: number): number => numberAt(gif, at, 1),
    (at: number): number => numberAt(gif, at, 2, true),
  ];
  const fillsScreen = short(frame + 5) >= short(6) && short(frame + 7) >= short(8);
  const palette = byte(frame + 9) & HAS_PALETTE ? byte(frame + 9) : byte(10);
  if (fillsScreen || (palette & PALETTE_SIZE) === PALETTE_SIZE) return undefined;
  const control = starts.findLast((at) => at < frame && gif[at + 1] === CONTROL_EXTENSION);
  if (!control) {
    const added = Uint8Array.of(0x21, CONTROL_EXTENSION, 4, HAS_TRANSPARENCY, 0, 0, LAST_COLOUR, 0);
    return joinBytes([gif.subarray(0, frame), added, gif.subarray(frame)]);
  }
  if (byte(control + 3) & HAS_TRANSPARENCY) return undefined;
  gif[control + 3] = byte(control + 3) | HAS_TRANSPARENCY;
  gif[control + 6] = LAST_COLOUR;
  return gif;
}
