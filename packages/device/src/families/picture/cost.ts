import type { ConvertOptions } from "@filewright/protocol";
import type { ServiceError } from "@filewright/protocol/rules/errors";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import { checkPixelLimit, checkSideLimit, resultSize } from "@filewright/protocol/rules/picture/geometry";
import { needsServer } from "../../errors.ts";
import { MAX_MEGAPIXELS } from "../../limits.ts";
import type { Cost } from "../family.ts";
import { roundsFaintColours } from "./decode/browser.ts";
import { usesCanvas } from "./encode/jpeg.ts";
import { takesMetadata } from "./encode/metadata.ts";
import type { DevicePictureFacts, PictureFile } from "./inspect.ts";
import { isEmbedded } from "./pdf/index.ts";

/** The seconds for a megapixel, and the most bytes for a pixel. */
type Rate = [seconds: number, bytes: number];

const DECODING = { browser: [0.03, 6], heic: [0.1, 9], cmyk: [0.4, 20] } satisfies Record<string, Rate>;
/** The bytes include the pixels that are encoded. */
const ENCODING = {
  canvas: [0.04, 9],
  jpeg: [0.2, 18],
  smallestJpeg: [0.3, 22],
  png: [0.25, 10],
  palette: [0.5, 8],
  webp: [0.1, 18],
  losslessWebp: [0.8, 45],
  avif: [1, 60],
} satisfies Record<string, Rate>;
const FIXED = { seconds: 0.05, bytes: 30e6 };

interface Effort {
  /** How often the picture is encoded. */
  tries?: number;
  isSmallest?: boolean;
}

/** What a server would keep, and a conversion here loses with a warning. */
export function deviceLosses(
  { deep, metadataBytes }: DevicePictureFacts,
  target: string,
  options: ConvertOptions,
): { depth: boolean; metadata: boolean } {
  const supports = traitsOf(target);
  const hasMetadata = options.keep_metadata && supports.metadata && metadataBytes > 0;
  return {
    depth: Boolean(deep && supports.deep),
    metadata: Boolean(hasMetadata && !takesMetadata(target, metadataBytes)),
  };
}

async function encodingRate(
  facts: DevicePictureFacts,
  target: string,
  { quality }: ConvertOptions,
  isSmallest?: boolean,
): Promise<Rate> {
  const isPhoto = (quality || traitsOf(facts.format).quality) && !facts.transparent;
  if (target === "jpeg" || (target === "pdf" && isPhoto)) {
    const isQuick = (facts.colours === "full" || facts.colours === "palette") && (await usesCanvas({ quality }));
    return ENCODING[isSmallest ? "smallestJpeg" : isQuick ? "canvas" : "jpeg"];
  }
  if (target === "webp") return ENCODING[quality === 100 ? "losslessWebp" : "webp"];
  return ENCODING[target === "avif" ? "avif" : isSmallest ? "palette" : "png"];
}

/** Chromium misreads the range of some AVIFs' alpha and frames, and the pixels do not show when. */
export function decodingRefusal({ format, transparent, frames }: DevicePictureFacts): ServiceError | undefined {
  const isDoubtful = format === "avif" && (transparent || frames > 1);
  return isDoubtful ? needsServer("Reading a transparent or animated AVIF") : undefined;
}

/** Throws if the result could be wrong. */
export async function pictureCost(
  file: PictureFile,
  target: string,
  options: ConvertOptions,
  effort?: Effort,
): Promise<Cost> {
  const refusal = decodingRefusal(file.facts);
  if (refusal) throw refusal;
  return renderingCost(file, target, options, effort);
}

export async function renderingCost(
  { facts, content }: PictureFile,
  target: string,
  options: ConvertOptions,
  { tries = 1, isSmallest }: Effort = {},
): Promise<Cost> {
  const pages = selectPages(options.pages, facts.pages ?? 1).length;
  const fixed = FIXED.bytes + 4 * content.size;
  if (target === "pdf" && isEmbedded(facts.format, options)) return { seconds: FIXED.seconds, memory: fixed };
  const size = resultSize(facts, options);
  checkPixelLimit(size, MAX_MEGAPIXELS);
  checkSideLimit(size, target, traitsOf(target).longestSide);
  const [read, written] = [facts.mostPixels, size.width * size.height];
  const decoder = facts.format === "heic" ? "heic" : facts.isCmyk ? "cmyk" : "browser";
  const [readSeconds, readBytes] = DECODING[decoder];
  const [writeSeconds, writeBytes] = await encodingRate(facts, target, options, isSmallest);
  const { depth, metadata } = deviceLosses(facts, target, options);
  const rounds = facts.transparent && (await roundsFaintColours(facts.format));
  return {
    seconds: FIXED.seconds + (pages * (read * readSeconds + tries * written * writeSeconds)) / 1e6,
    memory: fixed + read * readBytes + written * writeBytes,
    // The server keeps 16 bits only from a PNG.
    isWorse: (depth && facts.format === "png") || metadata || rounds,
  };
}
