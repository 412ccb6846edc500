import type { Page } from "playwright-core";
import { declaredPaper, expandAndWrap, fitTables, fitWideBoxes, pageWidth } from "../../../web/in-page-fitting.ts";
import { PAPER_INCHES, PIXELS_PER_INCH } from "../../../web/paper.ts";
import { printFromLeft } from "../../../web/print-from-left.ts";

export const MARGIN_INCHES = 15 / 25.4;
/** If a table must shrink below this scale, the page is printed in landscape. */
const MIN_PORTRAIT_SCALE = 0.6;
/** Chromium itself shrinks a page that is up to about 1.5 times as wide as the paper. */
const CHROMIUM_SHRINK_LIMIT = 1.45;
const MIN_SCALE = 0.1;

type Paper = keyof typeof PAPER_INCHES;

/** The viewport whose width equals the printable width of the paper. */
export function viewportFor(inches: number): { width: number; height: number } {
  return { width: Math.max(100, Math.floor((inches - 2 * MARGIN_INCHES) * PIXELS_PER_INCH)), height: 1000 };
}

async function declaredInches(page: Page): Promise<number | undefined> {
  const declared = await page.evaluate(declaredPaper);
  if (!declared) return undefined;
  if (declared.width) return declared.width / PIXELS_PER_INCH;
  const words = declared.size.toLowerCase().split(" ");
  const [, sides = PAPER_INCHES.a4] = Object.entries(PAPER_INCHES).find(([name]) => words.includes(name)) ?? [];
  return sides[words.includes("landscape") ? 1 : 0];
}

/** Changes the page so that nothing extends past the paper's edge, and returns the print settings. */
export async function fitToPaper(page: Page, paper?: Paper): Promise<{ landscape: boolean; scale: number }> {
  const [across, down] = PAPER_INCHES[paper ?? "a4"];
  const declared = paper ? undefined : await declaredInches(page);
  let window = viewportFor(declared ?? across);
  if (window.width !== page.viewportSize()?.width) await page.setViewportSize(window);
  await page.evaluate(expandAndWrap);
  const landscape = (await page.evaluate(fitTables)) < MIN_PORTRAIT_SCALE && !declared;
  if (landscape) {
    window = viewportFor(down);
    await page.setViewportSize(window);
    await page.evaluate(fitTables);
  }
  let width = await page.evaluate(pageWidth);
  if (width / window.width > CHROMIUM_SHRINK_LIMIT) {
    await page.evaluate(fitWideBoxes, window.height);
    width = await page.evaluate(pageWidth);
  }
  const excess = width / window.width;
  if (excess > 1) await page.evaluate(printFromLeft, width);
  return { landscape, scale: excess > CHROMIUM_SHRINK_LIMIT ? Math.max(MIN_SCALE, 1 / excess) : 1 };
}
