import { numberAt, textOf } from "@filewright/protocol/rules/picture/bytes";

/** Counts a WAV's markers, which a server keeps as chapters. Neither Mediabunny nor MediaInfo reports them. */
export async function countCuePoints(content: Blob): Promise<number> {
  for (let at = 12; at < content.size; ) {
    const chunk = new Uint8Array(await content.slice(at, at + 12).arrayBuffer());
    if (textOf(chunk, 0, 4) === "cue ") return numberAt(chunk, 8, 4, true);
    // What follows the last chunk is padding.
    if (!chunk[0]) break;
    const size = numberAt(chunk, 4, 4, true);
    at += 8 + size + (size % 2);
  }
  return 0;
}
