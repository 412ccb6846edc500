import { formatOf } from "@filewright/protocol/catalogue";
import {
  cannotFit,
  type Goal,
  goesByPages,
  ignoredShape,
  withoutEnlarging,
} from "@filewright/protocol/rules/prepare/goal";
import { ServiceError } from "../../errors.ts";
import type { StagedFile } from "../../families/facts.ts";
import { withoutLocation } from "../compress/without-location.ts";
import { applicable, type Work } from "../draft.ts";
import { prepareOffice, prepareUnzipped } from "./office.ts";
import { preparePdf } from "./pdf.ts";
import { preparePicture, unchangedPicture } from "./picture.ts";
import { prepareRecording } from "./recording.ts";
import type { Source } from "./source.ts";

async function preparePictures(work: Work, source: Source, goal: Goal): Promise<StagedFile[]> {
  const { file, password } = source;
  if (!goesByPages(file.facts, goal.target)) {
    return preparePicture(work, file, { ...goal, options: { ...goal.options, ...(password && { password }) } });
  }
  const results: StagedFile[] = [];
  const { pages: _, ...options } = goal.options;
  for (const picture of await source.pictures(goal.options)) {
    const same = picture !== file && (await unchangedPicture(work, picture, { ...goal, options }));
    results.push(...(same ? [same] : await preparePicture(work, picture, { ...goal, options })));
  }
  return results;
}

/** For documents, and for formats that have no way to get smaller. */
async function prepareAsItComes({ converter, workspace }: Work, source: Source, goal: Goal): Promise<StagedFile[]> {
  const { facts } = source.file;
  const options = withoutEnlarging(facts, goal.options);
  const hasChanges = source.password || Object.keys(applicable(converter, facts, { ...goal, options })).length > 0;
  const converted =
    goal.target === facts.format && !hasChanges ? [source.file] : await source.convert(goal.target, options);
  const { storedAs, office } = formatOf(goal.target);
  const results = await Promise.all(
    converted.map((file) => {
      if (storedAs === "zip") return prepareOffice(workspace, file, goal, source.password);
      // A conversion has removed the locations already.
      return office && file === source.file ? prepareUnzipped(workspace, file, goal) : file;
    }),
  );
  const large = results.find(({ size }) => size > goal.maxBytes);
  if (large) throw cannotFit(goal.maxBytes, large.size);
  if (results[0] !== source.file || facts.family !== "picture" || options.keep_metadata) return results;
  const clean = await withoutLocation(workspace, source.file);
  if (clean) return [clean];
  const message = `Removing the location from this ${facts.format.toUpperCase()} file is unsupported. Save it as a JPEG.`;
  throw new ServiceError("unsupported_conversion", message);
}

/** Makes one file what the goal asks for. A file of several pages may become several pictures. */
export async function prepareFile(work: Work, source: Source, goal: Goal): Promise<StagedFile[]> {
  const { file } = source;
  const { kind, container } = formatOf(goal.target);
  ignoredShape(file.facts, goal).forEach(work.workspace.warn);
  if (goal.target === "pdf") return [await preparePdf(work, [source], goal)];
  const same = file.facts.family === "picture" && (await unchangedPicture(work, file, goal));
  if (same) return [same];
  const isWritten = goal.target !== file.facts.format || work.converter.hasRoute(file.facts, goal.target);
  if (isWritten && kind === "raster") return preparePictures(work, source, goal);
  if (container && file.facts.family === "media") return prepareRecording(work, file, goal);
  return prepareAsItComes(work, source, goal);
}
