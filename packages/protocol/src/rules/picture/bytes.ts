// What Node's Buffer would do, for code that also runs in a browser.

export type Bytes = Uint8Array<ArrayBuffer>;

/** A function takes only so many arguments. */
const CHARACTERS_AT_ONCE = 8192;

/** One character for each byte. A browser's Latin-1 decoder would change some of them. */
export function textOf(bytes: Uint8Array, start = 0, end = bytes.length): string {
  let text = "";
  for (let at = start; at < end; at += CHARACTERS_AT_ONCE) {
    text += String.fromCharCode(...bytes.subarray(at, Math.min(end, at + CHARACTERS_AT_ONCE)));
  }
  return text;
}

export const bytesOf = (text: string): Bytes => Uint8Array.from(text, (character) => character.charCodeAt(0));

export function indexOfText(bytes: Uint8Array, text: string, from = 0): number {
  const wanted = bytesOf(text);
  const first = text.charCodeAt(0);
  for (let at = bytes.indexOf(first, from); at >= 0; at = bytes.indexOf(first, at + 1)) {
    if (bytes[at + 1] === wanted[1] && wanted.every((byte, index) => bytes[at + index] === byte)) return at;
  }
  return -1;
}

/** An unsigned number. Bytes past the end count as zeros. */
export function numberAt(bytes: Uint8Array, at: number, length: number, isLittleEndian = false): number {
  let value = 0;
  for (let index = 0; index < length; index += 1) {
    value = value * 256 + (bytes[at + (isLittleEndian ? length - 1 - index : index)] ?? 0);
  }
  return value;
}

/** Each value in `length` bytes. */
export function bigEndian(length: number, ...values: number[]): Bytes {
  const digits = (value: number): number[] => Array.from({ length }, (_, at) => value / 256 ** (length - 1 - at));
  return Uint8Array.from(values.flatMap(digits));
}

export function joinBytes(parts: Uint8Array[]): Bytes {
  const joined = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}
