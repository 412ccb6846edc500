import { splitName } from "../../catalogue.ts";
import { firstBytes, MAX_PART_BYTES } from "./safe-path.ts";

function numbered(path: string, number: number): string {
  const start = path.lastIndexOf("/") + 1;
  const end = start + splitName(path.slice(start)).stem.length;
  const stem = firstBytes(path.slice(start, end), MAX_PART_BYTES - (path.length - end));
  return `${path.slice(0, start)}${stem} (${number})${path.slice(end)}`;
}

/** Whether a string in the sorted list begins with `start`. */
function anyStartsWith(sorted: string[], start: string): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as string) < start) low = middle + 1;
    else high = middle;
  }
  return sorted[low]?.startsWith(start) ?? false;
}

/**
 * Numbers each file whose path an earlier one or a folder has taken: `a.txt`, `a (2).txt`. Paths that are reserved
 * before the first file is named are never used as a numbered name.
 */
export class PathNamer {
  readonly #wanted = new Set<string>();
  readonly #given = new Set<string>();
  readonly #lastNumbers = new Map<string, number>();
  /** Only whole paths, since listing every folder above them could take a thousand times the memory. */
  readonly #folders = new Set<string>();
  #sortedFolders?: string[];

  /** Paths with the same key count as one. */
  constructor(private readonly keyOf: (path: string) => string = (path) => path) {}

  /** A folder's path ends with a slash. */
  reserve(path: string): void {
    const key = this.keyOf(path);
    this.#wanted.add(key);
    this.#folders.add(key.slice(0, key.lastIndexOf("/") + 1));
  }

  nameFile(path: string): string {
    this.#sortedFolders ??= [...this.#folders].sort();
    const ownKey = this.keyOf(path);
    let [name, key] = [path, ownKey];
    while (
      this.#given.has(key) ||
      (key !== ownKey && this.#wanted.has(key)) ||
      anyStartsWith(this.#sortedFolders, `${key}/`)
    ) {
      const number = (this.#lastNumbers.get(ownKey) ?? 1) + 1;
      this.#lastNumbers.set(ownKey, number);
      name = numbered(path, number);
      key = this.keyOf(name);
    }
    this.#given.add(key);
    return name;
  }
}
