import { readFile, writeFile } from "node:fs/promises";
import { eraseThumbnail } from "@filewright/protocol/rules/picture/exif-thumbnail";
import { pngChunk, pngChunks } from "@filewright/protocol/rules/picture/parts";
import { EXIF_NAME } from "@filewright/protocol/rules/picture/tiff-tags";
import { metadataOf } from "./open.ts";

/** libvips copies the source's thumbnail with its EXIF. This overwrites it in the finished file. */
export async function removeThumbnail(path: string): Promise<void> {
  const { exif, format } = await metadataOf(path);
  if (!exif) return;
  const file = await readFile(path);
  if (format === "png") {
    for (const { type, start, content } of pngChunks(file)) {
      if (type !== "eXIf") continue;
      eraseThumbnail(content);
      file.set(pngChunk(type, content), start);
    }
  } else {
    // Only some formats store the block's name before it.
    const block = exif.subarray(exif.indexOf(EXIF_NAME) === 0 ? EXIF_NAME.length : 0);
    const start = file.indexOf(block);
    if (start >= 0) eraseThumbnail(file.subarray(start, start + block.length));
  }
  await writeFile(path, file);
}
