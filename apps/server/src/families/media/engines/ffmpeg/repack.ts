import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import type { MediaFacts } from "@filewright/protocol/rules/media/facts";
import type { MediaPlan } from "@filewright/protocol/rules/media/plan";
import type { Step } from "../../../engine.ts";
import { muxerOf } from "./muxers.ts";
import { callTracksWorker } from "./tracks-worker.ts";

/** A larger file takes so long to copy that FFmpeg's start does not matter, and FFmpeg reports its progress. */
const MAX_BYTES = 2 ** 27;
const DEMUXERS = ["mov", "matroska"];
const MUXERS = ["mp4", "mov", "ipod"];

/** H.264 and AAC, with nothing else to carry over, as phones and screen recorders write them. */
function isPlainCopy(facts: MediaFacts, { video, audios, subtitles }: MediaPlan): boolean {
  const picture = video?.track;
  return (
    !facts.isCutShort &&
    facts.chapters + subtitles.length === 0 &&
    (!picture || (!video.encoding && picture.codec === "h264" && !picture.isAnamorphic && !picture.hasHiddenFrames)) &&
    audios.every(({ track, encoding }) => !encoding && track.codec === "aac")
  );
}

/** Writes the result to `path` without starting FFmpeg. Returns false for a file that needs it. */
export async function tryRepacking(step: Step, facts: MediaFacts, plan: MediaPlan, path: string): Promise<boolean> {
  const { input, target, options, workspace } = step;
  const muxer = muxerOf(target.id);
  const isSupported = DEMUXERS.includes(facts.demuxer) && MUXERS.includes(muxer.name) && input.size <= MAX_BYTES;
  if (!isSupported || !isPlainCopy(facts, plan)) return false;
  const { result: isDone, folder } = await callTracksWorker<boolean>(workspace, input.path, {
    action: "repack",
    muxer: muxer.name,
    options: muxer.options ?? {},
    keepsLocation: Boolean(options.keep_metadata),
    tracks: [
      ...(plan.video ? [["video", plan.video.track.ordinal] as const] : []),
      ...plan.audios.map(({ track }) => ["audio", track.ordinal] as const),
    ],
  });
  const repacked = join(folder, "repacked");
  await (isDone ? rename(repacked, path) : rm(repacked, { force: true }));
  return Boolean(isDone);
}
