import { closeSync, openSync, readSync } from "node:fs";

const BIG_TIFF = 43;
const [SUBFILE_TYPE, WIDTH] = [254, 256];
const [REDUCED, MASK] = [1, 4];
const BYTES_OF_TYPE: Record<number, number> = { 3: 2, 4: 4, 16: 8 };
/** Tags are sorted, and these two come first. */
const ENTRIES_READ = 4;

/** The first tags of each of the file's directories. */
function readDirectories(file: number, count: number): Map<number, number>[] {
  const bytesAt = (at: number, length: number): Buffer => {
    const bytes = Buffer.alloc(length);
    readSync(file, bytes, 0, length, at);
    return bytes;
  };
  const isLittle = bytesAt(0, 2).toString() === "II";
  const numberAt = (at: number, length: number): number =>
    (isLittle ? bytesAt(at, length).reverse() : bytesAt(at, length)).reduce((sum, byte) => sum * 256 + byte, 0);

  const [word, countBytes] = numberAt(2, 2) === BIG_TIFF ? [8, 8] : [4, 2];
  const entryBytes = 4 + 2 * word;
  const directories: Map<number, number>[] = [];
  for (let at = numberAt(word, word); at > 0 && directories.length < count; ) {
    const entries = numberAt(at, countBytes);
    const tags = new Map<number, number>();
    for (let index = 0; index < Math.min(entries, ENTRIES_READ); index += 1) {
      const entry = at + countBytes + index * entryBytes;
      tags.set(numberAt(entry, 2), numberAt(entry + 4 + word, BYTES_OF_TYPE[numberAt(entry + 2, 2)] ?? 0));
    }
    directories.push(tags);
    at = numberAt(at + countBytes + entries * entryBytes, word);
  }
  return directories;
}

/** The places, among a TIFF's `count` pictures, of those that are no thumbnail, map overview or mask of a page. */
export function tiffPages(path: string, count: number): number[] {
  const file = openSync(path, "r");
  try {
    const pages: number[] = [];
    let pageWidth = 0;
    const directories = readDirectories(file, count);
    for (let place = 0; place < count; place += 1) {
      const [type = 0, width = 0] = [SUBFILE_TYPE, WIDTH].map((tag) => directories[place]?.get(tag));
      // Some programs mark every page as reduced, so the size has to agree.
      if (place > 0 && (type & MASK || (type & REDUCED && width < pageWidth))) continue;
      pages.push(place);
      pageWidth = width;
    }
    return pages;
  } finally {
    closeSync(file);
  }
}
