import { formatOf } from "@filewright/protocol/catalogue";
import { selectPages } from "@filewright/protocol/rules/page-range";
import {
  type Contrast,
  hasContent,
  isBlank,
  MIN_COMPARED_SIDE,
  showsOnWhite,
} from "@filewright/protocol/rules/picture/contrast";
import { resultSize } from "@filewright/protocol/rules/picture/geometry";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";
import { factsOf, type StagedFile } from "../../facts.ts";
import { ensure, type Outcome } from "../../family.ts";
import { CHECKER } from "../../shared/content-check/checker.ts";
import { asResults } from "../../shared/content-check/stage.ts";
import { measureContrast } from "../engines/sharp/client.ts";
import { mayBeBlank } from "../pipeline/blankness.ts";
import { READABLE_FORMATS, readPages } from "../pipeline/read.ts";
import { renderInBrowser } from "../svg/browser.ts";

/** A larger PDF without text or pictures contains shapes. */
const MAX_BLANK_PDF_BYTES = 1000;

/** The contrast of one page, counted from 1. It is undefined for formats that `readPages` does not support. */
async function contrastOf(workspace: Workspace, input: StagedFile, page = 1): Promise<Contrast | undefined> {
  const { format } = input.facts;
  const step = { input, target: formatOf("png"), options: { pages: `${page}` }, workspace };
  const [decoded] = READABLE_FORMATS.includes(format) ? await readPages(step) : [];
  return decoded && measureContrast(workspace, format, decoded);
}

/** A browser is the reference for what an SVG shows, whichever program rendered the result. */
async function sourceContrast(workspace: Workspace, source: StagedFile, page?: number): Promise<Contrast | undefined> {
  const facts = factsOf("picture", source);
  const thumbnail = resultSize(facts, { width: 400, height: 400 });
  const path = facts.format.startsWith("svg") && (await renderInBrowser(workspace, source.path, facts, thumbnail));
  return path ? measureContrast(workspace, facts.format, { path }) : contrastOf(workspace, source, page);
}

/** Returns the indexes of the blank pages, from 0. */
async function findBlank(workspace: Workspace, result: StagedFile): Promise<number[]> {
  const { format, pages = 1 } = result.facts;
  const request = { task: "find_blank", format, results: 1, only_pictures: pages > 1 };
  return (await workspace.call<number[]>(CHECKER, request, asResults([result]))).result;
}

async function blankInPdf(workspace: Workspace, source: StagedFile, result: StagedFile): Promise<number[]> {
  const { hasText, hasPictures, pages = 1 } = factsOf("pdf", result);
  const isSuspect = hasPictures
    ? pages > 1 || (await mayBeBlank(result.path, factsOf("picture", source)))
    : !hasText && result.size <= MAX_BLANK_PDF_BYTES;
  return isSuspect ? findBlank(workspace, result) : [];
}

async function blankInPicture(workspace: Workspace, result: StagedFile): Promise<number[]> {
  const facts = factsOf("picture", result);
  if (Math.min(facts.width, facts.height) < MIN_COMPARED_SIDE) return [];
  const suspects = new Set((await mayBeBlank(result.path, facts)) ? [0] : []);
  if (facts.format === "tiff" && facts.pages) {
    // Pillow reads only some kinds of TIFF, so every page is checked if it fails.
    const found = await findBlank(workspace, result).catch(() => Array(facts.pages).keys());
    for (const index of found) suspects.add(index);
  }
  const blank: number[] = [];
  for (const index of suspects) {
    const contrast = await contrastOf(workspace, result, index + 1);
    if (contrast && isBlank(contrast)) blank.push(index);
  }
  return blank;
}

/** Fails if a page of a result is blank and the same page of the source is not. */
export async function verifyNoBlankPages({ source, results, options }: Outcome, workspace: Workspace): Promise<void> {
  // A crop may contain none of the content, and SVG and SVGZ have the same bytes.
  const isRepacked = [source, ...results].every(({ facts }) => facts.format.startsWith("svg"));
  if (options.crop || options.fit === "cover" || isRepacked) return;
  const quiet = workspace.reportingTo({ progress() {}, warn() {} });
  const pages = selectPages(options.pages, source.facts.pages ?? 1);
  for (const [index, result] of results.entries()) {
    const isPdf = result.facts.format === "pdf";
    // White shapes are in a PDF, although its paper hides them.
    const keepsShapes = isPdf && formatOf(source.facts.format).kind === "vector";
    // There is a result for each page, or one for all.
    for (const page of await (isPdf ? blankInPdf(quiet, source, result) : blankInPicture(quiet, result))) {
      const shown = await sourceContrast(quiet, source, pages[index + page]);
      const isLost = shown && hasContent(shown) && (!keepsShapes || showsOnWhite(shown));
      ensure(!isLost, options.background ? "nothing of it shows on this background" : "it came out blank");
    }
  }
}
