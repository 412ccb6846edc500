import { damagedFile } from "@filewright/protocol/rules/errors";
import type { Page } from "../headers/index.ts";
import { applyProfile, profileOf } from "../pixels/colour.ts";
import { type Raster, rasterOf } from "../pixels/raster.ts";

/** Browsers do not give a JPEG's inks, and their own conversion ignores how inks look on paper. */
export async function decodeCmyk(page: Page): Promise<Raster> {
  const { JpegImage } = await import("../../../libraries/cmyk-jpeg.ts");
  const { width, height, file } = page;
  const jpeg = new JpegImage();
  try {
    jpeg.parse(file);
  } catch (cause) {
    throw Object.assign(damagedFile("JPEG"), { cause });
  }
  const profile = profileOf(page);
  const data = profile && jpeg.getData({ width, height, forceRGBA: false });
  if (data && (await applyProfile(data, profile, "CMYK"))) {
    for (let at = 3; at < data.length; at += 4) data[at] = 255;
    return rasterOf({ width, height, data });
  }
  // Without a profile, the decoder assumes a common printing press.
  return rasterOf({ width, height, data: jpeg.getData({ width, height, forceRGBA: true }) });
}
