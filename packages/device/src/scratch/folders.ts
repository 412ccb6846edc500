// Large results are kept in the origin's private file system, in a folder for each job. A lock marks a folder as in use.
// The browser releases a closed page's locks, so the next page can remove what that one left.

const ROOT = "filewright";

const lockOf = (id: string): string => `${ROOT}-${id}`;

/** Undefined on plain HTTP, and in some private windows. */
export function scratchRoot(): Promise<FileSystemDirectoryHandle | undefined> {
  const open = async (): Promise<FileSystemDirectoryHandle> =>
    (await navigator.storage.getDirectory()).getDirectoryHandle(ROOT, { create: true });
  return open().catch(() => undefined);
}

/** Removes each folder that no page is using. One that is still open stays until the next sweep. */
export async function sweepScratch(): Promise<void> {
  const root = await scratchRoot();
  if (!root) return;
  for await (const id of root.keys()) {
    const remove = (lock: Lock | null): unknown => lock && root.removeEntry(id, { recursive: true });
    await navigator.locks.request(lockOf(id), { ifAvailable: true }, remove).catch(() => {});
  }
}

/** Keeps a job's folder until the returned function is called, or the page closes. */
export function reserveScratchFolder(id: string): Promise<() => void> {
  return new Promise((resolve) => {
    const hold = (): Promise<void> => new Promise((release) => resolve(release));
    const held = async (): Promise<void> => navigator.locks.request(lockOf(id), hold);
    // Without locks there is no private file system either.
    held().then(sweepSoon, () => resolve(() => {}));
  });
}

let sweepTimer: ReturnType<typeof setTimeout> | undefined;

/** A Worker that has been ended takes a moment to close its files. */
function sweepSoon(): void {
  clearTimeout(sweepTimer);
  sweepTimer = setTimeout(sweepScratch, 3000);
}
