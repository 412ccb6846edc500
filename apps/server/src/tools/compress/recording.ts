import type { ConvertOptions } from "@filewright/protocol";
import { formatOf, type ParsedToolOptions, warning } from "@filewright/protocol/catalogue";
import { AUDIO_CODECS } from "@filewright/protocol/rules/media/audio-codecs";
import type { MediaFacts } from "@filewright/protocol/rules/media/facts";
import { planMedia } from "@filewright/protocol/rules/media/plan";
import { factsOf, type StagedFile } from "../../families/facts.ts";
import { type Draft, draft } from "../draft.ts";
import type { ToolRun } from "../tool.ts";
import { fitRecording, leastBytes, soundAt, warnOfRecording } from "./fit-recording.ts";
import { isWorthTheLoss } from "./is-worth-the-loss.ts";

type Level = ParsedToolOptions<"compress">["level"];

/** `bitrate` is for two channels, in kbit/s. `share` is the most that lossy sound keeps of its own bitrate. */
const LEVELS = {
  low: { quality: 70, shortSide: 2160, bitrate: 192, share: 0.8 },
  medium: { quality: 58, shortSide: 1080, bitrate: 128, share: 0.65 },
  high: { quality: 42, shortSide: 720, bitrate: 64, share: 0.5 },
};
const FLOOR = { shortSide: 240, quality: 10, bitrate: 16 };
/** In kbit/s. The sound of a video below this is small already, and no level goes below `perChannel`. */
const BITRATES = { smallVideo: 1000, perChannel: 32 };

/** A recording keeps its format, unless that format cannot be written with less quality. */
export function recordingTarget({ format, video, audios }: MediaFacts): string {
  const { container } = formatOf(format);
  if (video && formatOf(format).kind === "video") return container?.video ? format : "mp4";
  if (container && AUDIO_CODECS[container.audio.codec].bitrates) return format;
  return audios.some(({ channels }) => channels > 2) ? "m4a" : "mp3";
}

export function optionsAtLevel(facts: MediaFacts, size: number, level: Level): ConvertOptions {
  const { quality, shortSide, bitrate, share } = LEVELS[level];
  const plan = planMedia(facts, recordingTarget(facts), {});
  const kilobits = (size * 8) / 1000 / facts.duration;
  const channels = Math.max(...facts.audios.map((track) => track.channels));
  const usual = (bitrate * channels) / 2;
  if (!plan.video) {
    // Only the strongest level may cost a recording its channels.
    const least = BITRATES.perChannel * (level === "high" ? 1 : channels);
    const lower = Math.max(least, (kilobits * share) / plan.audios.length);
    return soundAt(plan, Math.round(Math.min(usual, lower)));
  }
  const { width, height } = plan.video.track;
  return {
    quality,
    ...(Math.min(width, height) > shortSide && { [width < height ? "width" : "height"]: shortSide }),
    ...(kilobits > BITRATES.smallVideo && soundAt(plan, usual)),
  };
}

export async function compressRecording(run: ToolRun<"compress">, file: StagedFile): Promise<StagedFile> {
  const { max_bytes: maxBytes = Number.POSITIVE_INFINITY, level } = run.options;
  const facts = factsOf("media", file);
  const target = recordingTarget(facts);
  const fit = { target, options: {}, maxBytes, floor: FLOOR };
  const atLevel = (chosen: Level): Promise<Draft> =>
    draft(run, file, { target, options: optionsAtLevel(facts, file.size, chosen) });

  async function within(): Promise<Draft> {
    const mayFit = leastBytes(planMedia(facts, target, {}), fit) < maxBytes;
    const found = mayFit && (await fitRecording(run, file, fit));
    // If the limit cannot be met, the coarsest result would be of no use.
    return found && found.size <= maxBytes ? found : atLevel("high");
  }

  let best = await (maxBytes < file.size ? within() : atLevel(level));
  if (!isWorthTheLoss(best.size, file.size, maxBytes)) {
    if (!facts.hasLocation) return file;
    // A copy of the tracks has no location.
    best = await draft(run, file, fit);
  }
  const [result] = best.files;
  if (!result || result.size > file.size) return file;
  // The options were ours, so their adjustment is no news to the user.
  const warnings = best.warnings.filter(({ code }) => code !== "option_adjusted");
  warnOfRecording(run, file, fit, { ...best, warnings });
  if (target !== facts.format) {
    run.workspace.warn(warning("format_changed", { from: facts.format.toUpperCase(), to: target.toUpperCase() }));
  }
  return result;
}
