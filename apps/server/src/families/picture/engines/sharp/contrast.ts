import { type Contrast, contrastIn, THUMBNAIL_SIDE } from "@filewright/protocol/rules/picture/contrast";
import type { Page } from "../../pipeline/step.ts";
import { open } from "./open.ts";

export async function contrastOf({ path, page }: Page): Promise<Contrast> {
  const pixels = await open(path, { page })
    .resize(THUMBNAIL_SIDE, THUMBNAIL_SIDE, { fit: "inside", withoutEnlargement: true, kernel: "linear" })
    .toColourspace("srgb")
    .ensureAlpha()
    .raw()
    .toBuffer();
  return contrastIn(pixels);
}
