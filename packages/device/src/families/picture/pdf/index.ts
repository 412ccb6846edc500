import type { ConvertOptions } from "@filewright/protocol";
import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import type { Reporter } from "../../family.ts";
import type { Page } from "../headers/index.ts";
import { isOpaque, wordsOf } from "../pixels/raster.ts";
import { renderPage } from "../render.ts";
import { asJpeg, asLossless, embedJpeg, type PdfImage } from "./images.ts";
import { placementOf } from "./placement.ts";
import { type PdfPage, writePdf } from "./write-pdf.ts";

/** Whether the picture goes into a PDF without being decoded. */
export function isEmbedded(format: string, { width, height, quality, crop, rotate }: ConvertOptions): boolean {
  return format === "jpeg" && !(width || height || quality || crop || rotate);
}

/** A JPEG is embedded unchanged. Other photos become JPEGs, and the rest stays lossless. */
export async function imageForPdf(page: Page, options: ConvertOptions, warn: Reporter["warn"]): Promise<PdfImage> {
  if (isEmbedded(page.format, options)) return embedJpeg(page);
  const pixels = await renderPage(page, "pdf", options, warn);
  const isLossy = (options.quality || traitsOf(page.format).quality) && page.colours !== "bilevel";
  const keepsTransparency = page.hasAlpha && !isOpaque(wordsOf(pixels.data));
  return isLossy && !keepsTransparency ? asJpeg(pixels, { quality: options.quality }) : asLossless(pixels);
}

export async function picturesToPdf(pages: Page[], options: ConvertOptions, reporter: Reporter): Promise<Blob> {
  const placed: PdfPage[] = [];
  for (const page of pages) {
    placed.push({ ...placementOf(page, options), image: await imageForPdf(page, options, reporter.warn) });
    reporter.progress(placed.length / pages.length);
  }
  return writePdf(placed);
}
