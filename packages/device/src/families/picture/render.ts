import type { ConvertOptions } from "@filewright/protocol";
import { warning } from "@filewright/protocol/catalogue";
import { ensure } from "@filewright/protocol/rules/errors";
import { DARK_BACKGROUND, hasContent, isBlank, showsOnWhite } from "@filewright/protocol/rules/picture/contrast";
import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import type { Reporter } from "../family.ts";
import { roundsFaintColours } from "./decode/browser.ts";
import { withRaster } from "./decode/index.ts";
import type { Encoding } from "./encode/index.ts";
import type { Page } from "./headers/index.ts";
import { toSrgb } from "./pixels/colour.ts";
import { contrastOf } from "./pixels/contrast.ts";
import { draw, flatten } from "./pixels/draw.ts";
import { isOpaque, type Pixels, type Raster, rasterOf, wordsOf } from "./pixels/raster.ts";

/** Lays transparent pixels on the chosen background, or on the one that the target needs. */
async function applyBackground(
  pixels: Pixels,
  target: string,
  options: ConvertOptions,
  warn: Reporter["warn"],
): Promise<void> {
  const { background } = options;
  // A PDF keeps the transparency, but its paper is white.
  const keepsTransparency = !background && target !== "pdf" && traitsOf(target).transparency;
  if (keepsTransparency || isOpaque(wordsOf(pixels.data))) return;
  const contrast = await contrastOf(rasterOf(pixels));
  if (background) {
    flatten(pixels, background);
    const isLost = hasContent(contrast) && isBlank(await contrastOf(rasterOf(pixels)));
    ensure(
      !isLost || options.crop || options.fit === "cover" || options.fit === "contain",
      "nothing of it shows on this background",
    );
  } else if (hasContent(contrast) && !showsOnWhite(contrast) && options.fit !== "contain") {
    warn(warning("background_darkened"));
    flatten(pixels, DARK_BACKGROUND);
  } else if (target !== "pdf") flatten(pixels, "#ffffff");
}

/** The picture upright, in sRGB and square pixels, at the requested size, and opaque if the target must be. */
export async function renderRaster(
  page: Page,
  raster: Raster,
  target: string,
  options: ConvertOptions,
  warn: Reporter["warn"],
): Promise<Pixels> {
  const pixels = await draw(raster, options, page);
  await toSrgb(pixels, page);
  await applyBackground(pixels, target, options, warn);
  // On a background, the rounding no longer shows.
  if (page.hasAlpha && (await roundsFaintColours(page.format)) && !isOpaque(wordsOf(pixels.data))) {
    warn(warning("faint_colours_rounded"));
  }
  return pixels;
}

export function renderPage(
  page: Page,
  target: string,
  options: ConvertOptions,
  warn: Reporter["warn"],
): Promise<Pixels> {
  return withRaster(page, (raster) => renderRaster(page, raster, target, options, warn));
}

export function encodingFor(page: Page, { quality, keep_metadata }: ConvertOptions): Encoding {
  return { quality, dpi: page.dpi, metadata: keep_metadata ? page : undefined };
}
