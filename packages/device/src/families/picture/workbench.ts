import type { ConvertOptions, Warning } from "@filewright/protocol";
import { LONGEST_SIDE, strokeWidthIn } from "@filewright/protocol/rules/picture/stroke-width";
import { decode } from "./decode/index.ts";
import type { Page } from "./headers/index.ts";
import { draw, flatten, within } from "./pixels/draw.ts";
import type { Pixels, Raster } from "./pixels/raster.ts";
import { renderRaster } from "./render.ts";

interface Rendered {
  pixels: Pixels;
  warnings: Warning[];
}

/** For a job that encodes a picture many times. It keeps the last picture that it decoded, and the last that it drew. */
export class Workbench {
  #decoded?: { page: Page; raster: Raster };
  #rendered?: Rendered & { page: Page; key: string };

  async render(page: Page, target: string, options: ConvertOptions): Promise<Rendered> {
    const key = JSON.stringify([target, { ...options, quality: undefined }]);
    if (this.#rendered?.page === page && this.#rendered.key === key) return this.#rendered;
    this.#rendered = undefined;
    const warnings: Warning[] = [];
    const pixels = await renderRaster(page, await this.#rasterOf(page), target, options, (each) => warnings.push(each));
    this.#rendered = { page, key, pixels, warnings };
    return this.#rendered;
  }

  /** For a picture of text, the letters' stroke width as a fraction of its width. */
  async measureStrokes(page: Page): Promise<number | null> {
    const pixels = await draw(await this.#rasterOf(page), within(LONGEST_SIDE, page.shown), page);
    flatten(pixels, "#ffffff");
    const { data } = pixels;
    const shades = new Uint8Array(data.length / 4);
    for (let at = 0; at < data.length; at += 4) {
      shades[at / 4] =
        (54 * (data[at] as number) + 183 * (data[at + 1] as number) + 19 * (data[at + 2] as number)) >> 8;
    }
    return strokeWidthIn(shades, pixels);
  }

  /** Frees the pictures that it keeps. */
  clear(): void {
    this.#decoded?.raster.close?.();
    this.#decoded = undefined;
    this.#rendered = undefined;
  }

  async #rasterOf(page: Page): Promise<Raster> {
    if (this.#decoded?.page === page) return this.#decoded.raster;
    this.clear();
    this.#decoded = { page, raster: await decode(page) };
    return this.#decoded.raster;
  }
}

export async function withWorkbench<Result>(use: (workbench: Workbench) => Promise<Result>): Promise<Result> {
  const workbench = new Workbench();
  return use(workbench).finally(() => workbench.clear());
}
