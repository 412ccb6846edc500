import type { AudioCodec } from "@filewright/protocol/catalogue";
import { type AudioEncoding, type AudioPlan, bitrateOf } from "@filewright/protocol/rules/media/audio";
import { mixFilters } from "../../decode/run-ffmpeg.ts";

/** The layouts that every player supports. Opus refuses others, and browsers reject them in AAC. */
const LAYOUTS = ["mono", "stereo", "3.0", "4.0", "5.0", "5.1", "6.1", "7.1"];
const SPECIAL_LAYOUTS: Partial<Record<AudioCodec, Record<number, string>>> = {
  opus: { 4: "quad" },
  vorbis: { 4: "quad" },
  alac: { 7: "6.1(back)", 8: "7.1(wide)" },
};

const ENCODERS: Partial<Record<AudioCodec, string>> = { mp3: "libmp3lame", opus: "libopus", vorbis: "libvorbis" };
/** The default for codecs with a good variable bitrate. */
const QUALITIES: Partial<Record<AudioCodec, number>> = { mp3: 2, vorbis: 5 };
const SAMPLE_FORMATS = { s16: "s16", s24: "s32", s32: "s32", f32: "flt", f64: "dbl" };
/** The MP2 encoder refuses any other. */
const MP2_BITRATES = [64, 96, 112, 128, 160, 192, 224, 256, 320, 384];

type Flags = Record<string, string | number | undefined>;

function losslessFlags({ codec, sampleType = "s16" }: AudioEncoding): Flags {
  if (codec.startsWith("pcm_")) return { c: codec.replace("_", `_${sampleType}`) };
  const isPlanar = codec === "alac" || codec === "wavpack";
  return {
    c: codec,
    sample_fmt: SAMPLE_FORMATS[sampleType] + (isPlanar ? "p" : ""),
    bits_per_raw_sample: sampleType === "s24" ? 24 : undefined,
  };
}

function lossyFlags(encoding: AudioEncoding, isForVideo: boolean): Flags {
  const { codec, bitrate } = encoding;
  const c = ENCODERS[codec] ?? codec;
  // MP3 of varying bitrate drifts from the picture in AVI.
  if (!bitrate && codec in QUALITIES && !(isForVideo && codec === "mp3")) return { c, q: QUALITIES[codec] };
  const wanted = bitrateOf(encoding, isForVideo);
  return { c, b: `${codec === "mp2" ? MP2_BITRATES.find((allowed) => allowed >= wanted) : wanted}k` };
}

/** The encoder and its settings, by the names of FFmpeg's options. */
export function encoderFlags(encoding: AudioEncoding, isForVideo: boolean): Flags {
  return encoding.sampleType ? losslessFlags(encoding) : lossyFlags(encoding, isForVideo);
}

interface AudioContext {
  isForVideo: boolean;
  /** The source's sound has timestamps, so it may have gaps. */
  mayHaveGaps: boolean;
  /** The target cannot store that the sound starts late. */
  padsStart: boolean;
}

/** For the output's audio track number `index`. */
export function audioArguments({ track, encoding }: AudioPlan, index: number, context: AudioContext): string[] {
  const map = ["-map", `0:a:${track.ordinal}`];
  if (!encoding) return [...map, `-c:a:${index}`, "copy"];
  const { codec, channels, sampleRate, sampleType } = encoding;
  const keepsLayout = sampleType && codec !== "alac" && channels === track.channels;
  const layout = SPECIAL_LAYOUTS[codec]?.[channels] ?? LAYOUTS[channels - 1];
  const resample = [
    `aresample=${sampleRate}`,
    ...(context.mayHaveGaps ? ["async=1"] : []),
    ...(context.padsStart ? ["first_pts=0"] : []),
    // Without it, a mix of many channels clips in codecs that work in floating point.
    ...(channels < track.channels ? ["rematrix_maxval=1"] : []),
  ].join(":");
  const flags: Flags = {
    ...encoderFlags(encoding, context.isForVideo),
    filter: [
      // This decoder stamps its frames with the time of a later packet, which would leave gaps.
      ...(track.codec === "wmalossless" && !context.isForVideo ? ["asetpts=N/SR/TB"] : []),
      ...mixFilters(track.channels, channels),
      resample,
      ...(keepsLayout ? [] : [`aformat=channel_layouts=${layout}`]),
    ].join(","),
  };
  const given = Object.entries(flags).filter(([, value]) => value !== undefined);
  return [...map, ...given.flatMap(([name, value]) => [`-${name}:a:${index}`, String(value)])];
}
