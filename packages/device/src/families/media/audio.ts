import { type AudioEncoding, type AudioPlan, bitrateOf } from "@filewright/protocol/rules/media/audio";
import type { AudioCodec, AudioSample, ConversionAudioOptions } from "mediabunny";
import type { Mediabunny } from "./open.ts";

/** Few browsers have these encoders, and their own would give each browser another result. */
const ENCODERS: Record<string, () => Promise<{ register(): void }>> = {
  mp3: () => import("../../libraries/mp3-encoder.ts"),
  aac: () => import("../../libraries/aac-encoder.ts"),
  flac: () => import("../../libraries/flac-encoder.ts"),
};

type Process = (sample: AudioSample) => Promise<AudioSample | null>;

/** Mediabunny's own resampling is linear, which folds high tones down into audible noise. */
function resampleTo(sampleRate: number, { AudioSample }: Mediabunny): Process {
  let resampler: { full(input: Float32Array): Float32Array } | undefined;
  let timestamp: number | undefined;
  return async (sample) => {
    const { numberOfChannels, numberOfFrames } = sample;
    if (sample.sampleRate === sampleRate) return sample;
    const { createResampler } = await import("../../libraries/resampler.ts");
    resampler ??= await createResampler(numberOfChannels, sample.sampleRate, sampleRate);
    const input = new Float32Array(numberOfFrames * numberOfChannels);
    sample.copyTo(input, { format: "f32", planeIndex: 0 });
    const data = resampler.full(input);
    timestamp ??= sample.timestamp;
    if (data.length === 0) return null;
    const resampled = new AudioSample({ data, format: "f32", numberOfChannels, sampleRate, timestamp });
    timestamp += resampled.duration;
    return resampled;
  };
}

/** Decodes a track to the channels and the rate of `encoding`. */
export function decodingOptions(
  { channels, sampleRate }: AudioEncoding,
  mediabunny: Mediabunny,
): Omit<ConversionAudioOptions, "process"> & { process: Process } {
  return { numberOfChannels: channels, process: resampleTo(sampleRate, mediabunny), processedSampleRate: sampleRate };
}

export async function audioOptions(
  { encoding }: AudioPlan,
  isForVideo: boolean,
  mediabunny: Mediabunny,
): Promise<ConversionAudioOptions> {
  if (!encoding) return {};
  const { codec, sampleType } = encoding;
  (await ENCODERS[codec]?.())?.register();
  const decoding = decodingOptions(encoding, mediabunny);
  if (codec === "pcm_le") return { ...decoding, codec: `pcm-${sampleType}` as AudioCodec };
  if (codec === "flac") return { ...decoding, codec, sampleFormat: sampleType === "s16" ? "s16" : "s32" };
  const quality = new mediabunny.Quality({ bitrate: bitrateOf(encoding, isForVideo) * 1000 });
  return { ...decoding, codec: codec as AudioCodec, quality };
}
