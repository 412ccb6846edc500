import { stat } from "node:fs/promises";
import { factsOf } from "../../families/facts.ts";
import { type Clip, clipOf } from "../../families/media/clip.ts";
import type { VideoTrack } from "../../families/media/facts.ts";
import { fitSize, gifShape } from "../../families/media/frame-size.ts";
import { inputArguments, lengthArguments, runFfmpeg } from "../../families/media/run-ffmpeg.ts";
import type { Step, StepOutput } from "../engine.ts";
import { decoderArguments, pictureFilters } from "./picture-filters.ts";

/** One palette for the whole GIF means holding every frame until the end. Past this, each frame gets its own. */
const SHARED_PALETTE_PIXELS = 200e6;
/** Films often open on black. */
const STILL_SHARE = 1 / 3;

function videoOf({ input }: Step): VideoTrack {
  const { video } = factsOf("media", input);
  if (!video) throw new Error("The file has no video track.");
  return video;
}

function readArguments(step: Step, clip: Clip): string[] {
  const video = videoOf(step);
  const source = inputArguments(step.input.path, factsOf("media", step.input).demuxer, clip);
  // Before the input, so that reading stops there even while a palette waits for the last frame.
  return [...decoderArguments(video), ...lengthArguments(clip), ...source, "-map", `0:v:${video.ordinal}`];
}

export async function makeGif(step: Step): Promise<StepOutput[]> {
  const { options, workspace } = step;
  const video = videoOf(step);
  const clip = clipOf(video.end, options);
  const shape = gifShape(video, options);
  const seconds = clip.end - clip.start;
  const isShared = shape.width * shape.height * shape.frameRate * seconds <= SHARED_PALETTE_PIXELS;
  const [generate, use] = isShared ? ["stats_mode=full", "diff_mode=rectangle"] : ["stats_mode=single", "new=1"];
  const palette = `split[a][b];[a]palettegen=${generate}[p];[b][p]paletteuse=dither=bayer:bayer_scale=4:${use}`;
  const filters = [...pictureFilters(video, shape), "format=rgb24", palette].join(",");
  const path = workspace.pathFor("animation");
  await runFfmpeg(workspace, [...readArguments(step, clip), "-vf", filters, "-f", "gif", path], seconds);
  return [{ path }];
}

export async function takeStill(step: Step): Promise<StepOutput[]> {
  const { target, options, workspace } = step;
  const video = videoOf(step);
  const isPng = target.id === "png";
  const filters = pictureFilters(video, { ...fitSize(video, options), keepsTransparency: isPng });
  const quantiser = Math.round(2 + (100 - (options.quality ?? 95)) / 4);
  const [format, ...codec] = isPng
    ? [video.isTransparent ? "format=rgba" : "format=rgb24", "-c:v", "png", "-pred", "mixed", "-compression_level", "3"]
    : // JPEG has one colour matrix, and passing through RGB converts to it.
      ["format=rgb24,scale,format=yuvj420p", "-c:v", "mjpeg", "-q:v", String(quantiser)];
  const path = workspace.pathFor("still");
  const take = async (start: number, frames: string[]): Promise<boolean> => {
    const source = readArguments(step, { start, end: video.end, isTrimmed: false });
    const output = [...codec, ...frames, "-f", "image2", "-update", "1", path];
    await runFfmpeg(workspace, [...source, "-vf", [...filters, format].join(","), ...output]);
    return stat(path).then(Boolean, () => false);
  };
  const usual = video.start + (video.end - video.start) * STILL_SHARE;
  const { start } = clipOf(video.end, { trim_start: options.trim_start ?? usual });
  // No frame starts after that moment, so it shows the last one before it.
  if (!(await take(start, ["-frames:v", "1"]))) await take(0, ["-t", String(start + 1)]);
  return [{ path }];
}
