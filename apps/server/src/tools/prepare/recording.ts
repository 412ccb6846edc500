import type { ConvertOptions } from "@filewright/protocol";
import { findLargestFitting, linearAxis, logAxis } from "@filewright/protocol/rules/find-largest-fitting";
import { AUDIO_CODECS } from "@filewright/protocol/rules/media/audio-codecs";
import type { VideoTrack } from "@filewright/protocol/rules/media/facts";
import { fitSize } from "@filewright/protocol/rules/media/frame-size";
import { planMedia } from "@filewright/protocol/rules/media/plan";
import type { StagedFile } from "../../families/facts.ts";
import { factsOf } from "../../families/facts.ts";
import { cannotFit, type Goal, withoutEnlarging } from "./rules.ts";
import { type Draft, draft, type Work } from "./source.ts";

/** In kbit/s. Speech is clear at the lowest. Below `stereo`, one channel sounds better than two. */
const SOUND = { lowest: 32, stereo: 64, inVideo: 96, highest: 320 };
const SOUND_SHARE_OF_VIDEO = 0.15;
const VIDEO = { minShortSide: 360, lowestQuality: 30, firstQuality: 60, highestQuality: 75 };
/** What H.264 needs for camera footage at the first quality. */
const BITS_PER_PIXEL = 0.06;
const VIDEO_QUALITY_AXIS = linearAxis(0.035);

type Attempt = (changes: ConvertOptions) => Promise<Draft>;

const soundAt = (bitrate: number): ConvertOptions => (bitrate < SOUND.stereo ? { bitrate, channels: 1 } : { bitrate });

function fitSound({ maxBytes: limit, options }: Goal, kilobits: number, attempt: Attempt): Promise<Draft> {
  const highest = options.bitrate ?? SOUND.highest;
  const range: [number, number] = [Math.min(SOUND.lowest, highest), highest];
  // MP3's bitrates are a fifth apart.
  const search = { limit, range, axis: logAxis(1), from: { value: kilobits, size: limit }, closeEnough: 0.85 };
  return findLargestFitting(search, (bitrate) => attempt(soundAt(bitrate)));
}

/** `share` is the limit over the size of the source. */
async function fitVideo(
  goal: Goal,
  video: VideoTrack,
  kilobits: number,
  share: number,
  attempt: Attempt,
): Promise<Draft> {
  const { maxBytes: limit, options } = goal;
  const soundRate = Math.max(SOUND.lowest, Math.min(SOUND.inVideo, kilobits * SOUND_SHARE_OF_VIDEO));
  const bitrate = Math.min(Math.floor(soundRate / 16) * 16, options.bitrate ?? SOUND.inVideo);
  const full = fitSize(video, options);
  const affordable = (1000 * (kilobits - bitrate)) / (options.frame_rate ?? video.frameRate) / BITS_PER_PIXEL;
  // A screen recording needs far fewer bits than footage, which its own size shows.
  const pixels = Math.max(affordable, video.width * video.height * share * 2);
  const leastScale = Math.min(1, VIDEO.minShortSide / Math.min(full.width, full.height));
  const scale = Math.min(1, Math.max(leastScale, Math.sqrt(pixels / (full.width * full.height))));
  const highest = options.quality ?? VIDEO.highestQuality;
  const atScale = (chosen: number): Promise<Draft> => {
    const size = { width: Math.round(full.width * chosen), height: Math.round(full.height * chosen) };
    const range: [number, number] = [Math.min(VIDEO.lowestQuality, highest), highest];
    const from = { value: VIDEO.firstQuality, size: limit };
    return findLargestFitting({ limit, range, axis: VIDEO_QUALITY_AXIS, from, closeEnough: 0.8 }, (quality) =>
      attempt({ ...soundAt(bitrate), ...size, quality }),
    );
  };
  const found = await atScale(scale);
  return found.size <= limit || scale === leastScale ? found : atScale(leastScale);
}

/** Converts sound or video, and lowers its bitrate until it fits. Tracks that need no change are copied. */
export async function prepareRecording(work: Work, file: StagedFile, wanted: Goal): Promise<StagedFile[]> {
  const facts = factsOf("media", file);
  const goal = { ...wanted, options: withoutEnlarging(facts, wanted.options) };
  const { target, maxBytes, options } = goal;
  const attempt: Attempt = (changes) => draft(work, file, { ...goal, options: { ...options, ...changes } });
  const { video, audios, clip, container } = planMedia(facts, target, options);
  const seconds = clip.end - clip.start;
  const kilobits = (maxBytes * 8) / 1000 / seconds;
  const share = maxBytes / ((file.size * seconds) / facts.duration);

  // Encoding a video takes long, so one that is surely too large is not tried as it is.
  let best = video?.encoding && share < 1 && !options.width && !options.height ? undefined : await attempt({});
  if (!best || best.size > maxBytes) {
    const leastKilobits = audios.length * Math.min(SOUND.lowest, options.bitrate ?? SOUND.lowest);
    if (kilobits < leastKilobits) throw cannotFit(maxBytes, (maxBytes * leastKilobits) / kilobits);
    if (video) best = await fitVideo(goal, video.track, kilobits, share, attempt);
    else if (!best || AUDIO_CODECS[container.audio.codec].bitrates) best = await fitSound(goal, kilobits, attempt);
  }
  if (best.size > maxBytes) throw cannotFit(maxBytes, best.size);
  best.warnings.forEach(work.workspace.warn);
  return best.files;
}
