const EXTENSION = 0x21;
const FRAME = 0x2c;

const paletteBytes = (flags = 0): number => (flags & 0x80 ? 3 << ((flags & 7) + 1) : 0);

/** Decoders accept a truncated GIF, so its blocks are checked here. A missing final byte is not damage. */
export function endsInsideBlock(gif: Uint8Array): boolean {
  let at = 13 + paletteBytes(gif[10]);
  while (gif[at] === EXTENSION || gif[at] === FRAME) {
    at += gif[at] === EXTENSION ? 2 : 11 + paletteBytes(gif[at + 9]);
    for (let length = gif[at]; length !== 0; length = gif[at]) {
      if (length === undefined) return true;
      at += length + 1;
    }
    at += 1;
  }
  return false;
}
