import type { VideoTrack } from "@filewright/protocol/rules/media/facts";
import type { Size } from "@filewright/protocol/rules/picture/geometry";
import { matrixOf } from "./colours.ts";
import { dolbyVisionRefusal } from "./dolby-vision.ts";

/** HDR's reference white, 203 nits, becomes the screen's white, and what is brighter is rolled off. */
const toneMap = (transfer: string): string =>
  [
    `zscale=tin=${transfer}:pin=bt2020:min=bt2020nc:t=linear:npl=203`,
    "format=gbrpf32le",
    "zscale=p=bt709",
    "tonemap=mobius:param=0.5:desat=0",
    "zscale=t=bt709:m=bt709:r=tv",
    "format=yuv420p",
  ].join(",");

const ON_WHITE =
  "format=rgba,split[back][front];[back]lutrgb=r=255:g=255:b=255:a=255[white];[white][front]overlay=format=rgb";

interface FrameOptions extends Size {
  frameRate?: number;
  keepsTransparency?: boolean;
  /** Scaling straight to RGB keeps the colour of each pixel, which 4:2:0 would share among four. */
  endsInRgb?: boolean;
}

/** Filters that give progressive SDR frames with square pixels. FFmpeg has already applied the rotation. */
export function pictureFilters(
  track: VideoTrack,
  { width, height, frameRate, keepsTransparency, endsInRgb }: FrameOptions,
): string[] {
  if (track.needsDolbyVision) throw dolbyVisionRefusal();
  const even = (side: number): number => side + (side % 2);
  return [
    ...(track.isRgb || track.hdr ? [] : [`setparams=colorspace=${matrixOf(track)}`]),
    ...(track.isInterlaced ? ["bwdif=mode=send_frame"] : []),
    ...(frameRate ? [`fps=${frameRate}:start_time=0`] : []),
    ...(track.isTransparent && !keepsTransparency ? [ON_WHITE] : []),
    // Tone-mapping is slow, so it comes after shrinking. It needs even sides.
    ...(track.hdr ? [`scale=${even(width)}:${even(height)}`, toneMap(track.hdr)] : []),
    `scale=${width}:${height}${endsInRgb ? ":flags=bicubic+accurate_rnd+full_chroma_int" : ""}`,
    "setsar=1",
  ];
}
