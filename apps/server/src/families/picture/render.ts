import { warning } from "@filewright/protocol/catalogue";
import { factsOf } from "../facts.ts";
import { resultSize } from "./geometry.ts";
import { isInked, mayBeBlank, showsOnWhite } from "./ink.ts";
import { readWithMagick } from "./magick/read.ts";
import { callPillow } from "./pillow/index.ts";
import { drawWithSharp, measureContrast } from "./sharp/index.ts";
import type { Drawing, Sheet } from "./sharp/requests.ts";
import { chosenPages, keepsAnimation, type PictureStep, settledOptions } from "./step.ts";
import { drawInBrowser } from "./svg/browser.ts";
import { type Traits, traitsOf } from "./traits.ts";

const DARK_GROUND = "#333333";

/** Whether a picture with transparency has marks, and none of them shows on white. */
async function vanishesOnWhite(step: PictureStep, [sheet]: Sheet[], [drawn]: string[]): Promise<boolean> {
  const facts = factsOf("picture", step.input);
  if (!sheet || !drawn || !facts.transparent || step.options.background) return false;
  // A PDF keeps the transparency, so its bytes tell nothing, but its paper is white.
  const isSuspect =
    step.target.id === "pdf" ||
    (!traitsOf(step.target.id).transparency && (await mayBeBlank(drawn, resultSize(facts, step.options))));
  const contrast = isSuspect && (await measureContrast(step.workspace, facts.format, sheet));
  return contrast && isInked(contrast) && !showsOnWhite(contrast);
}

/**
 * Every picture passes through sharp, so that orientation, colour, size and background are settled in one place.
 * An engine that reads another format hands it sheets; one that writes another format takes its drafts.
 */
export async function drawSheets(step: PictureStep, sheets: Sheet[], drawing: Partial<Drawing>): Promise<string[]> {
  const { input, target, workspace } = step;
  const facts = factsOf("picture", input);
  const options = settledOptions(facts, target.id, step.options);
  const traits = { ...traitsOf(target.id), animation: keepsAnimation(step), ...drawing.traits };
  // Each page of a TIFF has densities of its own.
  const pixelAspect = facts.format === "tiff" && facts.pages ? undefined : (facts.pixelAspect ?? 1);
  const settled = { encoding: target.id, target: target.id, options, pixelAspect, ...drawing, traits };
  const drawn = await drawWithSharp(workspace, facts.format, sheets, settled);
  if (!(await vanishesOnWhite(step, sheets, drawn))) return drawn;
  workspace.warn(warning("background_darkened"));
  return drawWithSharp(workspace, facts.format, sheets, {
    ...settled,
    options: { ...options, background: DARK_GROUND },
  });
}

/** Draws at the size from which sharp only has to crop or pad. */
async function drawnByBrowser({ input, target, options, workspace }: PictureStep): Promise<Sheet[]> {
  const facts = factsOf("picture", input);
  const { width = facts.width, height = facts.height, fit } = settledOptions(facts, target.id, options);
  const scale = (fit === "cover" ? Math.max : Math.min)(width / facts.width, height / facts.height);
  const pixels = fit === "fill" ? { width, height } : resultSize(facts, { width: facts.width * scale });
  const path = await drawInBrowser(workspace, input.path, facts, pixels);
  if (!path) workspace.warn(warning("drawing_simplified"));
  return [{ path: path ?? input.path }];
}

/** The chosen pages of an input in one of sharp's formats. */
export async function sheetsOf(step: PictureStep): Promise<Sheet[]> {
  const { rarePacking, needsBrowser } = factsOf("picture", step.input);
  if (rarePacking) return readWithMagick(step);
  if (needsBrowser) return drawnByBrowser(step);
  return chosenPages(step).map((page) => ({ path: step.input.path, page }));
}

/** Writes a target of sharp's own. Pages become files of their own, unless the target holds several. */
export async function render(step: PictureStep, sheets: Sheet[]): Promise<{ path: string }[]> {
  const paths = await drawSheets(step, sheets, {});
  const isJoined = paths.length > 1 && traitsOf(step.target.id).pages;
  const files = isJoined ? await callPillow(step.workspace, { task: "join" }, paths) : paths;
  return files.map((path) => ({ path }));
}

/** Lossless files, finished but for their encoding: a PNG for each page, or one animated WebP. */
export function draft(step: PictureStep, sheets: Sheet[], traits: Traits = {}): Promise<string[]> {
  return drawSheets(step, sheets, { encoding: keepsAnimation(step) ? "webp" : "png", effort: "draft", traits });
}
