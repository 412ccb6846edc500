import { type Container, formatOf, type TextCodec } from "../../catalogue.ts";
import type { ConvertOptions } from "../../index.ts";
import { type AudioPlan, mainAudio, planAudio } from "./audio.ts";
import { type Clip, clipOf } from "./clip.ts";
import type { MediaFacts, SubtitleTrack, TimedTrack, VideoTrack } from "./facts.ts";
import { planVideo, type VideoPlan } from "./video.ts";

/** Which tracks reach the target, and how. The engine, the warnings and verify all use this plan. */
export interface MediaPlan {
  container: Container;
  clip: Clip;
  video?: VideoPlan;
  otherVideos: VideoPlan[];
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

/** The size is chosen for the first video track, and must not enlarge a smaller one. */
function withinSize(track: VideoTrack, options: ConvertOptions): ConvertOptions {
  const { width, height } = options;
  return { ...options, width: width && Math.min(width, track.width), height: height && Math.min(height, track.height) };
}

/** The plan's video tracks, in the result's order. */
export const videosOf = ({ video, otherVideos }: MediaPlan): VideoPlan[] => (video ? [video, ...otherVideos] : []);

export function planMedia(facts: MediaFacts, target: string, options: ConvertOptions, mayCopy = true): MediaPlan {
  const { container } = formatOf(target);
  if (!container) throw new Error(`Nothing writes "${target}".`);
  const picture = facts.video ?? undefined;
  const support = container.video;
  const others = (support?.hasSeveralTracks && facts.otherVideos) || [];
  const main = mainAudio(facts);
  const length = container.video || !container.audio.oneTrack ? facts.duration : (main?.end ?? 0);
  const clip = clipOf(length, options);

  // A copy can only be cut at a key frame, and would show what an edit list hides.
  const hasHiddenFrames = [picture, ...others].some((track) => track?.hasHiddenFrames);
  const copies = mayCopy && !clip.isTrimmed && (!hasHiddenFrames || Boolean(support?.hasEdits));
  const copiesPicture = ({ isReordered }: VideoTrack): boolean =>
    copies && !(isReordered && LACK_FRAME_TIMES.includes(facts.demuxer));
  const isInClip = ({ start, end }: TimedTrack): boolean => start < clip.end && end > clip.start;
  const isMuted = container.video && options.mute;
  const audios = facts.audios.filter(
    (track) => !isMuted && isInClip(track) && (!container.audio.oneTrack || track === main),
  );
  return {
    container,
    clip,
    video: picture && support && planVideo(picture, support, options, copiesPicture(picture)),
    otherVideos: others
      .filter(isInClip)
      .flatMap((track) => (support ? planVideo(track, support, withinSize(track, options), copiesPicture(track)) : [])),
    audios: audios.map((track) => {
      const needsPadding = container.video?.hasFixedRate && track.start > 0.05;
      return planAudio(track, container, options, copies && !needsPadding);
    }),
    // A copy would lack the line that is showing at the cut.
    subtitles: planSubtitles(facts, container, mayCopy && clip.start === 0),
  };
}
