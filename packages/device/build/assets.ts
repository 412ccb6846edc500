import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

export interface Built {
  content: string | Uint8Array;
  /** The paths of the files that it was made from. */
  sources: string[];
}

export interface Asset extends Built {
  /** From `dist`. */
  path: string;
}

/**
 * The files beside `index.js`. None of them names another, because a host's bundler renames each. They find each other
 * through a table of URLs, which the page gives to the Worker.
 */
export class Assets {
  readonly #byName = new Map<string, Asset>();

  constructor(private readonly dist: string) {}

  async add(name: string, built: Built): Promise<void> {
    const hash = createHash("sha256").update(built.content).digest("hex").slice(0, 8);
    const path = `assets/${name.replace(/\.\w+$/, `-${hash}$&`)}`;
    if ((this.#byName.get(name)?.path ?? path) !== path) throw new Error(`Two assets are named ${name}.`);
    this.#byName.set(name, { ...built, path });
    await mkdir(join(this.dist, "assets"), { recursive: true });
    await writeFile(join(this.dist, path), built.content);
  }

  list(): Asset[] {
    return [...this.#byName.values()].sort((a, b) => a.path.localeCompare(b.path, "en"));
  }

  /** A module with the table. Bundlers copy each file that `new URL(…, import.meta.url)` names. */
  tableModule(): string {
    const rows = [...this.#byName].map(([name, { path }]) => `"${name}": new URL("./${path}", import.meta.url).href`);
    return `export const assetUrls = () => ({ ${rows.sort().join(", ")} });`;
  }
}
