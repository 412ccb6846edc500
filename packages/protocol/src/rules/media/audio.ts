import type { AudioCodec, Container } from "../../catalogue.ts";
import type { ConvertOptions } from "../../index.ts";
import { AUDIO_CODECS, type AudioLimits } from "./audio-codecs.ts";
import type { AudioTrack, MediaFacts, SampleType } from "./facts.ts";

export interface AudioEncoding {
  codec: AudioCodec;
  channels: number;
  sampleRate: number;
  /** Only for a lossless codec. */
  sampleType?: SampleType;
  /** Only where one was asked for and the codec is lossy. */
  bitrate?: number;
}

export interface AudioPlan {
  track: AudioTrack;
  /** Left out for a track that is copied. */
  encoding?: AudioEncoding;
}

/** The track that a player would pick. */
export function mainAudio({ audios }: MediaFacts): AudioTrack | undefined {
  return audios.find(({ isDefault }) => isDefault) ?? audios[0];
}

/** The next higher rate that the codec supports, so that nothing audible is lost, or else its highest. */
function allowedRate(wanted: number, { rates }: AudioLimits): number {
  return rates ? (rates.find((rate) => rate >= wanted) ?? Math.max(...rates)) : wanted;
}

function encodingFor(track: AudioTrack, codec: AudioCodec, options: ConvertOptions): AudioEncoding {
  const limits = AUDIO_CODECS[codec];
  const channels = Math.min(options.channels ?? track.channels, limits.channels);
  const sampleRate = allowedRate(options.sample_rate ?? track.sampleRate, limits);
  const range = limits.bitrates?.(sampleRate, channels);
  return {
    codec,
    channels,
    sampleRate,
    sampleType: limits.keeps?.includes(track.sampleType) ? track.sampleType : limits.keeps?.at(-1),
    bitrate: range && options.bitrate && Math.min(Math.max(options.bitrate, range[0]), range[1]),
  };
}

export function planAudio(
  track: AudioTrack,
  { audio }: Container,
  options: ConvertOptions,
  mayCopy: boolean,
): AudioPlan {
  const { bitrate, channels = track.channels, sample_rate = track.sampleRate } = options;
  const isUnchanged = !bitrate && channels === track.channels && sample_rate === track.sampleRate;
  if (mayCopy && isUnchanged && audio.copies?.includes(track.codec)) return { track };
  const lossless = track.isLossless && !bitrate ? (audio.lossless ?? []) : [];
  const codec = lossless.find((each) => AUDIO_CODECS[each].keeps?.includes(track.sampleType)) ?? audio.codec;
  return { track, encoding: encodingFor(track, codec, options) };
}

/** In kbit/s. */
const CHANNEL_BITRATES: Partial<Record<AudioCodec, number>> = { opus: 64, wmav2: 96, mp2: 112, ac3: 96, eac3: 96 };

/** The bitrate of a lossy encoding in kbit/s: the one that was asked for, or else a usual one. */
export function bitrateOf({ codec, bitrate, channels, sampleRate }: AudioEncoding, isForVideo: boolean): number {
  const highest = AUDIO_CODECS[codec].bitrates?.(sampleRate, channels)[1] ?? Infinity;
  const usual = (CHANNEL_BITRATES[codec] ?? (isForVideo || channels > 2 ? 64 : 96)) * channels;
  return bitrate ?? Math.min(usual, highest);
}
