/** How FFmpeg writes a format. */
export interface Muxer {
  name: string;
  options?: Record<string, string>;
  /**
   * Mutagen writes the tags afterwards, including chapters that are stored as tags. FFmpeg 5 writes no chapters for
   * Vorbis, FLAC and WAV, and wrong times for Opus.
   */
  usesMutagen?: boolean;
}

const INDEX_FIRST = { movflags: "+faststart" };
const tagged = (name: string, options?: Muxer["options"]): Muxer => ({ name, options, usesMutagen: true });

const MUXERS: Record<string, Muxer> = {
  // Windows and many car players read no later ID3 than 2.3.
  mp3: tagged("mp3", { id3v2_version: "3" }),
  aiff: tagged("aiff", { write_id3v2: "1", id3v2_version: "3" }),
  wav: tagged("wav", { rf64: "auto" }),
  ...Object.fromEntries(["ogg", "flac", "opus", "wv", "tta"].map((id) => [id, tagged(id)])),
  ...Object.fromEntries(["mp4", "mov", "3gp", "3g2"].map((id) => [id, tagged(id, INDEX_FIRST)])),
  ...Object.fromEntries(["m4a", "alac", "m4v"].map((id) => [id, tagged("ipod", INDEX_FIRST)])),
  m4b: tagged("ipod", { ...INDEX_FIRST, brand: "M4B " }),
  wma: tagged("asf"),
  wmv: tagged("asf"),
  aac: { name: "adts" },
  weba: { name: "webm" },
  mka: { name: "matroska" },
  mkv: { name: "matroska" },
  mpeg: { name: "vob" },
  ts: { name: "mpegts" },
  m2ts: { name: "mpegts", options: { mpegts_m2ts_mode: "1" } },
  ogv: { name: "ogg" },
};

/** By default, a muxer has the name of its format. */
export const muxerOf = (format: string): Muxer => MUXERS[format] ?? { name: format };
