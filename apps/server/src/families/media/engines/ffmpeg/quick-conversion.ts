import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import type { MediaFacts } from "@filewright/protocol/rules/media/facts";
import type { MediaPlan } from "@filewright/protocol/rules/media/plan";
import type { Step } from "../../../engine.ts";
import { encoderFlags } from "./audio-arguments.ts";
import { muxerOf } from "./muxers.ts";
import { callTracksWorker } from "./tracks-worker.ts";

/** Beyond these, the work takes so long that FFmpeg's start does not matter. */
const MAX_BYTES = 2 ** 27;
const MAX_ENCODED_SECONDS = 180;

/** H.264 and AAC into an MP4 or one of its relatives, as from a phone or a screen recorder. */
function isPlainCopy({ demuxer }: MediaFacts, { video, audios }: MediaPlan, muxer: string): boolean {
  const picture = video?.track;
  return (
    ["mov", "matroska"].includes(demuxer) &&
    ["mp4", "mov", "ipod"].includes(muxer) &&
    (!picture || (!video.encoding && picture.codec === "h264" && !picture.isAnamorphic && !picture.hasHiddenFrames)) &&
    audios.every(({ track, encoding }) => !encoding && track.codec === "aac")
  );
}

/** PCM or AAC to MP3 or FLAC, with nothing to mix or resample. */
function isPlainEncoding({ demuxer, duration }: MediaFacts, { audios: [audio] }: MediaPlan, muxer: string): boolean {
  if (!audio?.encoding || duration > MAX_ENCODED_SECONDS) return false;
  const { track, encoding } = audio;
  return (
    ["mov", "wav"].includes(demuxer) &&
    ["mp3", "flac"].includes(muxer) &&
    ["aac", "pcm_s16le", "pcm_s24le"].includes(track.codec) &&
    encoding.channels === track.channels &&
    encoding.sampleRate === track.sampleRate
  );
}

/** Writes the result to `path` in a warm worker. Returns false for a file that needs the `ffmpeg` command. */
export async function tryQuickConversion(
  step: Step,
  facts: MediaFacts,
  plan: MediaPlan,
  path: string,
): Promise<boolean> {
  const { input, target, options, workspace } = step;
  const { video, otherVideos, audios, subtitles, clip } = plan;
  const muxer = muxerOf(target.id);
  const hasExtras =
    facts.isCutShort || clip.isTrimmed || facts.chapters > 0 || subtitles.length + otherVideos.length > 0;
  const isPlain = isPlainCopy(facts, plan, muxer.name) || isPlainEncoding(facts, plan, muxer.name);
  if (hasExtras || !isPlain || input.size > MAX_BYTES) return false;
  const encoding = audios[0]?.encoding;
  const { result: isDone, folder } = await callTracksWorker<boolean>(workspace, input.path, {
    action: "convert",
    muxer: muxer.name,
    options: muxer.options ?? {},
    keepsLocation: Boolean(options.keep_metadata),
    seconds: clip.end,
    tracks: [
      ...(video ? [["video", video.track.ordinal] as const] : []),
      ...audios.map(({ track }) => ["audio", track.ordinal] as const),
    ],
    encoder: encoding && encoderFlags(encoding, false),
  });
  const converted = join(folder, "converted");
  await (isDone ? rename(converted, path) : rm(converted, { force: true }));
  return Boolean(isDone);
}
