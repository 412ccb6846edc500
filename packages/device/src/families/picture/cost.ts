import type { ConvertOptions } from "@filewright/protocol";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import { checkPixelLimit, checkSideLimit, resultSize } from "@filewright/protocol/rules/picture/geometry";
import { MAX_MEGAPIXELS } from "../../limits.ts";
import type { Cost, KnownFile } from "../family.ts";
import { trustedReaders } from "./decode/browser.ts";
import { takesMetadata } from "./encode/metadata.ts";
import type { DevicePictureFacts } from "./inspect.ts";
import { isEmbedded } from "./pdf/index.ts";

/** The seconds for a megapixel, and the most bytes for a pixel. */
type Rate = [seconds: number, bytes: number];

const DECODING = { browser: [0.03, 8], heic: [0.12, 10], cmyk: [0.4, 14] } satisfies Record<string, Rate>;
const ENCODING: Record<string, Rate> = {
  jpeg: [0.2, 16],
  png: [0.25, 8],
  webp: [0.1, 16],
  avif: [1, 50],
  pdf: [0.25, 16],
};
const FIXED = { seconds: 0.05, bytes: 30e6 };

/** What a server would keep, and a conversion here loses with a warning. */
export function deviceLosses(
  facts: DevicePictureFacts,
  target: string,
  options: ConvertOptions,
): { depth: boolean; metadata: boolean } {
  const supports = traitsOf(target);
  return {
    depth: Boolean(facts.deep && supports.deep),
    metadata: Boolean(
      options.keep_metadata && supports.metadata && facts.metadataBytes && !takesMetadata(target, facts.metadataBytes),
    ),
  };
}

export async function pictureCost(
  { facts, content }: KnownFile<DevicePictureFacts>,
  target: string,
  options: ConvertOptions,
): Promise<Cost> {
  const pages = selectPages(options.pages, facts.pages ?? 1).length;
  const fixed = FIXED.bytes + 3 * content.size;
  if (target === "pdf" && isEmbedded(facts.format, options)) return { seconds: FIXED.seconds, memory: fixed };
  const size = resultSize(facts, options);
  checkPixelLimit(size, MAX_MEGAPIXELS);
  checkSideLimit(size, target, traitsOf(target).longestSide);
  const [read, written] = [facts.mostPixels, size.width * size.height];
  const decoder = facts.format === "heic" ? "heic" : facts.isCmyk ? "cmyk" : "browser";
  const [[readSeconds, readBytes], [writeSeconds, writeBytes] = [0, 0]] = [DECODING[decoder], ENCODING[target]];
  // The server reads 16 bits from a PNG only.
  const { depth, metadata } = deviceLosses(facts, target, options);
  const roundsColours = facts.transparent && decoder === "browser" && !(await trustedReaders()).frame;
  return {
    seconds: FIXED.seconds + (pages * (read * readSeconds + written * writeSeconds)) / 1e6,
    memory: fixed + read * readBytes + written * (4 + writeBytes),
    isWorse: (depth && facts.format === "png") || metadata || roundsColours,
  };
}
