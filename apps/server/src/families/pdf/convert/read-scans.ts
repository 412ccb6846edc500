import { type Format, warning } from "@filewright/protocol/catalogue";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { storesOnlyText } from "@filewright/protocol/rules/pdf/losses";
import { ServiceError } from "../../../errors.ts";
import { ProgramFailure } from "../../../platform/sandbox/failure.ts";
import { optionalNeeds } from "../../../platform/sandbox/needs.ts";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";
import type { Step } from "../../engine.ts";
import type { Facts } from "../../facts.ts";
import { cleanPhotos, OCR_NEEDS, recogniseText } from "../engines/ocrmypdf/client.ts";

/** Without OCR, scanned pages stay pictures. */
export const SCAN_NEEDS = optionalNeeds(OCR_NEEDS);

/** OCR takes this share of a conversion's time. */
const OCR_SHARE = 0.85;

/** The selected pages whose text can only be read by OCR. */
function scansOf(facts: Facts, range: string | undefined): number[] {
  if (facts.family === "picture") return selectPages(range, facts.pages ?? 1);
  if (facts.family !== "pdf" || (facts.hasText !== false && !facts.scannedPages?.length)) return [];
  const scans = new Set(facts.scannedPages);
  return [...new Set(selectPages(range, facts.pages ?? 1))].filter((page) => !facts.hasText || scans.has(page));
}

export function needsOcr(facts: Facts, target: Format, range?: string): boolean {
  return ["text", "sheet", "ebook"].includes(target.kind) && scansOf(facts, range).length > 0;
}

async function recognise({ input, target, ends, options, workspace }: Step): Promise<string> {
  const pages = scansOf(input.facts, options.pages);
  const scans = ends.source.kind === "raster" ? await cleanPhotos(workspace, input.path) : input.path;
  const { path, foundText, warnings } = await recogniseText(workspace, scans, { ...options, pages, thorough: true });
  warnings.forEach(workspace.warn);
  if (foundText) {
    workspace.warn(warning("text_recognised"));
    return path;
  }
  if (input.facts.family === "pdf" && !input.facts.hasText) {
    const [cause] = warnings;
    if (!cause) workspace.warn(warning("ocr_found_no_text"));
    else if (storesOnlyText(target)) {
      const message = `No text could be read, so a text format is unsupported for this file. ${cause.message}`;
      throw new ServiceError("unsupported_conversion", message, { reason: "no_text", ...cause.params });
    }
  }
  return input.path;
}

/** Returns the step with a copy of its PDF in which the scanned pages have text. */
export async function withScansRead(step: Step): Promise<Step> {
  const { input, target, ends, options, workspace } = step;
  // A picture in a document or on a slide stays a picture.
  if (["text", "sheet", "slides", "ebook"].includes(ends.source.kind)) return step;
  if (!needsOcr(input.facts, target, options.pages)) return step;
  const part = (from: number, to: number): Workspace =>
    workspace.reportingTo({ progress: (fraction) => workspace.progress(from + fraction * (to - from)) });
  try {
    const path = await recognise({ ...step, workspace: part(0, OCR_SHARE) });
    return { ...step, input: { ...input, path }, workspace: part(OCR_SHARE, 1) };
  } catch (error) {
    if (!(error instanceof ProgramFailure && error.isMissing)) throw error;
    workspace.warn(warning("scan_needs_ocr"));
    return step;
  }
}
