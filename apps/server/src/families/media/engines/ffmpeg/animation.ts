import type { MediaFacts } from "@filewright/protocol/rules/media/facts";
import type { PictureFacts } from "@filewright/protocol/rules/picture/facts";

/** Describes an animated picture as the silent video that FFmpeg reads it as. */
export function asRecording({ format, width, height, frames, duration = 0, transparent }: PictureFacts): MediaFacts {
  const frameRate = frames / duration;
  const look = { isTurned: false, isAnamorphic: false, isRgb: true, isTransparent: transparent, pixelFormat: "bgra" };
  return {
    family: "media",
    format,
    demuxer: format,
    duration,
    videoTracks: 1,
    video: {
      ordinal: 0,
      codec: format,
      start: 0,
      end: duration,
      width,
      height,
      frameRate,
      lastFrameSeconds: 0,
      ...look,
    },
    audios: [],
    subtitles: [],
    unreadable: 0,
    attachments: 0,
    chapters: 0,
  };
}

/** A constant frame rate keeps the pause on the last frame, which containers otherwise shorten. */
export function constantRate({ frames, duration = 0 }: PictureFacts): number {
  const average = Math.round(frames / duration);
  if (average > 25) return 50;
  // Slow animations mostly count in tenths of a second, which 20 frames a second divide evenly.
  return average <= 10 || average === 20 ? 20 : 25;
}
