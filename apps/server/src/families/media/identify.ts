import { findFormat } from "@filewright/protocol/catalogue";
import type { Sample } from "../family.ts";
import type { MediaFacts } from "./facts.ts";

type Found = Pick<MediaFacts, "demuxer" | "videoTracks" | "video" | "audios">;

/** Matched against the first bytes, read as Latin-1. A container's entry stands for every format that shares it. */
const SIGNATURES: Record<string, string> = {
  mp4: String.raw`....ftyp|\0...(?:moov|mdat|wide|free|skip|pnot)`,
  mkv: String.raw`\x1aE\xdf\xa3`,
  wav: "(?:RIFF|RIFX|RF64|BW64)....WAVE",
  avi: "RIFF....AVI[ X]",
  amv: "RIFF....AMV ",
  qcp: "RIFF....QLCM",
  mp3: String.raw`ID3[\x02-\x04]|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]`,
  mp2: String.raw`\xff[\xf4\xf5\xfc\xfd]`,
  aac: String.raw`\xff[\xf0\xf1\xf8\xf9]`,
  ogg: String.raw`OggS\0`,
  flac: "fLaC",
  aiff: "FORM....AIF[FC]",
  "8svx": "FORM....8SVX",
  wmv: String.raw`0&\xb2u\x8ef\xcf\x11`,
  flv: String.raw`FLV\x01`,
  ts: String.raw`(?=.{0,187}\0)(?:G.{187}){3}`,
  m2ts: String.raw`(?=.{0,191}\0)(?:....G.{187}){3}`,
  mpeg: String.raw`\0\0\x01\xba|RIFF....CDXA`,
  m2v: String.raw`\0\0\x01\xb3`,
  hevc: String.raw`\0{2,3}\x01[\x40\x46]\x01`,
  h264: String.raw`\0{2,3}\x01[\x09\x27\x47\x67]`,
  ac3: String.raw`\x0bw`,
  dts: String.raw`\x7f\xfe\x80\x01`,
  thd: String.raw`....\xf8ro\xba`,
  mlp: String.raw`....\xf8ro\xbb`,
  amr: "#!AMR",
  au: String.raw`\.snd\0`,
  caf: String.raw`caff\0`,
  w64: String.raw`riff\.\x91`,
  wv: "wvpk",
  tta: "TTA1",
  dsf: String.raw`DSD \x1c`,
  rm: String.raw`\.RMF\0|\.ra\xfd`,
  voc: String.raw`Creative Voice File\x1a`,
  sph: "NIST_1A",
  ircam: String.raw`d\xa3[\x01-\x04]\0|\0[\x01-\x04]\xa3d`,
  avr: String.raw`2BIT.{8}[\0\xff]`,
  wve: "ALawSoundFile",
  sox: String.raw`\.SoX`,
  adx: String.raw`\x80\0.{2,400}\(c\)CRI`,
  ast: String.raw`STRM....\0`,
  mmf: "MMMD....CNTI",
  ape: String.raw`MAC .\x0f`,
  mpc: String.raw`MPCKSH|MP\+[\x07\x17]`,
  tak: "tBaK",
  oma: String.raw`ea3\x03`,
  dss: String.raw`[\x02\x03]dss`,
  mxf: String.raw`\x06\x0e\+4\x02\x05\x01\x01`,
  gxf: String.raw`\0\0\0\0\x01\xbc`,
  dv: String.raw`\x1f\x07\0[\x3f\xbf]`,
  wtv: String.raw`\xb7\xd8\0 7I\xda\x11`,
  nut: String.raw`nut/multimedia container\0`,
  ivf: String.raw`DKIF\0`,
  y4m: "YUV4MPEG2 ",
};
const MATCHERS = Object.entries(SIGNATURES).map(([id, start]) => ({ id, pattern: new RegExp(`^(?:${start})`, "s") }));

const startOf = ({ head }: Sample): string => head.toString("latin1", 0, 1024);

export function recogniseMedia(sample: Sample): string | undefined {
  const start = startOf(sample);
  return MATCHERS.find(({ pattern }) => pattern.test(start))?.id;
}

/** Some formats have no signature, and a recording may begin in mid-frame. The inspector then has the last word. */
export function guessMedia({ extension }: Sample): string | undefined {
  const named = findFormat(extension);
  return named?.kind === "audio" || named?.kind === "video" ? named.id : undefined;
}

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

/** By FFmpeg's reader. Readers that open other files, such as `hls` and `concat`, are not among them. */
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

/** The format by what the file holds: a WebM without a picture is WebM audio. */
export function identify(found: Found, sample: Sample): string {
  const formatOf = FORMAT_OF[found.demuxer];
  if (!formatOf) throw new Error(`The inspector used the reader "${found.demuxer}".`);
  return formatOf(found, sample);
}
