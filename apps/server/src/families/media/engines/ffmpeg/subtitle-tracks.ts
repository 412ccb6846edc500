import { join } from "node:path";
import type { Clip } from "@filewright/protocol/rules/media/clip";
import type { SubtitleTrack } from "@filewright/protocol/rules/media/facts";
import type { MediaPlan } from "@filewright/protocol/rules/media/plan";
import { damagedFile, ServiceError } from "../../../../errors.ts";
import type { Step, StepOutput } from "../../../engine.ts";
import { factsOf } from "../../../facts.ts";
import { convertSubtitles, describeSubtitles, type SubtitleSource } from "../../../subtitle/pipeline/convert.ts";
import { inputArguments } from "../../decode/run-ffmpeg.ts";
import type { Additions } from "./tags.ts";
import { callTracksWorker } from "./tracks-worker.ts";

/** The file from which FFmpeg makes a track in each codec. */
const TRACK_INPUTS = {
  subrip: { format: "srt", demuxer: "srt", encoder: "copy" },
  webvtt: { format: "vtt", demuxer: "webvtt", encoder: "copy" },
  ass: { format: "ass", demuxer: "ass", encoder: "copy" },
  mov_text: { format: "mov_text", demuxer: "ass", encoder: "mov_text" },
};

/**
 * FFmpeg's own conversion shows vector shapes and comments as text, drops speakers, and mistakes some text for tags.
 */
async function extractTracks<Entry extends { track: SubtitleTrack }>(
  { input, workspace }: Step,
  entries: Entry[],
  clip?: Clip,
): Promise<(Entry & { source: SubtitleSource })[]> {
  if (entries.length === 0) return [];
  const ordinals = entries.map(({ track }) => track.ordinal);
  const times = clip?.isTrimmed ? { start: clip.start, end: clip.end } : { start: 0 };
  const request = { action: "extractSubtitles", ordinals, ...times } as const;
  const { result: formats, folder } = await callTracksWorker<string[]>(workspace, input.path, request);
  return entries.map((entry, index) => {
    const format = formats?.[index];
    if (!format) throw damagedFile(input.facts.format.toUpperCase());
    return { ...entry, source: { path: join(folder, String(entry.track.ordinal)), format } };
  });
}

/** A file for each text track of a video, labelled with its language. */
export async function extractSubtitles(step: Step): Promise<StepOutput[]> {
  const { input, target, workspace } = step;
  const texts = factsOf("media", input).subtitles.flatMap((track) => (track.isText ? { track } : []));
  const outputs: StepOutput[] = [];
  for (const { track, source } of await extractTracks(step, texts)) {
    if ((await describeSubtitles(workspace, source)).cues === 0) continue;
    outputs.push({ path: await convertSubtitles(workspace, source, target.id), label: track.language ?? undefined });
  }
  if (outputs.length === 0) throw new ServiceError("empty_file", "This video's subtitle tracks have no text.");
  return outputs;
}

function labelArguments({ language, title, roles = [] }: SubtitleTrack, index: number): string[] {
  const labels = Object.entries({ language, title }).filter(([, value]) => value);
  return [
    ...labels.flatMap(([name, value]) => [`-metadata:s:s:${index}`, `${name}=${value}`]),
    ...[`-disposition:s:${index}`, roles.join("+") || "0"],
  ];
}

/** The subtitle tracks of a converted video. Those that are not copied become inputs, numbered from `firstInput`. */
export async function subtitleArguments(step: Step, plan: MediaPlan, firstInput: number): Promise<Additions> {
  const written = plan.subtitles.flatMap(({ track, codec }) => (codec ? { track, ...TRACK_INPUTS[codec] } : []));
  const inputs: string[][] = [];
  for (const { source, format, demuxer } of await extractTracks(step, written, plan.clip)) {
    inputs.push(inputArguments(await convertSubtitles(step.workspace, source, format), demuxer));
  }
  const output = plan.subtitles.flatMap(({ track, codec }, index) => {
    if (!codec) return ["-map", `0:s:${track.ordinal}`, `-c:s:${index}`, "copy"];
    const input = firstInput + written.findIndex((entry) => entry.track === track);
    return ["-map", `${input}:s:0`, `-c:s:${index}`, TRACK_INPUTS[codec].encoder, ...labelArguments(track, index)];
  });
  return { inputs, output };
}
