import type { ConvertOptions } from "@filewright/protocol";
import { type Format, warning } from "@filewright/protocol/catalogue";
import { ServiceError } from "@filewright/protocol/rules/errors";
import { numberedSuffix, renamed } from "@filewright/protocol/rules/output-name";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import type { PageSize } from "@filewright/sdk";
import { tooLargeForDevice } from "../../../errors.ts";
import { MAX_MEGAPIXELS, memoryBudget } from "../../../limits.ts";
import type { Cost, KnownFile, Reporter } from "../../family.ts";
import { encodePixels } from "../../picture/encode/index.ts";
import { COPIES_WHILE_READING } from "../cost.ts";
import type { DevicePdfFacts } from "../facts.ts";
import { replacedFonts } from "../fonts.ts";
import { openKnown } from "../join.ts";
import { type Pdf, reading, refuseIfDamaged } from "../open.ts";
import { sizeOf } from "../pages.ts";
import { type Dictionary, entriesAt, Stream } from "../syntax/objects.ts";
import { missingFont, Renderer, scaled } from "./renderer.ts";

type PdfInput = KnownFile<DevicePdfFacts>;

const POINTS_AN_INCH = 72;
const DEFAULT_DPI = 150;
/** A poster, or a photo placed at 72 dpi, is not rendered larger than this unless the user asks. */
const DEFAULT_MAX_PIXELS = 36e6;
const DEFAULT_QUALITY = 88;

/** For each pixel, drawn and encoded: microseconds, bytes in memory, and bytes of the result of a page with photos. */
const RATES: Record<string, [microseconds: number, working: number, result: number]> = {
  jpeg: [0.2, 20, 0.2],
  png: [0.15, 12, 0.5],
  webp: [0.2, 24, 0.15],
  avif: [1, 60, 0.1],
};
/** PDFium, with the decoded pictures of a scanned page. */
const RENDERER_BYTES = 2 ** 27;

function pixelsOf(page: PageSize, target: Format, { width, height, resolution }: ConvertOptions): PageSize {
  const { longestSide = Number.POSITIVE_INFINITY } = traitsOf(target.id);
  const wanted = [
    width && width / page.width,
    height && height / page.height,
    resolution && resolution / POINTS_AN_INCH,
  ];
  const given = wanted.filter((zoom): zoom is number => Boolean(zoom));
  const usual = [
    DEFAULT_DPI / POINTS_AN_INCH,
    Math.sqrt(DEFAULT_MAX_PIXELS / page.width / page.height),
    longestSide / Math.max(page.width, page.height),
  ];
  return scaled(page, Math.min(...(given.length > 0 ? given : usual)));
}

export function drawingCost({ content, facts }: PdfInput, target: Format, options: ConvertOptions): Cost {
  const [microseconds = 0, working = 0, result = 0] = RATES[target.id] ?? [];
  const areaOf = (page: PageSize = { width: 1, height: 1 }): number => {
    const { width, height } = pixelsOf(page, target, options);
    return width * height;
  };
  const all = selectPages(options.pages, facts.pages ?? 1).length * areaOf(facts.paper);
  const file = content.size * COPIES_WHILE_READING[facts.encrypted ? "encrypted" : "plain"];
  return {
    seconds: 0.3 + (all * microseconds) / 1e6,
    memory: RENDERER_BYTES + file + Math.max(areaOf(facts.paper), areaOf(facts.largest)) * working + all * result,
    isWorse: facts.fonts?.hasSubstitutes,
  };
}

function checkSize(number: number, { width, height }: PageSize, target: Format): void {
  const { longestSide = Number.POSITIVE_INFINITY } = traitsOf(target.id);
  if (width * height > MAX_MEGAPIXELS * 1e6 || Math.max(width, height) > longestSide) {
    const message = `Page ${number} would be ${width} × ${height} pixels, which is too large.`;
    throw new ServiceError("limit_exceeded", `${message} Choose a lower resolution or size.`);
  }
  if (width * height * (RATES[target.id]?.[1] ?? 0) > memoryBudget()) throw tooLargeForDevice();
}

/** The size of a page in points. PDFium would draw a damaged page in part, without a word. */
function measure(pdf: Pdf, page: Dictionary): PageSize {
  refuseIfDamaged(pdf, page);
  for (const [, drawing] of entriesAt(page, "Resources", "XObject"))
    if (drawing instanceof Stream) pdf.file.check(drawing);
  return sizeOf(page);
}

async function survey(
  file: PdfInput,
  numbers: number[],
  password?: string,
): Promise<{ sizes: PageSize[]; replaced: string[] }> {
  const { pdf } = await openKnown(file, password);
  const pages = numbers.flatMap((number) => pdf.pages[number - 1] ?? []);
  return reading(() => ({ sizes: pages.map((page) => measure(pdf, page)), replaced: replacedFonts(pages) }));
}

export async function drawPages(
  file: PdfInput,
  target: Format,
  options: ConvertOptions,
  { progress, warn }: Reporter,
): Promise<File[]> {
  const numbers = selectPages(options.pages, file.facts.pages ?? 1);
  const { sizes, replaced } = await survey(file, numbers, options.password);
  const pages = sizes.map((points, at) => {
    const [number = 0, size] = [numbers[at], pixelsOf(points, target, options)];
    checkSize(number, size, target);
    return { number, size, dpi: Math.max(1, Math.round((POINTS_AN_INCH * size.width) / points.width)) };
  });
  const quality = options.quality ?? (target.id === "avif" ? undefined : DEFAULT_QUALITY);
  const renderer = await Renderer.open(file.content, file.facts, options.password);
  try {
    const results: File[] = [];
    let bytes = 0;
    for (const [at, { number, size, dpi }] of pages.entries()) {
      const name = renamed(file.name, target.id, numberedSuffix(at, pages.length));
      const { pixels, letters } = renderer.draw(number, () => size);
      if (letters.length > 0) throw missingFont();
      const result = await encodePixels(pixels, target.id, name, { quality, dpi });
      bytes += result.size;
      if (bytes > memoryBudget()) throw tooLargeForDevice();
      progress(results.push(result) / pages.length);
    }
    if (replaced.length > 0) warn(warning("fonts_replaced", { fonts: replaced.join(", ") }));
    return results;
  } finally {
    renderer.close();
  }
}
