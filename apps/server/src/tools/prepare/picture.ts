import { type Fitting, fitInto } from "@filewright/protocol/rules/picture/fit-picture";
import { type Goal, withoutEnlarging } from "@filewright/protocol/rules/prepare/goal";
import { changesPixels, fitPicture } from "@filewright/protocol/rules/prepare/picture";
import { examineResult } from "../../families/examine.ts";
import { factsOf, type StagedFile } from "../../families/facts.ts";
import { measureStrokes, SHARP_READS } from "../../families/picture/engines/sharp/client.ts";
import { verifyPicture } from "../../families/picture/verify/index.ts";
import { compressorFor } from "../compress/picture.ts";
import { withoutLocation } from "../compress/without-location.ts";
import { applicable, draft, type Work } from "../draft.ts";

/** The picture itself, without its location, if it is already what the goal asks for. */
export async function unchangedPicture(work: Work, file: StagedFile, goal: Goal): Promise<StagedFile | undefined> {
  const facts = factsOf("picture", file);
  if (goal.target !== facts.format) return undefined;
  const options = applicable(work.converter, facts, { ...goal, options: withoutEnlarging(facts, goal.options) });
  if (changesPixels(facts, options)) return undefined;
  const same = options.keep_metadata ? file : await withoutLocation(work.workspace, file);
  return same && same.size <= goal.maxBytes ? same : undefined;
}

/** PNG and GIF have no quality, but they get much smaller with a palette and little dithering. */
async function fitWithPalette({ workspace }: Work, file: StagedFile, fitting: Fitting): Promise<StagedFile> {
  const { path, width } = await fitInto(fitting, await compressorFor(workspace, file));
  const result = await examineResult(workspace, { path, name: file.name, format: file.facts.format });
  await verifyPicture({ source: file, results: [result], options: { width } }, workspace);
  return result;
}

/** Converts a file to one picture, and makes that fit. */
export async function preparePicture(work: Work, file: StagedFile, goal: Goal): Promise<StagedFile[]> {
  const { facts, path } = file;
  const { target } = goal;
  const isPicture = facts.family === "picture";
  // A video makes a smaller GIF more quickly from its own frames.
  const takesPalette = target === "png" || target === "apng" || (target === "gif" && isPicture);
  const { files, warnings } = await fitPicture<StagedFile>(file, goal, {
    draft: (options) => draft(work, file, { target, options }),
    unchanged: async (plain) => (isPicture ? unchangedPicture(work, file, plain) : undefined),
    measureStrokes: async () =>
      isPicture && SHARP_READS.includes(facts.format) ? measureStrokes(work.workspace, facts.format, path) : null,
    withPalette: takesPalette ? (large, fitting) => fitWithPalette(work, large, fitting) : undefined,
  });
  warnings.forEach(work.workspace.warn);
  return files;
}
