import { join } from "node:path";
import type { MediaFacts } from "@filewright/protocol/rules/media/facts";
import type { MediaPlan } from "@filewright/protocol/rules/media/plan";
import type { Step } from "../../../engine.ts";
import { inputArguments } from "../../decode/run-ffmpeg.ts";
import { muxerOf } from "./muxers.ts";
import { callTracksWorker } from "./tracks-worker.ts";

/** They describe the old container, and would show up as tags in the new one. */
const STALE_TAGS = ["major_brand", "minor_version", "compatible_brands", "iTunSMPB"];
const LOCATION_TAGS = ["location", "location-eng", "com.apple.quicktime.location.ISO6709"];

/** What to add to a conversion: further inputs, and arguments for its output. */
export interface Additions {
  inputs: string[][];
  output: string[];
}

function attachArguments(folder: string, types: string[], firstIndex: number): string[] {
  return types.flatMap((type, number) => {
    const stream = `-metadata:s:t:${firstIndex + number}`;
    const name = `${number === 0 ? "cover" : `picture${number}`}.${type === "image/jpeg" ? "jpg" : "png"}`;
    return ["-attach", join(folder, `cover-${number}`), stream, `mimetype=${type}`, stream, `filename=${name}`];
  });
}

/** Passes the tags and chapters as FFmpeg's second input. It would read only one value of a tag, and sort no chapters. */
export async function tagArguments(step: Step, facts: MediaFacts, plan: MediaPlan): Promise<Additions> {
  const { container, clip } = plan;
  const muxer = muxerOf(step.target.id);
  const writesChapters = container.chapters === "native" || (container.chapters && !muxer.usesMutagen);
  const chaptersOf = facts.chapters > 0 && writesChapters ? clip : undefined;
  const keepsLocation = Boolean(step.options.keep_metadata);
  const hasCovers = Boolean(facts.covers) && container.cover === "attachment";
  if (!facts.tagNames?.length && !hasCovers && !chaptersOf) {
    const blanked = [...STALE_TAGS, ...(keepsLocation ? [] : LOCATION_TAGS)].flatMap((tag) => ["-metadata", `${tag}=`]);
    return { inputs: [], output: ["-map_metadata", "0", "-map_chapters", "-1", ...blanked] };
  }
  const request = { action: "exportTags", muxer: muxer.name, hasCovers, keepsLocation, chaptersOf } as const;
  const { result: types, folder } = await callTracksWorker<string[]>(step.workspace, step.input.path, request);
  // Ogg keeps a song's tags on its track, from where they would be copied a second time.
  const trackTags = facts.demuxer === "ogg" && !facts.video ? ["-map_metadata:s:a", "-1"] : [];
  // Attachments are added after those that are copied.
  const covers = attachArguments(folder, types ?? [], container.video ? facts.attachments : 0);
  return {
    inputs: [inputArguments(join(folder, "metadata"), "ffmetadata")],
    output: ["-map_metadata", "1", "-map_chapters", "1", ...trackTags, ...covers],
  };
}

/**
 * Writes the tags to the container's own fields. FFmpeg knows few of them, and puts the rest where players don't look.
 */
export async function finishTags(step: Step, facts: MediaFacts, plan: MediaPlan, result: string): Promise<void> {
  const { container, clip, video } = plan;
  const muxer = muxerOf(step.target.id);
  if (!muxer.usesMutagen) return;
  const hasCovers = Boolean(facts.covers) && container.cover === "tag";
  const chaptersOf = facts.chapters > 0 && container.chapters === "tag" ? clip : undefined;
  // Making room for tags rewrites the whole file, so this is skipped for a video that has only a title.
  const isTitleDone = video && !muxer.name.startsWith("3g");
  const hasTags = facts.tagNames?.some((name) => !isTitleDone || name !== "TITLE");
  if (!hasTags && !hasCovers && !chaptersOf) return;
  const request = { action: "copyTags", muxer: muxer.name, hasCovers, chaptersOf } as const;
  await callTracksWorker(step.workspace, step.input.path, request, { result });
}
