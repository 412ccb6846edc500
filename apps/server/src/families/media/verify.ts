import type { ConvertOptions } from "@filewright/protocol";
import { warning } from "@filewright/protocol/catalogue";
import { type Clip, clipOf } from "@filewright/protocol/rules/media/clip";
import type { MediaFacts, TimedTrack, VideoTrack } from "@filewright/protocol/rules/media/facts";
import { fitSize, gifShape } from "@filewright/protocol/rules/media/frame-size";
import { planMedia } from "@filewright/protocol/rules/media/plan";
import { missingTags, tagsLost } from "@filewright/protocol/rules/media/tags";
import type { PictureFacts } from "@filewright/protocol/rules/picture/facts";
import type { Size } from "@filewright/protocol/rules/picture/geometry";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import type { Facts } from "../facts.ts";
import { ensure, type Outcome } from "../family.ts";

/** Codecs pad their ends, and headers round. */
const TOLERANCE_SECONDS = 0.5;
const TOLERANCE_FRACTION = 0.02;
/** The timestamps of these demuxers may restart or jump, so they do not give a reliable length. */
const UNRELIABLE_TIMESTAMPS = ["mpeg", "mpegts", "ogg"];

type Span = Pick<TimedTrack, "start" | "end">;

const frameSeconds = (video: VideoTrack): number => Math.max(1 / video.frameRate, video.lastFrameSeconds);

/** A track that starts late may be padded at the front, so its length has a range. */
export function lengthsWithin(clip: Clip, track: Span, lastFrame = 0): { min: number; max: number } {
  const end = Math.min(track.end, clip.end);
  const tolerance = TOLERANCE_SECONDS + (end - clip.start) * TOLERANCE_FRACTION + lastFrame;
  return { min: end - Math.max(track.start, clip.start) - tolerance, max: end - clip.start + tolerance };
}

function ensureLength(source: MediaFacts, clip: Clip, before: Span, after: Span, lastFrame = 0): void {
  const { min, max } = lengthsWithin(clip, before, lastFrame);
  const length = after.end - after.start;
  const isUnreliable = UNRELIABLE_TIMESTAMPS.includes(source.demuxer);
  ensure(length >= min || (isUnreliable && source.format !== "ogg"), "it came out too short");
  ensure(length <= max || isUnreliable, "it came out too long");
}

function ensureSize(after: Partial<Size>, { width, height }: Size): void {
  const isNear = (side: number | undefined, wanted: number): boolean =>
    Math.abs((side ?? 0) - wanted) <= 2 + wanted / 100;
  ensure(isNear(after.width, width) && isNear(after.height, height), "its picture has the wrong size or shape");
}

function verifyTracks(source: MediaFacts, result: MediaFacts, options: ConvertOptions, workspace: Workspace): void {
  const { container, clip, video, audios, subtitles } = planMedia(source, result.format, options);
  ensure(result.audios.length === audios.length, "an audio track went missing");
  for (const [index, { track, encoding }] of audios.entries()) {
    const after = result.audios[index];
    ensure(after?.channels === (encoding ?? track).channels, "its sound has the wrong number of channels");
    const depth = encoding ? encoding.sampleType : track.sampleType;
    ensure(after.sampleType !== "s16" || (depth ?? "s16") === "s16", "its sound lost bits");
    ensureLength(source, clip, track, after);
  }
  if (video) {
    const after = result.video;
    ensure(after, "its picture went missing");
    ensureSize(after, video.encoding ?? video.track);
    ensureLength(source, clip, video.track, after, Math.max(frameSeconds(video.track), frameSeconds(after)));
  }
  const lost = tagsLost(missingTags(source, result, container), result.format);
  if (lost) workspace.warn(lost);
  if (source.covers && container.cover && !result.covers) {
    workspace.warn(warning("cover_art_lost", { format: result.format.toUpperCase() }));
  }
  if (clip.isTrimmed) return;
  ensure(result.subtitles.length === subtitles.length, "a subtitle track went missing");
  ensure(result.chapters > 0 || source.chapters === 0 || !container.chapters, "its chapters went missing");
}

function verifyPicture(source: MediaFacts, video: VideoTrack, result: PictureFacts, options: ConvertOptions): void {
  const shape = gifShape(video, options);
  ensureSize(result, result.format === "gif" ? shape : fitSize(video, options));
  // A picture in which nothing moves has no duration.
  if (result.duration === undefined) return;
  const after = { start: 0, end: result.duration };
  ensureLength(source, clipOf(video.end, options), video, after, 2 / shape.frameRate + frameSeconds(video));
}

function verifyAnimation(source: PictureFacts, result: MediaFacts, options: ConvertOptions): void {
  ensureSize(result, fitSize(source, options, 2));
  const duration = source.duration ?? 0;
  const { min } = lengthsWithin(clipOf(duration, options), { start: 0, end: duration }, 1 / (options.frame_rate ?? 25));
  ensure(result.duration >= min, "it came out too short");
}

function verifyResult(source: Facts, result: Facts, options: ConvertOptions, workspace: Workspace): void {
  ensure(result.family !== "media" || !result.isCutShort, "it is cut off");
  if (source.family === "picture" && result.family === "media") verifyAnimation(source, result, options);
  if (source.family !== "media") return;
  if (result.family === "media") verifyTracks(source, result, options, workspace);
  if (result.family === "picture" && source.video) verifyPicture(source, source.video, result, options);
}

export function verifyMedia({ source, results, options }: Outcome, workspace: Workspace): void {
  for (const { facts } of results) verifyResult(source.facts, facts, options, workspace);
}
