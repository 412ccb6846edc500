import { formatOf } from "@filewright/protocol/catalogue";
import type { PictureFacts } from "@filewright/protocol/rules/picture/facts";
import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import { resultSize, type Size } from "@filewright/protocol/rules/picture/geometry";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";
import { ensure, type Outcome } from "../../family.ts";
import { resolveOptions, selectedPages } from "../pipeline/step.ts";
import { verifyNoBlankPages } from "./blank-pages.ts";

/** GIF counts time in hundredths of a second, and no frame is shorter than two. */
const TOLERANCE_PER_FRAME_SECONDS = 0.011;

function ensureSize(result: Size, wanted: Size): void {
  ensure(
    result.width === wanted.width && result.height === wanted.height,
    `it is ${result.width} × ${result.height} pixels, not ${wanted.width} × ${wanted.height}`,
  );
}

function ensureAspectRatio(result: Size, wanted: Size): void {
  const stretch = (result.width * wanted.height) / (result.height * wanted.width);
  // A vector picture's size is rounded to whole pixels, which matters for a small one.
  const rounding = 3 / Math.min(result.width, result.height, wanted.width, wanted.height);
  ensure(Math.abs(Math.log(stretch)) <= 0.01 + rounding, "its shape changed");
}

function ensureAnimation(result: PictureFacts, { frames, duration = 0 }: PictureFacts): void {
  ensure(result.frames > 1, "the animation became a still");
  const off = Math.abs((result.duration ?? 0) - duration);
  ensure(off <= frames * TOLERANCE_PER_FRAME_SECONDS, "the animation's length changed");
}

export async function verifyPicture(outcome: Outcome, workspace: Workspace): Promise<void> {
  const { source, results, options } = outcome;
  const result = results[0]?.facts;
  // The other family verifies pictures made from other files, and videos made from pictures.
  if (source.facts.family !== "picture" || !result || result.family === "media") return;
  const pages = selectedPages({ input: source, options });
  const written = results.reduce((sum, { facts }) => sum + (facts.pages ?? 1), 0);
  ensure(written === pages.length, `it has ${written} of ${pages.length} pages`);
  await verifyNoBlankPages(outcome, workspace);
  if (result.family !== "picture") return;

  if (source.facts.frames > 1 && traitsOf(result.format).animation) ensureAnimation(result, source.facts);
  if (pages[0] !== 0) return;
  const wanted = resultSize(source.facts, resolveOptions(source.facts, result.format, options));
  if (formatOf(result.format).kind === "vector") ensureAspectRatio(result, wanted);
  else ensureSize(result, wanted);
}
