import type { Readable } from "node:stream";

/** Both ends are included. */
export interface ByteRange {
  start: number;
  end: number;
}

/** Bytes by id. Names, owners and expiry are the database's. Reading a missing id throws `goneFile()`. */
export interface Storage {
  /** Stores a local file whole or not at all, and safe from a power cut. The caller removes `path` and does not change it. */
  put(id: string, path: string): Promise<void>;
  /** Makes the bytes available at a local path, for reading only. */
  stage(id: string, path: string): Promise<void>;
  read(id: string, range?: ByteRange): Promise<Readable>;
  remove(id: string): Promise<void>;
  list(): AsyncIterable<{ id: string; storedAt: number }>;
  /** Throws if it cannot be reached. */
  check(): Promise<void>;
}
