const GIB = 2 ** 30;

/** Only Chromium reports the device's memory, in GiB and rounded down. */
const deviceMemory = (): number =>
  (navigator as { deviceMemory?: number }).deviceMemory ?? (/Mobi|Android/.test(navigator.userAgent) ? 2 : 4);

/** The bytes that all running jobs may use together. A browser ends a tab that takes much more, without warning. */
export const memoryBudget = (): number => Math.min(deviceMemory() / 4, 2) * GIB;

/** The same as a server's defaults. */
export const MAX_ARCHIVE_ENTRIES = 100_000;
export const MAX_UNPACKED_BYTES = 20 * GIB;
export const MAX_MEGAPIXELS = 500;
