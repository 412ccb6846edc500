import { damagedFile } from "@filewright/protocol/rules/errors";
import { numberAt } from "@filewright/protocol/rules/picture/bytes";
import { GIF_FRAME, gifBlocks } from "@filewright/protocol/rules/picture/gif-blocks";
import type { Header } from "./header.ts";

const CONTROL_EXTENSION = 0xf9;

export function readGif(file: Uint8Array): Header {
  const short = (at: number): number => numberAt(file, at, 2, true);
  const { starts, isCutOff } = gifBlocks(file);
  const first = starts.find((at) => file[at] === GIF_FRAME);
  if (isCutOff || !first) throw damagedFile("GIF");
  const delays: number[] = [];
  let delay = 0;
  for (const at of starts) {
    if (file[at] === GIF_FRAME) delays.push(delay);
    else if (file[at + 1] === CONTROL_EXTENSION) delay = 10 * short(at + 4);
  }
  // Decoders enlarge a screen that is too small for the first frame.
  const width = Math.max(short(6), short(first + 1) + short(first + 5));
  const height = Math.max(short(8), short(first + 3) + short(first + 7));
  return { width, height, colours: "palette", hasAlpha: true, delays };
}
