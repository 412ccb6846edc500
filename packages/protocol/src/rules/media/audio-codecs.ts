import type { AudioCodec } from "../../catalogue.ts";
import type { SampleType } from "./facts.ts";

/** The limits of an audio codec. Bitrates are in kbit/s. */
export interface AudioLimits {
  channels: number;
  /** Any rate, where this is left out. */
  rates?: number[];
  /** The sample types that a lossless codec keeps, narrowest first. */
  keeps?: SampleType[];
  /** The lowest and highest bitrate of a lossy codec. */
  bitrates?(sampleRate: number, channels: number): [number, number];
}

const BROADCAST_RATES = [32_000, 44_100, 48_000];
const COMMON_RATES = [8000, 11_025, 12_000, 16_000, 22_050, 24_000, ...BROADCAST_RATES];
const PCM: AudioLimits = { channels: 64, keeps: ["s16", "s24", "s32", "f32", "f64"] };
const UP_TO_24_BITS: AudioLimits = { channels: 8, keeps: ["s16", "s24"] };

export const AUDIO_CODECS: Record<AudioCodec, AudioLimits> = {
  aac: {
    channels: 8,
    rates: [...COMMON_RATES, 88_200, 96_000],
    bitrates: (rate, channels) => [8 * channels, Math.floor((6 * rate * channels) / 1000)],
  },
  mp3: {
    channels: 2,
    rates: COMMON_RATES,
    bitrates: (rate) => (rate >= 32_000 ? [32, 320] : [8, rate >= 16_000 ? 160 : 64]),
  },
  opus: { channels: 8, rates: [48_000], bitrates: (_, channels) => [6 * channels, 256 * channels] },
  vorbis: {
    channels: 8,
    rates: COMMON_RATES,
    bitrates: (rate, channels) =>
      rate >= 32_000 ? [32 * channels, 190 * channels] : [16 * channels, (rate >= 16_000 ? 80 : 40) * channels],
  },
  wmav2: {
    channels: 2,
    rates: [22_050, ...BROADCAST_RATES],
    bitrates: (rate, channels) => [32 * channels, (rate > 22_050 ? 160 : 80) * channels],
  },
  mp2: { channels: 2, rates: BROADCAST_RATES, bitrates: (_, channels) => [32 * channels, 192 * channels] },
  ac3: { channels: 6, rates: BROADCAST_RATES, bitrates: (_, channels) => [32 * channels, 640] },
  eac3: { channels: 6, rates: BROADCAST_RATES, bitrates: (_, channels) => [32 * channels, 640] },
  flac: UP_TO_24_BITS,
  alac: UP_TO_24_BITS,
  tta: UP_TO_24_BITS,
  wavpack: { channels: 8, keeps: ["s16", "s24", "s32", "f32"] },
  pcm_le: PCM,
  pcm_be: PCM,
};
