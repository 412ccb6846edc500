import { aspectOf, densityInJfif, densityInPng, densityInTags } from "@filewright/protocol/rules/picture/densities";
import { readDirectories, readExif } from "@filewright/protocol/rules/picture/tiff-tags";
import type { Metadata } from "sharp";
import { withFileBytes } from "./file-bytes.ts";

/**
 * An upright pixel's aspect ratio, for each pair of densities that a page states. The format's own pair comes before
 * EXIF's, which editors do not update. sharp itself reports only the horizontal density.
 */
export function statedAspects(path: string, { format, exif, orientation = 1 }: Metadata, page = 0): number[] {
  const own = withFileBytes(path, (bytesAt) => {
    if (format === "tiff") return densityInTags(readDirectories(bytesAt, page + 1)[page]);
    return format === "jpeg" ? densityInJfif(bytesAt) : format === "png" ? densityInPng(bytesAt) : undefined;
  });
  return [own, densityInTags(exif && readExif(exif))].flatMap((density) =>
    density ? aspectOf(density, orientation) : [],
  );
}
