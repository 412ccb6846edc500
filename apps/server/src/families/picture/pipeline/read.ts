import { warning } from "@filewright/protocol/catalogue";
import { checkPixelLimit, neededScale, resultSize } from "@filewright/protocol/rules/picture/geometry";
import { factsOf } from "../../facts.ts";
import { MAGICK_READS, readWithMagick } from "../engines/imagemagick/client.ts";
import { PILLOW_READS, readWithPillow } from "../engines/pillow/client.ts";
import { SHARP_READS } from "../engines/sharp/client.ts";
import { renderInBrowser } from "../svg/browser.ts";
import { keepsDepth, type Page, type PictureStep, resolveOptions, selectedPages } from "./step.ts";

export { SHARP_READS };

/** The formats that `readPages` supports. Only their own engine decodes the others. */
export const READABLE_FORMATS: string[] = [...SHARP_READS, ...MAGICK_READS, ...PILLOW_READS];

/** Renders at a size from which sharp only has to crop or pad. */
async function readWithBrowser({ input, target, options, workspace }: PictureStep): Promise<Page[]> {
  const facts = factsOf("picture", input);
  const resolved = resolveOptions(facts, target.id, options);
  const { width = facts.width, height = facts.height, fit } = resolved;
  const scale = (fit === "cover" ? Math.max : Math.min)(width / facts.width, height / facts.height);
  const isFramed = options.crop || options.rotate;
  const whole = resultSize(facts, { width: facts.width * (isFramed ? neededScale(facts, resolved) : scale) });
  checkPixelLimit(whole, workspace.settings.FILEWRIGHT_MAX_MEGAPIXELS);
  const pixels = fit === "fill" && !isFramed ? { width, height } : whole;
  const path = await renderInBrowser(workspace, input.path, facts, pixels);
  if (!path) workspace.warn(warning("drawing_simplified"));
  return [{ path: path ?? input.path }];
}

/** The selected pages of the input, in files that sharp can read. */
export async function readPages(step: PictureStep): Promise<Page[]> {
  const { format, rarePacking, needsBrowser } = factsOf("picture", step.input);
  if (rarePacking || MAGICK_READS.includes(format)) return readWithMagick(step);
  // Pillow reads an AVIF at 8 bits.
  if (format === "avif" && keepsDepth(step)) return [{ path: step.input.path }];
  if (PILLOW_READS.includes(format)) return readWithPillow(step);
  if (needsBrowser) return readWithBrowser(step);
  return selectedPages(step).map((page) => ({ path: step.input.path, page }));
}

/** Reads all frames of an APNG that a decoder wrote. sharp would read only the first. */
export function readAnimatedPng(step: PictureStep, path: string): Promise<Page[]> {
  return readWithPillow(step, { path, format: "apng" });
}
