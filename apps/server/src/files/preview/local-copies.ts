import { link, rm } from "node:fs/promises";
import { join } from "node:path";
import { newId } from "../../platform/ids.ts";
import type { Storage } from "../../platform/storage/storage.ts";

const KEPT_MS = 10_000;
const MAX_COPIES = 8;

interface Copy {
  path: string;
  fetched: Promise<void>;
  users: number;
  timer?: NodeJS.Timeout;
}

/** Keeps a file from a bucket on this node while someone scrolls through it, so that it is not fetched for each page. */
export class LocalCopies implements Pick<Storage, "stage"> {
  readonly #copies = new Map<string, Copy>();

  constructor(
    private readonly storage: Pick<Storage, "stage">,
    private readonly folder: string,
  ) {}

  async stage(id: string, path: string): Promise<void> {
    if (!this.#copies.has(id) && this.#copies.size >= MAX_COPIES) return this.storage.stage(id, path);
    const copy = this.#copies.get(id) ?? this.#fetch(id);
    clearTimeout(copy.timer);
    copy.users += 1;
    let keptMs = 0;
    try {
      await copy.fetched;
      await link(copy.path, path);
      keptMs = KEPT_MS;
    } finally {
      copy.users -= 1;
      if (copy.users === 0) copy.timer = setTimeout(() => this.#remove(id, copy), keptMs).unref();
    }
  }

  #fetch(id: string): Copy {
    const path = join(this.folder, `preview-${newId()}`);
    const copy = { path, fetched: this.storage.stage(id, path), users: 0 };
    this.#copies.set(id, copy);
    return copy;
  }

  #remove(id: string, { path }: Copy): void {
    this.#copies.delete(id);
    // The work folder is emptied at the next start, if this fails.
    rm(path, { force: true }).catch(() => {});
  }
}
