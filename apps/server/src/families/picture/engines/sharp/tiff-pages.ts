import { readDirectories, TAG } from "@filewright/protocol/rules/picture/tiff-tags";
import { withFileBytes } from "./file-bytes.ts";

const [REDUCED, MASK] = [1, 4];

/** The indexes of the pages among a TIFF's `count` images, leaving out thumbnails, map overviews and masks. */
export function tiffPages(path: string, count: number): number[] {
  const pages: number[] = [];
  let pageWidth = 0;
  const directories = withFileBytes(path, (bytesAt) => readDirectories(bytesAt, count));
  for (let index = 0; index < count; index += 1) {
    const [type = 0, width = 0] = [TAG.subfileType, TAG.width].map((tag) => directories[index]?.get(tag));
    // Some programs mark every page as reduced, so the image must also be smaller.
    if (index > 0 && (type & MASK || (type & REDUCED && width < pageWidth))) continue;
    pages.push(index);
    pageWidth = width;
  }
  return pages;
}
