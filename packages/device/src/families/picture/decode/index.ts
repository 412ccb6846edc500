import { needsServer } from "../../../errors.ts";
import type { Page } from "../headers/index.ts";
import type { Raster } from "../pixels/raster.ts";
import { decodeInBrowser } from "./browser.ts";
import { decodeCmyk } from "./cmyk.ts";
import { decodeHeic } from "./heic.ts";

/** The caller closes the raster. */
export async function decode(page: Page): Promise<Raster> {
  const raster = await (page.format === "heic" ? decodeHeic : page.isCmyk ? decodeCmyk : decodeInBrowser)(page);
  if (raster.width === page.width && raster.height === page.height) return raster;
  // A browser may ignore an AVIF's crop.
  raster.close?.();
  throw needsServer(`Reading this ${page.format.toUpperCase()} file`);
}

/** Decodes a picture for `use`, and frees its memory afterwards. */
export async function withRaster<Result>(page: Page, use: (raster: Raster) => Promise<Result>): Promise<Result> {
  const raster = await decode(page);
  return use(raster).finally(raster.close);
}
