import { factsOf } from "../facts.ts";
import { readWithMagick } from "./magick/read.ts";
import { callPillow } from "./pillow/index.ts";
import { drawWithSharp } from "./sharp/index.ts";
import type { Drawing, Sheet } from "./sharp/requests.ts";
import { chosenPages, keepsAnimation, type PictureStep, settledOptions } from "./step.ts";
import { type Traits, traitsOf } from "./traits.ts";

/**
 * Every picture passes through sharp, so that orientation, colour, size and background are settled in one place.
 * An engine that reads another format hands it sheets; one that writes another format takes its drafts.
 */
export function drawSheets(step: PictureStep, sheets: Sheet[], drawing: Partial<Drawing>): Promise<string[]> {
  const { input, target, workspace } = step;
  const facts = factsOf("picture", input);
  const options = settledOptions(facts, target.id, step.options);
  const traits = { ...traitsOf(target.id), animation: keepsAnimation(step), ...drawing.traits };
  return drawWithSharp(workspace, facts.format, sheets, {
    encoding: target.id,
    target: target.id,
    options,
    ...drawing,
    traits,
  });
}

/** The chosen pages of an input that sharp reads itself. */
export async function sheetsOf(step: PictureStep): Promise<Sheet[]> {
  if (factsOf("picture", step.input).rarePacking) return readWithMagick(step);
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
