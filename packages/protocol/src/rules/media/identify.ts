import type { MediaFacts } from "./facts.ts";

// These containers share a signature among several formats. The tracks decide: a WebM without video is WebM audio.

type Tracks = Pick<MediaFacts, "videoTracks" | "audios">;

interface Head {
  /** The file's first bytes, read as Latin-1. */
  start: string;
  extension: string;
}

const BRANDS: Record<string, string> = { "qt ": "mov", "3g2": "3g2", "3gp": "3gp", "3ge": "3gp", "3gr": "3gp" };
const VIDEO_BRANDS: Record<string, string> = { M4V: "m4v", f4v: "f4v" };

export function isoFormat({ videoTracks, audios }: Tracks, sample: Head): string {
  const brand = /^....ftyp(...)/s.exec(sample.start)?.[1] ?? "qt ";
  if (BRANDS[brand]) return BRANDS[brand];
  if (videoTracks > 0) return VIDEO_BRANDS[brand] ?? "mp4";
  if (brand === "M4B" || sample.extension === "m4b") return "m4b";
  return audios[0]?.codec === "alac" ? "alac" : "m4a";
}

export function matroskaFormat({ videoTracks }: Tracks, sample: Head): string {
  const isWebm = sample.start.slice(0, 64).includes("webm");
  if (videoTracks > 0) return isWebm ? "webm" : "mkv";
  return isWebm ? "weba" : "mka";
}

const OGG_CODECS: Record<string, string> = { opus: "opus", speex: "spx" };

export function oggFormat({ videoTracks, audios }: Tracks): string {
  return videoTracks > 0 ? "ogv" : (OGG_CODECS[audios[0]?.codec ?? ""] ?? "ogg");
}
