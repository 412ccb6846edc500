const LEAST_SAVING = 0.03;

/** Encoding again loses quality. That is worth it only for a clear saving, or to meet a target size. */
export function isWorthTheLoss(size: number, originalSize: number, maxBytes = Number.POSITIVE_INFINITY): boolean {
  return size <= originalSize * (1 - LEAST_SAVING) || (size <= maxBytes && maxBytes < originalSize);
}
