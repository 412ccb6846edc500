import type { ConvertOptions } from "@filewright/protocol";
import { findFormat } from "@filewright/protocol/catalogue";
import type { MediaFacts } from "@filewright/protocol/rules/media/facts";
import { planMedia } from "@filewright/protocol/rules/media/plan";

/** What a fast machine encodes in one second: 240 frames of 1080p, or twenty minutes of sound. */
const PIXELS_PER_SECOND = 5e8;
const SOUND_SECONDS_PER_SECOND = 1200;

/** A lower bound. The file's size is no guide here, since 2 kB can play for ten hours. */
export function leastEncodingSeconds(facts: MediaFacts, target: string, options: ConvertOptions): number {
  if (!findFormat(target)?.container) return 0;
  const { video, audios, clip } = planMedia(facts, target, options);
  const { width = 0, height = 0, frameRate = 0 } = video?.encoding ?? {};
  // Without a fixed rate only the file's own frames are encoded, and a slide show has few.
  const forPictures = (width * height * frameRate) / PIXELS_PER_SECOND;
  const forSound = audios.filter(({ encoding }) => encoding).length / SOUND_SECONDS_PER_SECOND;
  return (clip.end - clip.start) * (forPictures + forSound);
}
