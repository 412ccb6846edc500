import type { AudioEncoding } from "@filewright/protocol/rules/media/audio";
import type { AudioSample, Conversion, ConversionAudioOptions, Output } from "mediabunny";
import type { Sink } from "../../scratch/sink.ts";
import { decodingOptions } from "./audio.ts";
import type { Mediabunny } from "./open.ts";

const DEFAULT_QUALITY = 5;
/** The usual kbit/s of a stereo track at the qualities 0 to 10. The encoder takes no bitrate. */
const QUALITY_BITRATES = [64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 500];

function qualityFor({ bitrate, channels }: AudioEncoding): number {
  return bitrate ? QUALITY_BITRATES.findLastIndex((usual) => usual <= (bitrate * 2) / channels) : DEFAULT_QUALITY;
}

function channelsOf(sample: AudioSample): Float32Array[] {
  return Array.from({ length: sample.numberOfChannels }, (_, planeIndex) => {
    const plane = new Float32Array(sample.numberOfFrames);
    sample.copyTo(plane, { format: "f32-planar", planeIndex });
    return plane;
  });
}

/**
 * Writes Ogg Vorbis without tags. No browser encodes Vorbis, and this encoder writes whole pages, so it listens to a
 * conversion whose own output is dropped.
 */
export async function encodeVorbis(
  encoding: AudioEncoding,
  sink: Sink,
  mediabunny: Mediabunny,
  start: (output: Output, audio: ConversionAudioOptions) => Promise<Conversion>,
): Promise<Blob> {
  const encoder = await (await import("../../libraries/vorbis-encoder.ts")).createVorbisEncoder();
  encoder.configure({
    sampleRate: encoding.sampleRate,
    channels: encoding.channels as 1 | 2,
    vbrQuality: qualityFor(encoding),
  });
  const decoding = decodingOptions(encoding, mediabunny);
  const { Output, NullTarget, WavOutputFormat } = mediabunny;
  const conversion = await start(
    new Output({ format: new WavOutputFormat({ large: true }), target: new NullTarget() }),
    {
      ...decoding,
      async process(decoded) {
        const sample = await decoding.process(decoded);
        if (sample) sink.write(encoder.encode(channelsOf(sample)));
        return sample;
      },
    },
  );
  await conversion.execute();
  sink.write(encoder.finalize());
  return sink.finish();
}
