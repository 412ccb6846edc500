import { warning } from "../catalogue.ts";
import type { Warning } from "../index.ts";

/** What `compress` says of a result of this size. */
export function compressionWarnings(size: number, isUnchanged: boolean, maxBytes?: number): Warning[] {
  if (!maxBytes || size <= maxBytes) return isUnchanged ? [warning("already_compact")] : [];
  // Rounded up, so that the result never seems to have met its target.
  const inKilobytes = { max_kb: maxBytes / 1000, size_kb: Math.ceil(size / 100) / 10 };
  return [warning("target_size_missed", { max_bytes: maxBytes, size, ...inKilobytes })];
}
