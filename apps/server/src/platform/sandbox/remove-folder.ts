import { lstatSync, readdirSync, rmdirSync, unlinkSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";

/** More entries or bytes than these would block the process for too long. */
const QUICK_ENTRIES = 50;
const QUICK_BYTES = 2 ** 18;

/** Throws where it stops. A folder's size grows with its entries, so a long list is not even read. */
function removeQuickly(path: string, left: { entries: number }): void {
  const status = lstatSync(path);
  if (--left.entries < 0 || status.size > QUICK_BYTES) throw new Error("This would take too long.");
  if (status.isDirectory()) {
    for (const name of readdirSync(path)) removeQuickly(join(path, name), left);
    rmdirSync(path);
  } else unlinkSync(path);
}

/** Most folders have a few small files, for which `rm` spends most of its time on waking other threads. */
export async function removeFolder(folder: string): Promise<void> {
  try {
    removeQuickly(folder, { entries: QUICK_ENTRIES });
  } catch {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
