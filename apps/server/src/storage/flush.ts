import { open } from "node:fs/promises";

/** Waits until a file's bytes, or a folder's names, are on the disk itself. */
export async function flush(path: string): Promise<void> {
  const file = await open(path);
  await file.sync().finally(() => file.close());
}
