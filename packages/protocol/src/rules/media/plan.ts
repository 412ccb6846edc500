import { type Container, formatOf, type TextCodec } from "../../catalogue.ts";
import type { ConvertOptions } from "../../index.ts";
import { type AudioPlan, mainAudio, planAudio } from "./audio.ts";
import { type Clip, clipOf } from "./clip.ts";
import type { MediaFacts, SubtitleTrack, TimedTrack } from "./facts.ts";
import { planVideo, type VideoPlan } from "./video.ts";

/** Which tracks reach the target, and how. The engine, the warnings and verify all use this plan. */
export interface MediaPlan {
  container: Container;
  clip: Clip;
  video?: VideoPlan;
  audios: AudioPlan[];
  /** A track that is copied has no `codec`. */
  subtitles: { track: SubtitleTrack; codec?: TextCodec }[];
}

/** These store frames in decoding order, without the times at which to show them. */
const LACK_FRAME_TIMES = ["avi", "h264", "hevc", "mpegvideo"];

const TEXT_CODECS: TextCodec[] = ["subrip", "ass", "webvtt", "mov_text"];

function planSubtitles(
  { subtitles }: MediaFacts,
  { subtitles: support }: Container,
  mayCopy: boolean,
): MediaPlan["subtitles"] {
  if (!support) return [];
  return subtitles.flatMap((track) => {
    if (!support.copies.includes(track.codec)) return track.isText ? { track, codec: support.codec } : [];
    return { track, codec: mayCopy ? undefined : TEXT_CODECS.find((codec) => codec === track.codec) };
  });
}

export function planMedia(facts: MediaFacts, target: string, options: ConvertOptions, mayCopy = true): MediaPlan {
  const { container } = formatOf(target);
  if (!container) throw new Error(`Nothing writes "${target}".`);
  const picture = facts.video ?? undefined;
  const main = mainAudio(facts);
  const length = container.video || !container.audio.oneTrack ? facts.duration : (main?.end ?? 0);
  const clip = clipOf(length, options);

  // A copy can only be cut at a key frame, and would show what an edit list hides.
  const copies = mayCopy && !clip.isTrimmed && (!picture?.hasHiddenFrames || Boolean(container.video?.hasEdits));
  const hasFrameTimes = !(picture?.isReordered && LACK_FRAME_TIMES.includes(facts.demuxer));
  const isInClip = ({ start, end }: TimedTrack): boolean => start < clip.end && end > clip.start;
  const isMuted = container.video && options.mute;
  const audios = facts.audios.filter(
    (track) => !isMuted && isInClip(track) && (!container.audio.oneTrack || track === main),
  );
  return {
    container,
    clip,
    video: picture && container.video && planVideo(picture, container.video, options, copies && hasFrameTimes),
    audios: audios.map((track) => {
      const needsPadding = container.video?.hasFixedRate && track.start > 0.05;
      return planAudio(track, container, options, copies && !needsPadding);
    }),
    // A copy would lack the line that is showing at the cut.
    subtitles: planSubtitles(facts, container, mayCopy && clip.start === 0),
  };
}
