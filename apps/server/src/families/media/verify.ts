import type { ConvertOptions } from "@filewright/protocol";
import { clipOf } from "@filewright/protocol/rules/media/clip";
import type { MediaFacts, VideoTrack } from "@filewright/protocol/rules/media/facts";
import { fitSize, gifShape } from "@filewright/protocol/rules/media/frame-size";
import {
  ensureLength,
  ensureSize,
  frameSeconds,
  lengthsWithin,
  verifyTracks,
} from "@filewright/protocol/rules/media/verify";
import type { PictureFacts } from "@filewright/protocol/rules/picture/facts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import type { Facts } from "../facts.ts";
import { ensure, type Outcome } from "../family.ts";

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
  if (result.family === "media") verifyTracks(source, result, options, workspace.warn);
  if (result.family === "picture" && source.video) verifyPicture(source, source.video, result, options);
}

export function verifyMedia({ source, results, options }: Outcome, workspace: Workspace): void {
  for (const { facts } of results) verifyResult(source.facts, facts, options, workspace);
}
