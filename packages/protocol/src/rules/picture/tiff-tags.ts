import { numberAt, textOf } from "./bytes.ts";

/** Returns `length` bytes, or fewer at the end. */
export type BytesAt = (at: number, length: number) => Uint8Array;
export type Tags = Map<number, number>;

export const TAG = { subfileType: 254, width: 256, orientation: 274, across: 282, down: 283, unit: 296 };
const WANTED = Object.values(TAG);
const BIG_TIFF = 43;
const RATIONAL = 5;
const BYTES_OF_TYPE: Record<number, number> = { 3: 2, 4: 4, 16: 8 };
/** The wanted tags have low numbers, and tags are sorted. */
const ENTRIES_READ = 64;

/** The tags in `TAG`, for the first `count` directories of a TIFF file or an EXIF block. */
export function readDirectories(bytesAt: BytesAt, count: number): Tags[] {
  const isLittle = textOf(bytesAt(0, 2)) === "II";
  const read = (at: number, length: number): number => numberAt(bytesAt(at, length), 0, length, isLittle);

  const [offsetBytes, countBytes] = read(2, 2) === BIG_TIFF ? [8, 8] : [4, 2];
  const entryBytes = 4 + 2 * offsetBytes;
  const valueOfEntry = (entry: number): number => {
    const [type, value] = [read(entry + 2, 2), entry + 4 + offsetBytes];
    if (type !== RATIONAL) return read(value, BYTES_OF_TYPE[type] ?? 0);
    const fraction = offsetBytes === 8 ? value : read(value, offsetBytes);
    return read(fraction, 4) / (read(fraction + 4, 4) || 1);
  };
  const directories: Tags[] = [];
  for (let at = read(offsetBytes, offsetBytes); at > 0 && directories.length < count; ) {
    const entries = read(at, countBytes);
    const tags: Tags = new Map();
    for (let index = 0; index < Math.min(entries, ENTRIES_READ); index += 1) {
      const entry = at + countBytes + index * entryBytes;
      const tag = read(entry, 2);
      if (WANTED.includes(tag)) tags.set(tag, valueOfEntry(entry));
    }
    directories.push(tags);
    at = read(at + countBytes + entries * entryBytes, offsetBytes);
  }
  return directories;
}

export const EXIF_NAME = "Exif\0\0";

export const bytesIn =
  (block: Uint8Array): BytesAt =>
  (at, length) =>
    block.subarray(at, at + length);

export function readExif(block: Uint8Array): Tags {
  const start = textOf(block, 0, EXIF_NAME.length) === EXIF_NAME ? EXIF_NAME.length : 0;
  return readDirectories(bytesIn(block.subarray(start)), 1)[0] ?? new Map();
}

/** The bytes of one value, by the number of its type. */
const VALUE_BYTES = [0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4];
const MAX_DIRECTORIES = 10_000;

interface Entry {
  tag: number;
  /** The entry's last four bytes as a number. */
  offset: number;
  /** Shares its memory with the block. */
  value: Uint8Array;
}

/** The entries of the directory at `start`, or of all main directories, of a classic TIFF. Invalid ones end the list. */
export function readDirectoryEntries(block: Uint8Array, start?: number): Entry[] {
  const read = (at: number, length: number): number =>
    at + length > block.length ? 0 : numberAt(block, at, length, block[0] === 0x49);
  const entries: Entry[] = [];
  const seen = new Set([0]);
  for (let at = start ?? read(4, 4); !seen.has(at) && seen.size < MAX_DIRECTORIES; ) {
    seen.add(at);
    const end = at + 2 + 12 * read(at, 2);
    for (let entry = at + 2; entry < end; entry += 12) {
      const valueBytes = VALUE_BYTES[read(entry + 2, 2)];
      if (!valueBytes) return entries;
      const [length, offset] = [valueBytes * read(entry + 4, 4), read(entry + 8, 4)];
      const from = length > 4 ? offset : entry + 8;
      entries.push({ tag: read(entry, 2), offset, value: block.subarray(from, from + length) });
    }
    at = start === undefined ? read(end, 4) : 0;
  }
  return entries;
}
