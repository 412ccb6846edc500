import type { ConvertOptions } from "@filewright/protocol";
import { warning } from "@filewright/protocol/catalogue";
import { findLargestFitting, linearAxis, logAxis, type Point } from "@filewright/protocol/rules/find-largest-fitting";
import type { VideoTrack } from "@filewright/protocol/rules/media/facts";
import { fitSize } from "@filewright/protocol/rules/media/frame-size";
import { type MediaPlan, planMedia } from "@filewright/protocol/rules/media/plan";
import { ServiceError } from "../../errors.ts";
import { factsOf, type StagedFile } from "../../families/facts.ts";
import { type Conversion, type Draft, draft, type Work } from "../draft.ts";
import { BITS_PER_PIXEL, REFERENCE_QUALITY, STEP_GROWTH, type VideoFloor, videoSteps } from "./video-steps.ts";

/** In kbit/s. Below `perChannel`, fewer channels sound better, and below `fullRate`, a lower sample rate. */
const SOUND = { perChannel: 32, fullRate: 32, inVideo: 96, highest: 320 };
const SPEECH_SAMPLE_RATE = 22_050;
const SOUND_SHARE_OF_VIDEO = 0.15;
/** The highest quality that is not lossless in any codec. */
const HIGHEST_QUALITY = 99;
/** A few short samples tell a long video's size, so that it is usually encoded only once. */
const SAMPLES = { places: [0.2, 0.5, 0.8], seconds: 4, leastLength: 60 };

export interface RecordingFit extends Conversion {
  maxBytes: number;
  /** `bitrate` is the sound's, in kbit/s. */
  floor: VideoFloor & { bitrate: number };
}

type Attempt = (changes: ConvertOptions) => Promise<Draft>;

const kilobitsWithin = ({ clip }: MediaPlan, bytes: number): number => (bytes * 8) / 1000 / (clip.end - clip.start);

/** The options that make the best of a bitrate. */
export function soundAt({ audios }: MediaPlan, bitrate: number): ConvertOptions {
  const tracks = audios.map(({ track, encoding }) => encoding ?? track);
  if (tracks.length === 0) return {};
  const channels = bitrate < 2 * SOUND.perChannel ? 1 : 2;
  const hasTooMany = tracks.some((track) => track.channels * SOUND.perChannel > bitrate && track.channels > channels);
  const isTooFine = bitrate < SOUND.fullRate && tracks.some((track) => track.sampleRate > SPEECH_SAMPLE_RATE);
  return { bitrate, ...(hasTooMany && { channels }), ...(isTooFine && { sample_rate: SPEECH_SAMPLE_RATE }) };
}

/** The size of the sound alone at the lowest bitrate. No result is smaller. */
export function leastBytes({ audios, clip }: MediaPlan, { options, floor }: RecordingFit): number {
  return (
    (audios.length * Math.min(floor.bitrate, options.bitrate ?? floor.bitrate) * (clip.end - clip.start) * 1000) / 8
  );
}

function fitSound(
  plan: MediaPlan,
  { maxBytes: limit, options, floor }: RecordingFit,
  attempt: Attempt,
): Promise<Draft> {
  const highest = options.bitrate ?? SOUND.highest;
  const range: [number, number] = [Math.min(floor.bitrate, highest), highest];
  const from = { value: kilobitsWithin(plan, limit) / plan.audios.length, size: limit };
  // MP3's bitrates are a fifth apart.
  const search = { limit, range, axis: logAxis(1), from, closeEnough: 0.8 };
  return findLargestFitting(search, (bitrate) => attempt(soundAt(plan, bitrate)));
}

/** The size that the whole video would have, or undefined if it is short, or the samples fail. */
async function sampledSize({ clip }: MediaPlan, attempt: Attempt): Promise<number | undefined> {
  const length = clip.end - clip.start;
  if (length < SAMPLES.leastLength) return undefined;
  let size = 0;
  for (const place of SAMPLES.places) {
    const trim_start = clip.start + place * length;
    try {
      size += (await attempt({ trim_start, trim_end: trim_start + SAMPLES.seconds })).size;
    } catch (error) {
      // A slide show may have no frame there.
      if (error instanceof ServiceError) return undefined;
      throw error;
    }
  }
  return (size * length) / (SAMPLES.places.length * SAMPLES.seconds);
}

/** `sourceBytes` is the size of the source's part that is kept. */
async function fitVideo(
  plan: MediaPlan,
  { maxBytes: limit, options, floor }: RecordingFit,
  video: VideoTrack & { sourceBytes: number },
  [attempt, sample]: [Attempt, Attempt],
): Promise<Draft> {
  const forSound = (kilobitsWithin(plan, limit) * SOUND_SHARE_OF_VIDEO) / plan.audios.length;
  const soundRate = Math.max(floor.bitrate, Math.floor(Math.min(SOUND.inVideo, forSound) / 8) * 8);
  const sound = soundAt(plan, Math.min(soundRate, options.bitrate ?? soundRate));
  const full = fitSize(video, options);
  const highest = options.quality ?? HIGHEST_QUALITY;
  const steps = videoSteps(full, floor, highest);
  const top = steps.length - 1;
  const settingAt = (step: number): ConvertOptions => ({ ...sound, ...steps[step] });

  const frames = (plan.clip.end - plan.clip.start) * (options.frame_rate ?? video.frameRate);
  // A screen recording needs far fewer bits than footage, which its own size shows.
  const size = Math.min((frames * full.width * full.height * BITS_PER_PIXEL) / 8, video.sourceBytes * 0.6);
  let from: Point = { value: top - highest + REFERENCE_QUALITY, size };
  const guess = Math.max(0, Math.min(top, Math.round(from.value + Math.log(limit / size) / STEP_GROWTH)));
  const sampled = await sampledSize(plan, (part) => sample({ ...settingAt(guess), ...part }));
  if (sampled) from = { value: guess, size: sampled };
  const search = { limit, range: [0, top] as [number, number], axis: linearAxis(STEP_GROWTH), from, closeEnough: 0.75 };
  return findLargestFitting(search, (step) => attempt(settingAt(step)));
}

/** Converts sound or video at the best setting that fits. If none does, it returns the smallest result. */
export function fitRecording({ workspace, converter }: Work, file: StagedFile, fit: RecordingFit): Promise<Draft> {
  const facts = factsOf("media", file);
  const plan = planMedia(facts, fit.target, fit.options);
  const convert = (changes: ConvertOptions, progress: (fraction: number) => void): Promise<Draft> =>
    draft({ converter, workspace: workspace.reportingTo({ progress }) }, file, {
      target: fit.target,
      options: { ...fit.options, ...changes },
    });
  let attempts = 0;
  const attempt: Attempt = (changes) => {
    // The number of attempts is unknown, so each takes most of the progress that is left.
    const left = 0.3 ** attempts++;
    return convert(changes, (fraction) => workspace.progress(1 - left + 0.7 * left * fraction));
  };
  if (!plan.video) return fitSound(plan, fit, attempt);
  const sourceBytes = (file.size * (plan.clip.end - plan.clip.start)) / facts.duration;
  return fitVideo(plan, fit, { ...plan.video.track, sourceBytes }, [attempt, (changes) => convert(changes, () => {})]);
}

/** Reports what a recording lost, with the pixels and channels that it gave up beyond those that `options` asked for. */
export function warnOfRecording(
  { workspace }: Work,
  file: StagedFile,
  { target, options }: Conversion,
  made: Draft,
): void {
  const { video, audios } = planMedia(factsOf("media", file), target, options);
  const asked = audios.map(({ track, encoding }) => (encoding ?? track).channels);
  made.warnings.forEach(workspace.warn);
  for (const result of made.files.map((each) => factsOf("media", each))) {
    const { width = 0, height = 0 } = result.video ?? {};
    // Sides are rounded to even numbers.
    if (video && width + 2 < (video.encoding ?? video.track).width) {
      workspace.warn(warning("video_scaled_down", { width, height }));
    }
    const mixed = result.audios.find(({ channels }, index) => channels < (asked[index] ?? 0));
    if (mixed?.channels === 1) workspace.warn(warning("sound_made_mono"));
    else if (mixed) workspace.warn(warning("channels_reduced", { channels: mixed.channels }));
  }
}
