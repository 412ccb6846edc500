import { numberAt, textOf } from "./bytes.ts";
import { EXIF_NAME, readDirectoryEntries } from "./tiff-tags.ts";

const THUMBNAIL = { start: 513, length: 514 };

/** Overwrites the thumbnail of an EXIF block, because it would show what a crop has removed. */
export function eraseThumbnail(block: Uint8Array): void {
  const exif = block.subarray(textOf(block, 0, EXIF_NAME.length) === EXIF_NAME ? EXIF_NAME.length : 0);
  const isLittle = textOf(exif, 0, 2) === "II";
  const entries = readDirectoryEntries(exif);
  const offsetOf = (wanted: number): number => entries.find(({ tag }) => tag === wanted)?.offset ?? 0;
  const start = offsetOf(THUMBNAIL.start);
  if (start) exif.fill(0, start, start + offsetOf(THUMBNAIL.length));
  const first = numberAt(exif, 4, 4, isLittle);
  const next = first + 2 + 12 * numberAt(exif, first, 2, isLittle);
  exif.fill(0, next, next + 4);
}
