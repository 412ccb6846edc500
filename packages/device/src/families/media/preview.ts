import { planPlayback } from "@filewright/protocol/rules/media/playback";
import type { KnownFile, Look } from "../family.ts";
import type { RecordingFacts } from "./inspect.ts";
import { withRecording } from "./open.ts";

const THUMBNAIL_SIDE = 320;

/** The picture a little after the start, since many videos fade in from black. */
export async function firstFrame({ content, facts }: KnownFile<RecordingFacts>): Promise<Blob | undefined> {
  const { video, origin } = facts;
  // Mediabunny decodes transparency in Workers of its own, and starting one here can freeze Firefox.
  if (!video?.canDecode || video.isTransparent) return undefined;
  return withRecording(content, async (input, { CanvasSink }) => {
    const [track] = await input.getVideoTracks();
    const size = { [video.width > video.height ? "width" : "height"]: THUMBNAIL_SIDE };
    const frame = track && (await new CanvasSink(track, size).getCanvas(origin + Math.min(1, video.end / 2)));
    return (frame?.canvas as OffscreenCanvas | undefined)?.convertToBlob({ type: "image/jpeg" });
  });
}

/** A recording that browsers play is shown as it is. */
export async function lookOf({ content, facts }: KnownFile<RecordingFacts>): Promise<Look> {
  const playback = planPlayback(facts);
  if (!("type" in playback)) return { kind: "none" };
  const { video } = facts;
  const typed = content.slice(0, content.size, playback.type);
  return video
    ? { kind: "video", content: typed, size: { width: video.width, height: video.height } }
    : { kind: "audio", content: typed };
}
