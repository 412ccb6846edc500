import { type PictureSupport, warning } from "@filewright/protocol/catalogue";
import { DARK_BACKGROUND, hasContent, showsOnWhite } from "@filewright/protocol/rules/picture/contrast";
import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import { resultSize } from "@filewright/protocol/rules/picture/geometry";
import type { StepOutput } from "../../engine.ts";
import { factsOf } from "../../facts.ts";
import { callPillow } from "../engines/pillow/client.ts";
import { measureContrast, type RenderSettings, renderWithSharp } from "../engines/sharp/client.ts";
import { mayBeBlank } from "./blankness.ts";
import { keepsAnimation, type Page, type PictureStep, resolveOptions } from "./step.ts";

/** Whether a transparent picture has content, but none that is visible on white. */
async function isInvisibleOnWhite(step: PictureStep, [page]: Page[], [rendered]: string[]): Promise<boolean> {
  const facts = factsOf("picture", step.input);
  if (!page || !rendered || !facts.transparent || step.options.background) return false;
  // A PDF keeps the transparency, so its bytes never look blank, but its paper is white.
  const isSuspect =
    step.target.id === "pdf" ||
    (!traitsOf(step.target.id).transparency && (await mayBeBlank(rendered, resultSize(facts, step.options))));
  const contrast = isSuspect && (await measureContrast(step.workspace, facts.format, page));
  return contrast && hasContent(contrast) && !showsOnWhite(contrast);
}

/**
 * Every picture passes through sharp, so that orientation, colour, size and background are handled in one place.
 * An engine that reads another format decodes it into pages. One that writes another format encodes the rendered files.
 */
export async function renderPages(
  step: PictureStep,
  pages: Page[],
  overrides: Partial<RenderSettings> = {},
): Promise<string[]> {
  const { input, target, workspace } = step;
  const facts = factsOf("picture", input);
  const options = resolveOptions(facts, target.id, step.options);
  const traits = { ...traitsOf(target.id), animation: keepsAnimation(step), ...overrides.traits };
  // Each page of a TIFF has its own densities.
  const pixelAspect = facts.format === "tiff" && facts.pages ? undefined : (facts.pixelAspect ?? 1);
  const settings = { encoding: target.id, target: target.id, options, pixelAspect, ...overrides, traits };
  const rendered = await renderWithSharp(workspace, facts.format, pages, settings);
  if (!(await isInvisibleOnWhite(step, pages, rendered))) return rendered;
  workspace.warn(warning("background_darkened"));
  return renderWithSharp(workspace, facts.format, pages, {
    ...settings,
    options: { ...options, background: DARK_BACKGROUND },
  });
}

/** Renders to a format that sharp writes. Each page becomes a file, unless the format supports several pages. */
export async function renderResults(step: PictureStep, pages: Page[]): Promise<StepOutput[]> {
  const paths = await renderPages(step, pages);
  const isJoined = paths.length > 1 && traitsOf(step.target.id).pages;
  const files = isJoined ? await callPillow(step.workspace, { task: "join" }, paths) : paths;
  return files.map((path) => ({ path }));
}

/** Renders lossless files for another program to encode: a PNG for each page, or one animated WebP. */
export function renderLossless(step: PictureStep, pages: Page[], traits: PictureSupport = {}): Promise<string[]> {
  return renderPages(step, pages, { encoding: keepsAnimation(step) ? "webp" : "png", effort: "lossless", traits });
}
