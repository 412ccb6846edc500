import { mkdirSync } from "node:fs";
import { access, link, open, opendir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { goneFile } from "../errors.ts";
import type { ByteRange, Storage } from "./storage.ts";

const READ_CHUNK_BYTES = 2 ** 20;

function explainMissing(error: NodeJS.ErrnoException): never {
  throw error.code === "ENOENT" ? goneFile() : error;
}

/** Job folders are on the same disk, so files move in and out as hard links, at no cost whatever their size. */
export class DiskStorage implements Storage {
  constructor(private readonly folder: string) {
    mkdirSync(folder, { recursive: true });
  }

  put(id: string, path: string): Promise<void> {
    return link(path, join(this.folder, id));
  }

  stage(id: string, path: string): Promise<void> {
    return link(join(this.folder, id), path).catch(explainMissing);
  }

  async read(id: string, range?: ByteRange): Promise<Readable> {
    const file = await open(join(this.folder, id)).catch(explainMissing);
    return file.createReadStream({ ...range, highWaterMark: READ_CHUNK_BYTES });
  }

  remove(id: string): Promise<void> {
    return rm(join(this.folder, id), { force: true });
  }

  check(): Promise<void> {
    return access(this.folder);
  }

  async *list(): AsyncIterable<{ id: string; storedAt: number }> {
    for await (const { name } of await opendir(this.folder)) {
      const status = await stat(join(this.folder, name)).catch(() => undefined);
      if (status) yield { id: name, storedAt: status.ctimeMs };
    }
  }
}
