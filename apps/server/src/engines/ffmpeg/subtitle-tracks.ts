import { stat } from "node:fs/promises";
import { ServiceError } from "../../errors.ts";
import { factsOf } from "../../families/facts.ts";
import { inputArguments, runFfmpeg } from "../../families/media/run-ffmpeg.ts";
import type { Step, StepOutput } from "../engine.ts";

export const SUBTITLE_MUXERS: Record<string, string> = { srt: "srt", vtt: "webvtt", ass: "ass" };

/** A file for each text track of a video, labelled with its language. */
export async function extractSubtitles({ input, target, workspace }: Step): Promise<StepOutput[]> {
  const { subtitles, demuxer, duration } = factsOf("media", input);
  const muxer = SUBTITLE_MUXERS[target.id] ?? target.id;
  const tracks = subtitles
    .filter(({ isText }) => isText)
    .map((track) => ({ ...track, path: workspace.pathFor("subtitles") }));
  const outputs = tracks.flatMap(({ ordinal, codec, path }) => {
    // MP4 names a font and size for every line, which is noise in any other format.
    const encoder = codec === "mov_text" && target.id === "srt" ? "text" : muxer;
    return ["-map", `0:s:${ordinal}`, "-c:s", encoder, "-f", muxer, path];
  });
  await runFfmpeg(workspace, [...inputArguments(input.path, demuxer), ...outputs], duration);
  const sizes = await Promise.all(tracks.map(async ({ path }) => (await stat(path)).size));
  const filled = tracks.filter((_, index) => sizes[index]);
  if (filled.length === 0) throw new ServiceError("empty_file", "This video's subtitle tracks are empty.");
  return filled.map(({ path, language }) => ({ path, label: language ?? undefined }));
}
