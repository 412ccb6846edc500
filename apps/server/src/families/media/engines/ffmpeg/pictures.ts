import { clipOf } from "@filewright/protocol/rules/media/clip";
import type { VideoTrack } from "@filewright/protocol/rules/media/facts";
import { fitSize, gifShape } from "@filewright/protocol/rules/media/frame-size";
import type { Step, StepOutput } from "../../../engine.ts";
import { factsOf } from "../../../facts.ts";
import { decoderArguments } from "../../decode/decoder-arguments.ts";
import { inputArguments, runFfmpeg } from "../../decode/run-ffmpeg.ts";
import { rgbFilters } from "./colours.ts";
import { pictureFilters } from "./picture-filters.ts";
import { seekPictureArguments } from "./seek.ts";

/** One palette for the whole GIF keeps every frame in memory. Above this size, each frame gets its own palette. */
const SHARED_PALETTE_PIXELS = 200e6;
/** Counting colours takes longer than all the rest, so a GIF of this many frames gets its palette from a sample. */
const SAMPLED_FRAMES = 32;
const SAMPLED_HEIGHT = 64;
/** Every eighth row, starting elsewhere in each frame, so that a thin line is counted too. */
const SAMPLE_ROWS = "crop=iw:ih-7:0:mod(n*3\\,8),field,field,field";
/** Videos often begin with black frames. */
const STILL_SHARE = 1 / 3;
/** High enough to find the frame that is shown at any moment. */
const STILL_RATE = 1000;

/** JPEG has one colour matrix, and passing through RGB converts to it. */
const JPEG_COLOURS = ["scale=out_color_matrix=bt601", "format=yuvj420p"];

function pngFormat({ bits = 8, hdr, isTransparent }: VideoTrack): string {
  if (bits > 8 && !hdr) return isTransparent ? "rgba64be" : "rgb48be";
  return isTransparent ? "rgba" : "rgb24";
}

function videoOf({ input }: Step): VideoTrack {
  const { video } = factsOf("media", input);
  if (!video) throw new Error("The file has no video track.");
  return video;
}

function readArguments({ input }: Step, video: VideoTrack, start: number): string[] {
  const { demuxer } = factsOf("media", input);
  const source = [...seekPictureArguments(demuxer, start), ...inputArguments(input.path, demuxer)];
  return [...decoderArguments(video), ...source, "-map", `0:v:${video.ordinal}`];
}

export async function makeGif(step: Step): Promise<StepOutput[]> {
  const { options, workspace } = step;
  const video = videoOf(step);
  const clip = clipOf(video.end, options);
  const shape = gifShape(video, options);
  const seconds = clip.end - clip.start;
  const isShared = shape.width * shape.height * shape.frameRate * seconds <= SHARED_PALETTE_PIXELS;
  const [generate, use] = isShared ? ["stats_mode=full", "diff_mode=rectangle"] : ["stats_mode=single", "new=1"];
  const isSampled = isShared && shape.frameRate * seconds >= SAMPLED_FRAMES && shape.height >= SAMPLED_HEIGHT;
  const count = [...(isSampled ? [SAMPLE_ROWS] : []), `palettegen=${generate}`].join(",");
  const palette = `split[a][b];[a]${count}[p];[b][p]paletteuse=dither=bayer:bayer_scale=4:${use}`;
  const cut = `trim=end=${seconds.toFixed(6)}`;
  const frames = pictureFilters(video, { ...shape, endsInRgb: true });
  const filters = [...frames, cut, ...rgbFilters(video, "bgra"), palette].join(",");
  const path = workspace.pathFor("animation");
  await runFfmpeg(workspace, [...readArguments(step, video, clip.start), "-vf", filters, "-f", "gif", path], seconds);
  return [{ path }];
}

export async function takeStill(step: Step): Promise<StepOutput[]> {
  const { target, options, workspace } = step;
  const video = videoOf(step);
  const isPng = target.id === "png";
  const filters = pictureFilters(video, {
    ...fitSize(video, options),
    frameRate: STILL_RATE,
    keepsTransparency: isPng,
    endsInRgb: true,
  });
  const quantiser = Math.round(2 + (100 - (options.quality ?? 95)) / 4);
  const codec = isPng
    ? ["-c:v", "png", "-pred", "mixed", "-compression_level", "3"]
    : ["-c:v", "mjpeg", "-q:v", String(quantiser)];
  const colours = isPng ? rgbFilters(video, pngFormat(video)) : [...rgbFilters(video, "rgb24"), ...JPEG_COLOURS];
  const path = workspace.pathFor("still");
  const usual = video.start + (video.end - video.start) * STILL_SHARE;
  const { start } = clipOf(video.end, { trim_start: options.trim_start ?? usual });
  const output = ["-vf", [...filters, ...colours].join(","), ...codec, "-frames:v", "1", "-f", "image2pipe", path];
  await runFfmpeg(workspace, [...readArguments(step, video, start), ...output]);
  return [{ path }];
}
