import type { ConvertOptions } from "../../tools/convert.ts";
import { warning } from "../../warnings/index.ts";
import type { Warning } from "../../wire.generated.ts";
import { ensure } from "../errors.ts";
import type { Size } from "../picture/geometry.ts";
import type { Clip } from "./clip.ts";
import type { MediaFacts, TimedTrack, VideoTrack } from "./facts.ts";
import { planMedia, videosOf } from "./plan.ts";
import { missingTags, tagsLost } from "./tags.ts";

/** Codecs pad their ends, and headers round. */
const TOLERANCE_SECONDS = 0.5;
const TOLERANCE_FRACTION = 0.02;
/** The timestamps of these demuxers may restart or jump, so they do not give a reliable length. */
const UNRELIABLE_TIMESTAMPS = ["mpeg", "mpegts", "ogg"];

type Span = Pick<TimedTrack, "start" | "end">;

export const frameSeconds = (video: VideoTrack): number => Math.max(1 / video.frameRate, video.lastFrameSeconds);

/** A track that starts late may be padded at the front, so its length has a range. */
export function lengthsWithin(clip: Clip, track: Span, lastFrame = 0): { min: number; max: number } {
  const end = Math.min(track.end, clip.end);
  const tolerance = TOLERANCE_SECONDS + (end - clip.start) * TOLERANCE_FRACTION + lastFrame;
  return { min: end - Math.max(track.start, clip.start) - tolerance, max: end - clip.start + tolerance };
}

export function ensureLength(source: MediaFacts, clip: Clip, before: Span, after: Span, lastFrame = 0): void {
  const { min, max } = lengthsWithin(clip, before, lastFrame);
  const length = after.end - after.start;
  const isUnreliable = UNRELIABLE_TIMESTAMPS.includes(source.demuxer);
  ensure(length >= min || (isUnreliable && source.format !== "ogg"), "it came out too short");
  ensure(length <= max || isUnreliable, "it came out too long");
}

export function ensureSize(after: Partial<Size>, { width, height }: Size): void {
  const isNear = (side: number | undefined, wanted: number): boolean =>
    Math.abs((side ?? 0) - wanted) <= 2 + wanted / 100;
  ensure(isNear(after.width, width) && isNear(after.height, height), "its picture has the wrong size or shape");
}

/** Compares a converted recording with its source and the plan. */
export function verifyTracks(
  source: MediaFacts,
  result: MediaFacts,
  options: ConvertOptions,
  warn: (warning: Warning) => void,
): void {
  const plan = planMedia(source, result.format, options);
  const { container, clip, audios, subtitles } = plan;
  ensure(result.audios.length === audios.length, "an audio track went missing");
  for (const [index, { track, encoding }] of audios.entries()) {
    const after = result.audios[index];
    ensure(after?.channels === (encoding ?? track).channels, "its sound has the wrong number of channels");
    const depth = encoding ? encoding.sampleType : track.sampleType;
    ensure(after.sampleType !== "s16" || (depth ?? "s16") === "s16", "its sound lost bits");
    ensureLength(source, clip, track, after);
  }
  const pictures = [result.video, ...(result.otherVideos ?? [])];
  for (const [index, video] of videosOf(plan).entries()) {
    const after = pictures[index];
    ensure(after, "its picture went missing");
    ensureSize(after, video.encoding ?? video.track);
    ensureLength(source, clip, video.track, after, Math.max(frameSeconds(video.track), frameSeconds(after)));
  }
  const lost = tagsLost(missingTags(source, result, container), result.format);
  if (lost) warn(lost);
  if (source.covers && container.cover && !result.covers) {
    warn(warning("cover_art_lost", { format: result.format.toUpperCase() }));
  }
  if (clip.isTrimmed) return;
  ensure(result.subtitles.length === subtitles.length, "a subtitle track went missing");
  ensure(result.chapters > 0 || source.chapters === 0 || !container.chapters, "its chapters went missing");
}
