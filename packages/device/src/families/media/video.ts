import type { ConvertOptions } from "@filewright/protocol";
import type { VideoPlan } from "@filewright/protocol/rules/media/video";
import type { ConversionVideoOptions, VideoCodec } from "mediabunny";
import type { Mediabunny } from "./open.ts";

const DEFAULT_QUALITY = 70;

export const videoCodecOf = (codec: string): VideoCodec => (codec === "h264" ? "avc" : (codec as VideoCodec));

export function videoOptions(
  { encoding }: VideoPlan,
  { quality = DEFAULT_QUALITY }: ConvertOptions,
  { Quality }: Mediabunny,
): ConversionVideoOptions {
  if (!encoding) return {};
  const { codec, width, height, frameRate } = encoding;
  return {
    forceTranscode: true,
    codec: videoCodecOf(codec),
    width,
    height,
    fit: "fill",
    frameRate,
    quality: new Quality(quality / 100),
    // The frames themselves are turned, since not every player follows a stored rotation.
    allowTransformationMetadata: false,
  };
}
