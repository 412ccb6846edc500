import { AUDIO_CODECS } from "@filewright/protocol/rules/media/audio-codecs";
import { planMedia } from "@filewright/protocol/rules/media/plan";
import { cannotFit, type Goal, withoutEnlarging } from "@filewright/protocol/rules/prepare/goal";
import { factsOf, type StagedFile } from "../../families/facts.ts";
import { fitRecording, leastBytes, warnOfRecording } from "../compress/fit-recording.ts";
import { draft, type Work } from "../draft.ts";

/** Speech is clear at this bitrate. */
const FLOOR = { shortSide: 360, quality: 30, bitrate: 32 };

/** Converts sound or video, and lowers its bitrate until it fits. Tracks that need no change are copied. */
export async function prepareRecording(work: Work, file: StagedFile, wanted: Goal): Promise<StagedFile[]> {
  const facts = factsOf("media", file);
  const goal = { ...wanted, options: withoutEnlarging(facts, wanted.options), floor: FLOOR };
  const { target, maxBytes, options } = goal;
  const plan = planMedia(facts, target, options);
  const { video, clip, container } = plan;
  const isTooLarge = maxBytes < (file.size * (clip.end - clip.start)) / facts.duration;

  // Encoding a video takes long, so one that is surely too large is not tried as it is.
  let best =
    video?.encoding && isTooLarge && !options.width && !options.height ? undefined : await draft(work, file, goal);
  if (!best || best.size > maxBytes) {
    if (leastBytes(plan, goal) > maxBytes) throw cannotFit(maxBytes, leastBytes(plan, goal));
    if (!best || video || AUDIO_CODECS[container.audio.codec].bitrates) best = await fitRecording(work, file, goal);
  }
  if (best.size > maxBytes) throw cannotFit(maxBytes, best.size);
  warnOfRecording(work, file, goal, best);
  return best.files;
}
