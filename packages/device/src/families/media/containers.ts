import type { OutputFormat } from "mediabunny";
import type { Mediabunny } from "./open.ts";
import type { TagFormat } from "./tags/write.ts";

/** A smaller MP4 is arranged in memory. A larger one reserves room for its index, which wastes a little. */
const IN_MEMORY_BYTES = 32 * 2 ** 20;
/** The sizes in a plain WAV have 32 bits. */
const LARGE_WAV_BYTES = 4e9;

/** Receives an MP4's index, and its position in the file. */
type OnIndex = (index: Uint8Array, position: number) => void;

interface Writer {
  tags: TagFormat;
  /** `bytes` is the expected size of the result. */
  format(mediabunny: Mediabunny, bytes: number, onIndex: OnIndex): OutputFormat;
}

/** The index goes first, so that the file plays while it downloads. */
const isoOptions = (bytes: number, onMoov: OnIndex) =>
  ({ fastStart: bytes < IN_MEMORY_BYTES ? "in-memory" : "reserve", metadataFormat: "mdir", onMoov }) as const;

const MP4: Writer = {
  tags: "mp4",
  format: ({ Mp4OutputFormat }, ...given) => new Mp4OutputFormat(isoOptions(...given)),
};
const OGG: Writer = { tags: "comments", format: ({ OggOutputFormat }) => new OggOutputFormat() };

/** The formats that are written here. */
export const WRITERS: Record<string, Writer> = {
  mp4: MP4,
  mov: { tags: "mp4", format: ({ MovOutputFormat }, ...given) => new MovOutputFormat(isoOptions(...given)) },
  mkv: { tags: "matroska", format: ({ MkvOutputFormat }) => new MkvOutputFormat() },
  webm: { tags: "matroska", format: ({ WebMOutputFormat }) => new WebMOutputFormat() },
  m4a: MP4,
  mp3: { tags: "id3", format: ({ Mp3OutputFormat }) => new Mp3OutputFormat() },
  wav: {
    tags: "id3",
    format: ({ WavOutputFormat }, bytes) =>
      new WavOutputFormat({ metadataFormat: "id3", large: bytes > LARGE_WAV_BYTES }),
  },
  flac: { tags: "comments", format: ({ FlacOutputFormat }) => new FlacOutputFormat() },
  ogg: OGG,
  opus: OGG,
};
