import type { ConvertOptions } from "@filewright/protocol";
import { formatOf, warning } from "@filewright/protocol/catalogue";
import { damagedFile } from "../../errors.ts";
import type { MediaFacts } from "../../families/media/facts.ts";
import { type MediaPlan, planMedia } from "../../families/media/plan.ts";
import { DECODING_ERROR, type FfmpegRun, inputArguments, runFfmpeg } from "../../families/media/run-ffmpeg.ts";
import { lengthsWithin } from "../../families/media/verify.ts";
import { ProgramFailure } from "../../sandbox/failure.ts";
import type { CostClass, Step, StepOutput } from "../engine.ts";
import { audioArguments } from "./audio-arguments.ts";
import { coverArguments } from "./cover.ts";
import { decoderArguments } from "./picture-filters.ts";
import { clipArguments } from "./seek.ts";
import { videoArguments } from "./video-arguments.ts";

const LIGHT_AUDIO_SECONDS = 300;
export const LIGHT_COPY_BYTES = 2 ** 30;
/** They describe the old container, and would show up as tags in the new one. */
const STALE_TAGS = ["major_brand", "minor_version", "compatible_brands", "iTunSMPB"];
const LOCATION_TAGS = ["location", "location-eng", "com.apple.quicktime.location.ISO6709"];

const hasCopies = ({ video, audios }: MediaPlan): boolean => [video, ...audios].some((plan) => plan && !plan.encoding);

export function recordingCost(facts: MediaFacts, size: number, target: string, options: ConvertOptions): CostClass {
  const { video, audios, clip } = planMedia(facts, target, options);
  const audioSeconds = audios.filter(({ encoding }) => encoding).length * (clip.end - clip.start);
  return video?.encoding || audioSeconds > LIGHT_AUDIO_SECONDS || size > LIGHT_COPY_BYTES ? "heavy" : "light";
}

function tagArguments(facts: MediaFacts, { keep_metadata }: ConvertOptions): string[] {
  return [
    ...["-map_metadata", facts.tags === "track" ? "0:s:a:0" : "0"],
    ...[...STALE_TAGS, ...(keep_metadata ? [] : LOCATION_TAGS)].flatMap((tag) => ["-metadata", `${tag}=`]),
  ];
}

async function write(step: Step, facts: MediaFacts, plan: MediaPlan, path: string): Promise<FfmpegRun> {
  const { input, options, workspace } = step;
  const { container, clip, video, audios, subtitles } = plan;
  const cover = await coverArguments(workspace, input.path, facts, container);
  const context = {
    isForVideo: Boolean(video),
    mayHaveGaps: formatOf(facts.format).kind === "video" || facts.demuxer === "matroska",
    padsStart: Boolean(container.video?.hasFixedRate),
  };
  const seek = clipArguments(facts.demuxer, clip, Boolean(video));
  // A file that is cut short ends on half a frame.
  const reading = facts.isCutShort ? "+genpts+discardcorrupt" : "+genpts";
  const args = [
    ...["-fflags", reading, ...decoderArguments(video?.track), ...seek.input],
    ...inputArguments(input.path, facts.demuxer),
    ...cover.input,
    ...(video ? videoArguments(video, container, options.quality) : []),
    ...audios.flatMap((audio, index) => audioArguments(audio, index, context)),
    ...subtitles.flatMap(({ track, codec }, index) => ["-map", `0:s:${track.ordinal}`, `-c:s:${index}`, codec]),
    ...(video && container.cover === "attachment" ? ["-map", "0:t?", "-c:t", "copy"] : []),
    ...tagArguments(facts, options),
    ...cover.output,
    ...["-map_chapters", container.hasChapters ? "0" : "-1", ...seek.output],
    ...[...(container.flags ?? []), "-f", container.muxer, path],
  ];
  return runFfmpeg(workspace, args, clip.end - clip.start);
}

/** Audio or video to audio or video, in one run of FFmpeg. */
export async function convertRecording(step: Step, facts: MediaFacts): Promise<StepOutput[]> {
  const { target, options, workspace } = step;
  const path = workspace.pathFor("recording");
  const plan = planMedia(facts, target.id, options);
  const { written, metDamage } = await write(step, facts, plan, path).catch((error: unknown) => {
    if (!(error instanceof ProgramFailure) || error.crashed) throw error;
    if (DECODING_ERROR.test(error.stderr)) throw damagedFile(facts.format.toUpperCase());
    if (!hasCopies(plan)) throw error;
    // A stream that fits may still have times or headers that the new container refuses.
    return write(step, facts, planMedia(facts, target.id, options, false), path);
  });
  if (metDamage) {
    const main = plan.video?.track ?? plan.audios[0]?.track;
    if (main && written < lengthsWithin(plan.clip, main).least) throw damagedFile(facts.format.toUpperCase());
    workspace.warn(warning("damage_concealed"));
  }
  return [{ path }];
}
