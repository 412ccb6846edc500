import { writeFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import sharp, { type OverlayOptions } from "sharp";
import { PAPER_INCHES, PIXELS_PER_INCH } from "../../paper.ts";
import { printFromLeft } from "../../print-from-left.ts";
import { markupWithFrames } from "./frames.ts";
import { finishAnimations, lockWidth, measure, unpinBars } from "./in-page.ts";
import { type Captured, type CaptureRequest, OUTPUT } from "./request.ts";

const MARGIN_INCHES = 0.25;
/** Chromium's smallest print scale. A page that needs a smaller one gets wider paper. */
const MIN_SCALE = 0.1;
/** A page that is this much wider than its window is printed in landscape. */
const LANDSCAPE_EXCESS = 1.4;
/** Chromium leaves parts of a much larger screenshot blank. */
const STRIP_PIXELS = 16_000_000;
const MAX_STRIP_HEIGHT = 12_000;
const MAX_JPEG_SIDE = 65_500;
const JPEG_QUALITY = 90;

/** The page is laid out as wide as on the screen, and then fitted to the paper. */
function paperFor(width: number, request: CaptureRequest): Parameters<Page["pdf"]>[0] {
  const [short, long] = PAPER_INCHES[request.page_size ?? "a4"];
  const [usual, down] = width > request.width * LANDSCAPE_EXCESS ? [long, short] : [short, long];
  const across = Math.max(usual, (width * MIN_SCALE) / PIXELS_PER_INCH + 2 * MARGIN_INCHES + 0.01);
  const edge = `${MARGIN_INCHES}in`;
  return {
    width: `${across}in`,
    height: `${down}in`,
    margin: { top: edge, right: edge, bottom: edge, left: edge },
    scale: Math.min(2, ((across - 2 * MARGIN_INCHES) * PIXELS_PER_INCH) / width),
  };
}

export async function renderPdf(page: Page, request: CaptureRequest): Promise<void> {
  const { full_page, page_size } = request;
  await page.emulateMedia({ media: "screen" });
  await page.evaluate(finishAnimations);
  if (full_page) await page.evaluate(unpinBars);
  const { width } = full_page ? await page.evaluate(measure) : request;
  if (width > request.width) await page.evaluate(lockWidth);
  await page.evaluate(printFromLeft, width);
  const paper = full_page || page_size ? paperFor(width, request) : page.viewportSize();
  await page.pdf({
    ...paper,
    path: OUTPUT,
    printBackground: true,
    tagged: true,
    outline: true,
    pageRanges: full_page ? "" : "1",
  });
}

/** Writes HTML, which is then converted like an upload. */
export async function renderMarkup(page: Page): Promise<void> {
  await page.evaluate(finishAnimations);
  await writeFile(OUTPUT, await markupWithFrames(page.mainFrame()));
}

export async function renderPicture(
  page: Page,
  { format, full_page, maxPixels }: CaptureRequest,
): Promise<Pick<Captured, "cutAt" | "scaledTo">> {
  const whole = full_page ? await page.evaluate(measure) : (page.viewportSize() ?? { width: 0, height: 0 });
  const width = whole.width;
  const height = Math.min(whole.height, Math.floor(maxPixels / width));
  const cutAt = height < whole.height ? height : undefined;
  const stripHeight = Math.min(MAX_STRIP_HEIGHT, Math.floor(STRIP_PIXELS / width));
  const shoot = (y: number, type: "png" | "jpeg"): Promise<Buffer> =>
    page.screenshot({
      type,
      quality: type === "jpeg" ? JPEG_QUALITY : undefined,
      fullPage: full_page,
      clip: { x: 0, y, width, height: Math.min(stripHeight, height - y) },
      animations: "disabled",
    });
  if (height <= stripHeight && width <= MAX_JPEG_SIDE) {
    await writeFile(OUTPUT, await shoot(0, format === "jpeg" ? "jpeg" : "png"));
    return { cutAt };
  }

  const scale = format === "jpeg" ? Math.min(1, MAX_JPEG_SIDE / Math.max(width, height)) : 1;
  const scaled = (length: number): number => Math.round(length * scale);
  const strips: OverlayOptions[] = [];
  for (let y = 0; y < height; y += stripHeight) {
    const shot = await shoot(y, "png");
    const rows = Math.max(1, scaled(Math.min(y + stripHeight, height)) - scaled(y));
    const input = scale < 1 ? await sharp(shot).resize(scaled(width), rows, { fit: "fill" }).toBuffer() : shot;
    strips.push({ input, left: 0, top: scaled(y) });
  }
  const create = { width: scaled(width), height: scaled(height), channels: 3, background: "white" } as const;
  const picture = sharp({ create, limitInputPixels: false }).composite(strips).removeAlpha();
  await (format === "jpeg" ? picture.jpeg({ quality: JPEG_QUALITY }) : picture.png()).toFile(OUTPUT);
  return { cutAt, scaledTo: scale < 1 ? scaled(width) : undefined };
}
