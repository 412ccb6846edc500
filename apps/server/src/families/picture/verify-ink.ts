import { formatOf } from "@filewright/protocol/catalogue";
import type { Workspace } from "../../sandbox/workspace.ts";
import { CHECKER } from "../content/checker.ts";
import { asResults } from "../content/stage.ts";
import { factsOf, type StagedFile } from "../facts.ts";
import { ensure, type Outcome } from "../family.ts";
import { selectPages } from "../page-range.ts";
import { resultSize } from "./geometry.ts";
import { isBlank, isInked, mayBeBlank, showsOnWhite } from "./ink.ts";
import { MAGICK_READS } from "./magick/index.ts";
import { readWithMagick } from "./magick/read.ts";
import { PILLOW_READS } from "./pillow/index.ts";
import { readWithPillow } from "./pillow/read.ts";
import { sheetsOf } from "./render.ts";
import { measureContrast, SHARP_READS } from "./sharp/index.ts";
import type { Contrast } from "./sharp/requests.ts";
import { drawInBrowser } from "./svg/browser.ts";

/** A picture smaller than this has no room for its source's marks. */
const LEAST_SIDE = 16;
/** A PDF of shapes that is any larger holds some. */
const MOST_BYTES_OF_BLANK_PDF = 1000;

/** Of one page, from 1. Unknown for the formats that only an engine reads. */
async function contrastOf(workspace: Workspace, input: StagedFile, page = 1): Promise<Contrast | undefined> {
  const { format } = input.facts;
  const step = { input, target: formatOf("png"), options: { pages: `${page}` }, workspace };
  const readers = [
    [SHARP_READS, sheetsOf],
    [MAGICK_READS, readWithMagick],
    [PILLOW_READS, readWithPillow],
  ] as const;
  const [sheet] = (await readers.find(([formats]) => formats.includes(format))?.[1](step)) ?? [];
  return sheet && measureContrast(workspace, format, sheet);
}

/** A browser says what a drawing shows, whoever drew the result. */
async function sourceContrast(workspace: Workspace, source: StagedFile, page?: number): Promise<Contrast | undefined> {
  const facts = factsOf("picture", source);
  const thumbnail = resultSize(facts, { width: 400, height: 400 });
  const path = facts.format.startsWith("svg") && (await drawInBrowser(workspace, source.path, facts, thumbnail));
  return path ? measureContrast(workspace, facts.format, { path }) : contrastOf(workspace, source, page);
}

async function isBlankPdf(workspace: Workspace, source: StagedFile, result: StagedFile): Promise<boolean> {
  const { hasText, hasPictures } = factsOf("pdf", result);
  const isSuspect = hasPictures
    ? await mayBeBlank(result.path, factsOf("picture", source))
    : !hasText && result.size <= MOST_BYTES_OF_BLANK_PDF;
  if (!isSuspect) return false;
  const request = { task: "find_blank", format: "pdf", results: 1 };
  const files = asResults([result]);
  return (await workspace.call<number[]>(CHECKER, request, files)).result.includes(0);
}

async function isBlankPicture(workspace: Workspace, result: StagedFile): Promise<boolean> {
  const facts = factsOf("picture", result);
  if (Math.min(facts.width, facts.height) < LEAST_SIDE || !(await mayBeBlank(result.path, facts))) return false;
  const contrast = await contrastOf(workspace, result);
  return contrast !== undefined && isBlank(contrast);
}

/** Fails where a result's first page is blank, and its page of the source is not. */
export async function verifyInk({ source, results, options }: Outcome, workspace: Workspace): Promise<void> {
  // A crop may hold none of the marks, and SVG and SVGZ have the same bytes.
  const isRepacked = [source, ...results].every(({ facts }) => facts.format.startsWith("svg"));
  if (options.fit === "cover" || isRepacked) return;
  const quiet = workspace.reportingTo({ progress() {}, warn() {} });
  const pages = selectPages(options.pages, source.facts.pages ?? 1);
  for (const [index, result] of results.entries()) {
    const isPdf = result.facts.format === "pdf";
    if (!(await (isPdf ? isBlankPdf(quiet, source, result) : isBlankPicture(quiet, result)))) continue;
    const shown = await sourceContrast(quiet, source, pages[index]);
    // White shapes are in a PDF, although its paper hides them.
    const keepsShapes = isPdf && formatOf(source.facts.format).kind === "vector";
    const isLost = shown && isInked(shown) && (!keepsShapes || showsOnWhite(shown));
    ensure(!isLost, options.background ? "nothing of it shows on this background" : "it came out blank");
  }
}
