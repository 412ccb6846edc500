import { needsServer } from "../../../errors.ts";
import type { Page } from "../headers/index.ts";
import type { Raster } from "../pixels/raster.ts";
import { decodeInBrowser } from "./browser.ts";
import { decodeCmyk } from "./cmyk.ts";
import { decodeHeic } from "./heic.ts";

/** Decodes a picture for `use`, and frees its memory afterwards. */
export async function withRaster<Result>(page: Page, use: (raster: Raster) => Promise<Result>): Promise<Result> {
  const raster = await (page.format === "heic" ? decodeHeic : page.isCmyk ? decodeCmyk : decodeInBrowser)(page);
  try {
    // A browser may ignore an AVIF's crop.
    if (raster.width === page.width && raster.height === page.height) return await use(raster);
    throw needsServer(`Reading this ${page.format.toUpperCase()} file`);
  } finally {
    raster.close?.();
  }
}
