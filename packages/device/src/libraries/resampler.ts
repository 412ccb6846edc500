import libsamplerate from "@alexanderolsen/libsamplerate-js";

const { create, ConverterType } = libsamplerate;

/** `full` takes the next interleaved samples, and returns those that are ready. */
export function createResampler(channels: number, from: number, to: number): ReturnType<typeof create> {
  return create(channels, from, to, { converterType: ConverterType.SRC_SINC_MEDIUM_QUALITY });
}
