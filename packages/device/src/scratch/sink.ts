import { tooLargeForDevice } from "../errors.ts";
import { scratchRoot } from "./folders.ts";

/** A smaller result stays in memory, and so never reaches the disk. */
const SCRATCH_FROM_BYTES = 64 * 2 ** 20;
/** A growing buffer, the one before it, and the Blob. */
const COPIES_IN_MEMORY = 3;

/** Where a result is written. */
export interface Sink {
  readonly size: number;
  /** Without a position, it appends. */
  write(data: Uint8Array, position?: number): void;
  finish(): Promise<Blob>;
}

/** TypeScript has these only in its library for Workers, which cannot be combined with that for pages. */
interface SyncFile extends FileSystemFileHandle {
  createSyncAccessHandle(): Promise<{ write(data: Uint8Array, options: { at: number }): number; close(): void }>;
}

let folderName = "";
let fileCount = 0;

/** A Worker runs one job at a time. */
export function useScratchFolder(id: string): void {
  folderName = id;
}

function memorySink(expectedBytes: number): Sink {
  let buffer = new Uint8Array(expectedBytes);
  let size = 0;
  return {
    get size() {
      return size;
    },
    write(data, position = size) {
      size = Math.max(size, position + data.length);
      if (size > buffer.length) {
        const larger = new Uint8Array(Math.ceil(size * 1.5));
        larger.set(buffer);
        buffer = larger;
      }
      buffer.set(data, position);
    },
    finish: async () => new Blob([buffer.subarray(0, size)]),
  };
}

async function fileSink(root: FileSystemDirectoryHandle): Promise<Sink> {
  const folder = await root.getDirectoryHandle(folderName, { create: true });
  const file = (await folder.getFileHandle(String(++fileCount), { create: true })) as SyncFile;
  const handle = await file.createSyncAccessHandle();
  let size = 0;
  return {
    get size() {
      return size;
    },
    write(data, position = size) {
      // Firefox reports a full disk only by writing less.
      if (handle.write(data, { at: position }) !== data.length) throw tooLargeForDevice();
      size = Math.max(size, position + data.length);
    },
    finish() {
      handle.close();
      return file.getFile();
    },
  };
}

export async function createSink(expectedBytes: number): Promise<Sink> {
  const root = expectedBytes >= SCRATCH_FROM_BYTES && (await scratchRoot());
  return root ? fileSink(root) : memorySink(Math.ceil(expectedBytes));
}

/** The memory that a result of this size takes while it is written. Throws if there is no room to keep it. */
export async function sinkMemory(expectedBytes: number): Promise<number> {
  if (expectedBytes < SCRATCH_FROM_BYTES || !(await scratchRoot())) return expectedBytes * COPIES_IN_MEMORY;
  const { quota = Number.POSITIVE_INFINITY, usage = 0 } = await navigator.storage.estimate();
  if (expectedBytes > quota - usage) throw tooLargeForDevice();
  return 0;
}

/** A stream that appends to the sink. */
export const appendTo = (sink: Sink): WritableStream<Uint8Array> =>
  new WritableStream({ write: (data) => sink.write(data) });
