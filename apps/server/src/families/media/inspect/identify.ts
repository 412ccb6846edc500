import type { MediaFacts } from "@filewright/protocol/rules/media/facts";
import type { Sample } from "../../family.ts";
import { recogniseMedia, startOf } from "../recognise.ts";

type Found = Pick<MediaFacts, "demuxer" | "videoTracks" | "video" | "audios">;

const BRANDS: Record<string, string> = { "qt ": "mov", "3g2": "3g2", "3gp": "3gp", "3ge": "3gp", "3gr": "3gp" };
const VIDEO_BRANDS: Record<string, string> = { M4V: "m4v", f4v: "f4v" };

function isoFormat({ videoTracks, audios }: Found, sample: Sample): string {
  const brand = /^....ftyp(...)/s.exec(startOf(sample))?.[1] ?? "qt ";
  if (BRANDS[brand]) return BRANDS[brand];
  if (videoTracks > 0) return VIDEO_BRANDS[brand] ?? "mp4";
  if (brand === "M4B" || sample.extension === "m4b") return "m4b";
  return audios[0]?.codec === "alac" ? "alac" : "m4a";
}

function matroskaFormat({ videoTracks }: Found, sample: Sample): string {
  const isWebm = startOf(sample).slice(0, 64).includes("webm");
  if (videoTracks > 0) return isWebm ? "webm" : "mkv";
  return isWebm ? "weba" : "mka";
}

const OGG_CODECS: Record<string, string> = { opus: "opus", speex: "spx" };
const SAME_NAME = `aac ac3 adx aiff amr ape ast au avr caf dsf dss dts dv eac3 flac flv gsm gxf h264 hevc ircam ivf
  mlp mmf mpc mxf nut oma qcp sox tak tta voc w64 wav wtv wv wve`.split(/\s+/);

/** The format for each demuxer. Demuxers that open other files, such as `hls` and `concat`, are left out on purpose. */
const FORMAT_OF: Record<string, (found: Found, sample: Sample) => string> = {
  ...Object.fromEntries(SAME_NAME.map((name) => [name, () => name])),
  mov: isoFormat,
  matroska: matroskaFormat,
  ogg: ({ videoTracks, audios }) => (videoTracks > 0 ? "ogv" : (OGG_CODECS[audios[0]?.codec ?? ""] ?? "ogg")),
  asf: ({ videoTracks }) => (videoTracks > 0 ? "wmv" : "wma"),
  rm: ({ videoTracks }) => (videoTracks > 0 ? "rm" : "ra"),
  mp3: ({ audios }) => (audios[0]?.codec === "mp3" ? "mp3" : "mp2"),
  avi: ({ video }) => (video?.codec === "amv" ? "amv" : "avi"),
  mpeg: (_, { extension }) => (extension === "vob" ? "vob" : "mpeg"),
  mpegts: (_, sample) => (recogniseMedia(sample) === "m2ts" ? "m2ts" : "ts"),
  mpegvideo: () => "m2v",
  yuv4mpegpipe: () => "y4m",
  nistsphere: () => "sph",
  truehd: () => "thd",
  iff: () => "8svx",
  mpc8: () => "mpc",
};

export const DEMUXERS: string[] = Object.keys(FORMAT_OF);

/** Returns the format that matches the file's tracks: a WebM without video is WebM audio. */
export function identify(found: Found, sample: Sample): string {
  const formatOf = FORMAT_OF[found.demuxer];
  if (!formatOf) throw new Error(`The inspector used the reader "${found.demuxer}".`);
  return formatOf(found, sample);
}
