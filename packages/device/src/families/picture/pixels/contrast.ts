import { type Contrast, contrastIn, THUMBNAIL_SIDE } from "@filewright/protocol/rules/picture/contrast";
import { draw, within } from "./draw.ts";
import type { Raster } from "./raster.ts";

export async function contrastOf(raster: Raster): Promise<Contrast> {
  return contrastIn((await draw(raster, within(THUMBNAIL_SIDE, raster), { isRough: true })).data);
}
