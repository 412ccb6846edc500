import type { AudioTrack, SampleType, TimedTrack, VideoTrack } from "@filewright/protocol/rules/media/facts";
import { numberAt } from "@filewright/protocol/rules/picture/bytes";
import type { InputAudioTrack, InputTrack, InputVideoTrack } from "mediabunny";
import type { Mediabunny } from "./open.ts";
import type { Survey } from "./survey.ts";

/** What this browser can do with a track. */
export interface Decodable {
  canDecode: boolean;
}

export interface DeviceVideoTrack extends VideoTrack, Decodable {
  hasDolbyVision: boolean;
}

const DOLBY_VISION_UNIT = 62;
const HDR_TRANSFERS: Record<string, VideoTrack["hdr"]> = { pq: "smpte2084", hlg: "arib-std-b67" };
const WIDE_PRIMARIES = ["bt2020", "smpte432"];
const PACKETS_FOR_RATE = 120;

/** The shared rules name codecs as FFmpeg does. */
function codecName(codec: string): string {
  const [, type, order] = /^pcm-([sf]\d\d)(be)?$/.exec(codec) ?? [];
  return type ? `pcm_${type}${order ?? "le"}` : codec === "avc" ? "h264" : codec.replace("-", "_");
}

/** `origin` is the time at which the recording starts. */
async function timedFacts(track: InputTrack, origin: number): Promise<TimedTrack & Decodable> {
  return {
    ordinal: track.number - 1,
    codec: codecName((await track.getCodec()) ?? ""),
    start: Math.max((await track.getFirstTimestamp()) - origin, 0),
    end: (await track.computeDuration()) - origin,
    canDecode: await track.canDecode(),
  };
}

export async function audioFacts(
  track: InputAudioTrack,
  origin: number,
  { sampleBits }: Survey,
): Promise<AudioTrack & Decodable> {
  const timed = await timedFacts(track, origin);
  const isLossless = /^(pcm_|flac)/.test(timed.codec);
  const bits = (isLossless && sampleBits[timed.ordinal]) || 16;
  const ownType = /^pcm_([sf](?:24|32|64))/.exec(timed.codec)?.[1] as SampleType | undefined;
  return {
    ...timed,
    channels: await track.getNumberOfChannels(),
    sampleRate: await track.getSampleRate(),
    isLossless,
    sampleType: ownType ?? (bits > 24 ? "s32" : bits > 16 ? "s24" : "s16"),
    isDefault: (await track.getDisposition()).default,
  };
}

/** An H.265 frame is a row of units, each after its length. Dolby's unit stays if a program drops Dolby's header. */
function hasDolbyVisionUnit(frame: Uint8Array = new Uint8Array()): boolean {
  for (let at = 0; at < frame.length; at += 4 + numberAt(frame, at, 4)) {
    if (numberAt(frame, at + 4, 1) >> 1 === DOLBY_VISION_UNIT) return true;
  }
  return false;
}

export async function videoFacts(
  track: InputVideoTrack,
  origin: number,
  { picture, isDolbyVision }: Survey,
  { EncodedPacketSink }: Mediabunny,
): Promise<DeviceVideoTrack> {
  const timed = await timedFacts(track, origin);
  const { transfer, primaries, matrix } = await track.getColorSpace();
  const { num, den } = await track.getPixelAspectRatio();
  const packets = new EncodedPacketSink(track);
  const last = await packets.getPacket(Number.POSITIVE_INFINITY, { metadataOnly: true });
  const hasDolbyVision =
    isDolbyVision || (timed.codec === "hevc" && hasDolbyVisionUnit((await packets.getFirstPacket())?.data));
  // Only a Dolby Vision video that has an ordinary picture names a matrix. A browser shows any other purple and green.
  const needsDolbyVision = hasDolbyVision && !matrix;
  return {
    ...timed,
    ...picture,
    hasDolbyVision,
    needsDolbyVision,
    canDecode: timed.canDecode && !needsDolbyVision,
    width: await track.getDisplayWidth(),
    height: await track.getDisplayHeight(),
    isTurned: (await track.getRotation()) !== 0 || (await track.getFlip()),
    isAnamorphic: num !== den,
    frameRate: (await track.computePacketStats(PACKETS_FOR_RATE)).averagePacketRate || 25,
    lastFrameSeconds: last?.duration ?? 0,
    hdr: HDR_TRANSFERS[transfer ?? ""],
    wideGamut: WIDE_PRIMARIES.find((name) => name === (primaries as string)),
    isTransparent:
      ["vp8", "vp9"].includes(timed.codec) &&
      (await track.canBeTransparent()) &&
      last?.sideData.alphaByteLength !== undefined,
    hasHiddenFrames: (await track.getFirstTimestamp()) < 0,
  };
}
