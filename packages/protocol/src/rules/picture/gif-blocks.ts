const EXTENSION = 0x21;
export const GIF_FRAME = 0x2c;

const paletteBytes = (flags = 0): number => (flags & 0x80 ? 3 << ((flags & 7) + 1) : 0);

/**
 * Where each frame and extension starts, and where the last ends.
 * Decoders accept a truncated GIF. A missing final byte is not damage.
 */
export function gifBlocks(gif: Uint8Array): { starts: number[]; end: number; isCutOff: boolean } {
  const starts: number[] = [];
  let at = 13 + paletteBytes(gif[10]);
  while (gif[at] === EXTENSION || gif[at] === GIF_FRAME) {
    starts.push(at);
    at += gif[at] === EXTENSION ? 2 : 11 + paletteBytes(gif[at + 9]);
    for (let length = gif[at]; length !== 0; length = gif[at]) {
      if (length === undefined) return { starts, end: at, isCutOff: true };
      at += length + 1;
    }
    at += 1;
  }
  return { starts, end: at, isCutOff: false };
}
