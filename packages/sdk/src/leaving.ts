/** Until the response arrives, a browser treats a download link as a navigation, and would ask before leaving. */
const DOWNLOAD_START_MS = 1000;
let downloadedAt = 0;

/** Call this before clicking a download link, so that the browser does not ask. */
export function expectDownload(): void {
  downloadedAt = Date.now();
}

/** The results that exist only in this page, and that nobody has read or downloaded yet. */
export const unsavedResults = new WeakSet<object>();

/** Makes the browser ask before it leaves the page, until the returned function is called. */
export function askBeforeLeaving(isNeeded = (): boolean => true): () => void {
  const ask = (event: Event): unknown =>
    Date.now() - downloadedAt > DOWNLOAD_START_MS && isNeeded() && event.preventDefault();
  globalThis.addEventListener?.("beforeunload", ask);
  return () => globalThis.removeEventListener?.("beforeunload", ask);
}
