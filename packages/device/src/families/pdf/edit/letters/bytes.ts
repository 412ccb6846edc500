/** Each character is one byte, so that patterns can search it. Reading past its end throws a `RangeError`. */
export type Bytes = string;

export const fromArray = (data: Uint8Array): Bytes => new TextDecoder("utf-16le").decode(new Uint16Array(data));

export function toArray(bytes: Bytes): Uint8Array {
  const data = new Uint8Array(bytes.length);
  for (let at = 0; at < data.length; at++) data[at] = bytes.charCodeAt(at);
  return data;
}

export function numberIn(bytes: Bytes, at: number, size = 2): number {
  if (at + size > bytes.length) throw new RangeError("The font is cut off.");
  let number = 0;
  for (let next = at; next < at + size; next++) number = number * 256 + bytes.charCodeAt(next);
  return number;
}

/** Each number takes `size` bytes, the highest first. */
export function packed(numbers: number[], size = 2): Bytes {
  let bytes = "";
  for (const number of numbers) {
    for (let shift = 8 * (size - 1); shift >= 0; shift -= 8) bytes += String.fromCharCode((number >>> shift) & 0xff);
  }
  return bytes;
}

export const zeros = (count: number): Bytes => "\0".repeat(count);

export const fromHex = (digits: string): Bytes =>
  digits.replace(/\s/g, "").replace(/..?/g, (pair) => String.fromCharCode(Number.parseInt(pair.padEnd(2, "0"), 16)));

export const toHex = (bytes: Bytes): string =>
  bytes.replace(/./gs, (byte) => byte.charCodeAt(0).toString(16).padStart(2, "0"));

export const range = (count: number, first = 0): number[] => Array.from({ length: count }, (_, at) => first + at);

const CODE_COUNT = 2 ** 16;
const MOST_CODES_LISTED = 8 * CODE_COUNT;

/** The codes from the first to the last. */
export type Span = (first: number, last: number) => number[];

/** For the ranges of one table. A bad one lists the same codes again and again, which would take hours. */
export function limitedSpans(): Span {
  let total = 0;
  return (first, last) => {
    const count = Math.max(0, Math.min(last + 1, CODE_COUNT) - first) || 0;
    total += count;
    if (total > MOST_CODES_LISTED) throw new RangeError("The ranges of codes overlap.");
    return range(count, first);
  };
}

export const ascending = <Item extends number | string>(one: Item, other: Item): number =>
  Number(one > other) - Number(one < other);

export const byKey = <Item>(map: Map<number, Item>): [number, Item][] => [...map].sort(([one], [other]) => one - other);

/** For an item that a sound font has. */
export function present<Item>(item: Item | undefined | null): Item {
  if (item === undefined || item === null) throw new RangeError("The font lacks a part.");
  return item;
}
