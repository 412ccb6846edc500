import { writeFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import sharp, { type OverlayOptions } from "sharp";
import { finishAnimations, measure, unpinBars } from "./in-page.ts";
import { type Captured, type CaptureRequest, OUTPUT } from "./request.ts";

const PAPER_INCHES = { a3: [11.69, 16.54], a4: [8.27, 11.69], a5: [5.83, 8.27], letter: [8.5, 11], legal: [8.5, 14] };
const MARGIN_INCHES = 0.25;
const PIXELS_PER_INCH = 96;
/** Chromium leaves parts of a much larger shot blank. */
const STRIP_PIXELS = 16_000_000;
const MAX_STRIP_HEIGHT = 12_000;
const MAX_WIDTH = 8000;
const MAX_JPEG_SIDE = 65_500;
const JPEG_QUALITY = 90;

/** The page is laid out as wide as on the screen, and then fitted to the paper. */
function paperFor(width: number, size: CaptureRequest["page_size"] = "a4"): Parameters<Page["pdf"]>[0] {
  const [across = 0, down = 0] = PAPER_INCHES[size];
  const edge = `${MARGIN_INCHES}in`;
  return {
    width: `${across}in`,
    height: `${down}in`,
    margin: { top: edge, right: edge, bottom: edge, left: edge },
    scale: Math.min(2, ((across - 2 * MARGIN_INCHES) * PIXELS_PER_INCH) / width),
  };
}

export async function renderPdf(page: Page, { width, full_page, page_size }: CaptureRequest): Promise<void> {
  await page.emulateMedia({ media: "screen" });
  await page.evaluate(finishAnimations);
  if (full_page) await page.evaluate(unpinBars);
  const paper = full_page || page_size ? paperFor(width, page_size) : page.viewportSize();
  await page.pdf({
    ...paper,
    path: OUTPUT,
    printBackground: true,
    tagged: true,
    outline: true,
    pageRanges: full_page ? "" : "1",
  });
}

export async function renderPicture(
  page: Page,
  { format, full_page, maxPixels }: CaptureRequest,
): Promise<Pick<Captured, "cutAt" | "scaledTo">> {
  const whole = full_page ? await page.evaluate(measure) : (page.viewportSize() ?? { width: 0, height: 0 });
  const width = Math.min(whole.width, MAX_WIDTH);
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
  if (height <= stripHeight) {
    await writeFile(OUTPUT, await shoot(0, format === "jpeg" ? "jpeg" : "png"));
    return { cutAt };
  }

  const scale = format === "jpeg" ? Math.min(1, MAX_JPEG_SIDE / height) : 1;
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
