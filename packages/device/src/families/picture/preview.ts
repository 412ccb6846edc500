import { memoryBudget } from "../../limits.ts";
import type { Look } from "../family.ts";
import { renderingCost } from "./cost.ts";
import { withRaster } from "./decode/index.ts";
import { encodePixels } from "./encode/index.ts";
import { readPages } from "./headers/index.ts";
import type { PictureFile } from "./inspect.ts";
import { toSrgb } from "./pixels/colour.ts";
import { draw, within } from "./pixels/draw.ts";

const SIDE = { thumbnail: 320, look: 2000 };

async function scaledDown(file: PictureFile, side: number): Promise<Blob | undefined> {
  const { content, facts } = file;
  const options = within(side, facts);
  if (facts.hdr || (await renderingCost(file, "png", options)).memory > memoryBudget()) return undefined;
  const [page] = await readPages(content, facts.format);
  const view = { ...page, isRough: side === SIDE.thumbnail };
  const pixels = await withRaster(page, (raster) => draw(raster, options, view));
  await toSrgb(pixels, page);
  return encodePixels(pixels, view.isRough || facts.transparent ? "png" : "jpeg", "");
}

export const pictureThumbnail = (file: PictureFile): Promise<Blob | undefined> => scaledDown(file, SIDE.thumbnail);

/** The picture as a conversion sees it, so that a crop drawn on it is right. An animation is shown as it is. */
export async function pictureLook(file: PictureFile): Promise<Look> {
  const { width, height, frames, format } = file.facts;
  const content =
    frames > 1 ? new Blob([file.content], { type: `image/${format}` }) : await scaledDown(file, SIDE.look);
  return content ? { kind: "picture", content, size: { width, height } } : { kind: "none" };
}
