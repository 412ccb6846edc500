import type { ConvertOptions } from "@filewright/protocol";
import { formatOf, warning } from "@filewright/protocol/catalogue";
import type { MediaFacts } from "@filewright/protocol/rules/media/facts";
import { type MediaPlan, planMedia, videosOf } from "@filewright/protocol/rules/media/plan";
import { lengthsWithin } from "@filewright/protocol/rules/media/verify";
import { damagedFile } from "../../../../errors.ts";
import type { CostClass } from "../../../../platform/queue/job-queue.ts";
import { ProgramFailure } from "../../../../platform/sandbox/failure.ts";
import type { Step, StepOutput } from "../../../engine.ts";
import { decoderArguments } from "../../decode/decoder-arguments.ts";
import { DECODING_ERROR, type FfmpegRun, inputArguments, runFfmpeg } from "../../decode/run-ffmpeg.ts";
import { audioArguments } from "./audio-arguments.ts";
import { forcedMatrix } from "./colours.ts";
import { dolbyVisionRefusal } from "./dolby-vision.ts";
import { writeBt709Label } from "./mpeg4-colours.ts";
import { muxerOf } from "./muxers.ts";
import { tryQuickConversion } from "./quick-conversion.ts";
import { clipArguments } from "./seek.ts";
import { subtitleArguments } from "./subtitle-tracks.ts";
import { finishTags, tagArguments } from "./tags.ts";
import { videoArguments } from "./video-arguments.ts";
import { areCopiesWhole, countPackets, isCopiedText } from "./whole-copies.ts";

const LIGHT_AUDIO_SECONDS = 300;
export const LIGHT_COPY_BYTES = 2 ** 30;

const hasCopies = (plan: MediaPlan): boolean =>
  [...videosOf(plan), ...plan.audios].some(({ encoding }) => !encoding) ||
  plan.subtitles.some((each) => isCopiedText(each, plan));
const isDamage = (error: unknown): boolean =>
  error instanceof ProgramFailure && !error.crashed && DECODING_ERROR.test(error.stderr);

export function recordingCost(facts: MediaFacts, size: number, target: string, options: ConvertOptions): CostClass {
  const plan = planMedia(facts, target, options);
  const { audios, clip } = plan;
  const encodesVideo = videosOf(plan).some(({ encoding }) => encoding);
  const audioSeconds = audios.filter(({ encoding }) => encoding).length * (clip.end - clip.start);
  return encodesVideo || audioSeconds > LIGHT_AUDIO_SECONDS || size > LIGHT_COPY_BYTES ? "heavy" : "light";
}

async function write(step: Step, facts: MediaFacts, plan: MediaPlan, path: string): Promise<FfmpegRun> {
  const { input, options, workspace } = step;
  const { container, clip, video, audios } = plan;
  const muxer = muxerOf(step.target.id);
  const videos = videosOf(plan);
  // FFmpeg marks a copy as Dolby Vision only in Matroska.
  if (videos.some(({ track }) => track.needsDolbyVision) && muxer.name !== "matroska") throw dolbyVisionRefusal();
  const tags = await tagArguments(step, facts, plan);
  const subtitles = await subtitleArguments(step, plan, 1 + tags.inputs.length);
  const context = {
    isForVideo: Boolean(video),
    mayHaveGaps: formatOf(facts.format).kind === "video" || facts.demuxer === "matroska",
    padsStart: Boolean(container.video?.hasFixedRate),
  };
  const seek = clipArguments(facts.demuxer, clip, Boolean(video));
  // A file that is cut short ends on half a frame.
  const reading = facts.isCutShort ? "+genpts+discardcorrupt" : "+genpts";
  const args = [
    ...["-fflags", reading, ...decoderArguments(video?.track, facts.audios), ...seek.input],
    ...plan.otherVideos.flatMap(({ track }) => decoderArguments(track)),
    ...inputArguments(input.path, facts.demuxer),
    ...[...tags.inputs, ...subtitles.inputs].flat(),
    ...videos.flatMap((each, index) => videoArguments(each, index, container, options.quality)),
    ...audios.flatMap((audio, index) => audioArguments(audio, index, context)),
    ...subtitles.output,
    ...(video && container.cover === "attachment" ? ["-map", "0:t?", "-c:t", "copy"] : []),
    ...tags.output,
    ...seek.output,
    ...Object.entries(muxer.options ?? {}).flatMap(([name, value]) => [`-${name}`, value]),
    ...["-f", muxer.name, path],
  ];
  return runFfmpeg(workspace, args, clip.end - clip.start);
}

/** Returns undefined if the container refused a copied track, or if packets are missing from one. */
async function tryCopying(
  step: Step,
  facts: MediaFacts,
  plan: MediaPlan,
  path: string,
): Promise<FfmpegRun | undefined> {
  const { input, workspace } = step;
  const [run, before] = await Promise.allSettled([write(step, facts, plan, path), countPackets(workspace, input.path)]);
  if (run.status === "rejected") {
    // A supported codec may still have timestamps or headers that the new container refuses.
    if (run.reason instanceof ProgramFailure && !run.reason.crashed && !isDamage(run.reason)) return undefined;
    throw run.reason;
  }
  if (before.status === "rejected") throw before.reason;
  return areCopiesWhole(plan, before.value, await countPackets(workspace, path)) ? run.value : undefined;
}

async function copyOrEncode(step: Step, facts: MediaFacts, plan: MediaPlan, path: string): Promise<FfmpegRun> {
  if (await tryQuickConversion(step, facts, plan, path)) return { written: facts.duration, foundDamage: false };
  try {
    const copied = hasCopies(plan) ? await tryCopying(step, facts, plan, path) : undefined;
    return copied ?? (await write(step, facts, planMedia(facts, step.target.id, step.options, false), path));
  } catch (error) {
    throw isDamage(error) ? damagedFile(facts.format.toUpperCase()) : error;
  }
}

/** Audio or video to audio or video, in one pass. */
export async function convertRecording(step: Step, facts: MediaFacts): Promise<StepOutput[]> {
  const { target, options, workspace } = step;
  const path = workspace.pathFor("recording");
  const plan = planMedia(facts, target.id, options);
  const { written, foundDamage } = await copyOrEncode(step, facts, plan, path);
  if (foundDamage) {
    const main = plan.video?.track ?? plan.audios[0]?.track;
    if (main && written < lengthsWithin(plan.clip, main).min) throw damagedFile(facts.format.toUpperCase());
    workspace.warn(warning("damage_concealed"));
  }
  const encoding = plan.video?.encoding;
  if (encoding?.codec === "mpeg4" && forcedMatrix(encoding) === "bt709") await writeBt709Label(path);
  await finishTags(step, facts, plan, path);
  return [{ path }];
}
