import { CONVERT_OPTIONS, type Container, type VideoCodec } from "../../catalogue.ts";
import type { ConvertOptions } from "../../index.ts";
import { ServiceError } from "../errors.ts";
import type { Size } from "../picture/geometry.ts";
import type { VideoTrack } from "./facts.ts";
import { fitSize } from "./frame-size.ts";

type VideoSupport = NonNullable<Container["video"]>;

interface VideoEncoding extends Size {
  codec: VideoCodec;
  /** Left out where each frame keeps its own time. */
  frameRate?: number;
  keepsTransparency: boolean;
  bits: 8 | 10;
}

export interface VideoPlan {
  track: VideoTrack;
  /** Left out for a track that is copied. */
  encoding?: VideoEncoding;
}

const PAUSE_SECONDS = 0.25;
const DEEP_CODECS: VideoCodec[] = ["hevc", "vp9", "av1"];
const MPEG_RATES = [24_000 / 1001, 24, 25, 30_000 / 1001, 30, 50, 60_000 / 1001, 60];

function fits(track: VideoTrack, support: VideoSupport, { codec }: ConvertOptions): boolean {
  if (codec ? codec !== track.codec : !support.copies.includes(track.codec)) return false;
  if ((track.isTurned && !support.hasEdits) || (track.isAnamorphic && !support.hasPixelShape)) return false;
  // A user who asks for a newer codec has a player that supports its features.
  if (!support.isPlain || track.codec !== "h264") return true;
  const isEven = track.height % 2 === 0 && (track.isAnamorphic || track.width % 2 === 0);
  return /^yuvj?420p$/.test(track.pixelFormat) && isEven && !track.hdr && !track.isInterlaced;
}

function rateFor(
  track: VideoTrack,
  support: VideoSupport,
  codec: VideoCodec,
  options: ConvertOptions,
): number | undefined {
  const isCut = options.trim_start || options.trim_end;
  // An encoder gives the last frame a normal length, so a final pause, or a trimmed one, needs repeated frames.
  const endsOnPause = track.lastFrameSeconds > PAUSE_SECONDS + 1 / track.frameRate;
  const rate = options.frame_rate ?? (support.hasFixedRate || endsOnPause || isCut ? track.frameRate : undefined);
  if (!rate || codec !== "mpeg2video") return rate;
  return MPEG_RATES.find((allowed) => allowed >= rate - 0.01) ?? 60;
}

export function planVideo(
  track: VideoTrack,
  support: VideoSupport,
  options: ConvertOptions,
  mayCopy: boolean,
): VideoPlan {
  const codec = options.codec ?? support.codecs[0];
  if (!support.codecs.includes(codec)) {
    const message = `This format cannot hold the codec “${codec}”. Choose ${support.codecs.join(" or ")}.`;
    const supported = CONVERT_OPTIONS.codec.choices.filter(({ value }) => support.codecs.includes(value));
    const codecs = supported.map(({ label }) => label).join(", ");
    const visitor_text = `This format cannot hold that codec. Choose from: ${codecs}.`;
    throw new ServiceError("invalid_request", message, { option: "codec", reason: "codec", codecs, visitor_text });
  }
  const { width, height } = fitSize(track, options);
  const isUnchanged = !options.quality && !options.frame_rate && width === track.width && height === track.height;
  if (mayCopy && isUnchanged && fits(track, support, options)) return { track };
  const keepsTransparency = track.isTransparent && support.codecs[0] === "vp9" && codec === "vp9";
  const canBeDeep = (DEEP_CODECS.includes(codec) || (codec === "h264" && support.hasDeepH264)) && !keepsTransparency;
  return {
    track,
    encoding: {
      codec,
      ...fitSize(track, options, 2),
      frameRate: rateFor(track, support, codec, options),
      keepsTransparency,
      bits: canBeDeep && !track.hdr && (track.bits ?? 8) > 8 ? 10 : 8,
    },
  };
}
