import type { MediaFacts } from "@filewright/protocol/rules/media/facts";
import { isoFormat, matroskaFormat, oggFormat } from "@filewright/protocol/rules/media/identify";
import type { Sample } from "../../family.ts";
import { recogniseMedia, startOf } from "../recognise.ts";

type Found = Pick<MediaFacts, "demuxer" | "videoTracks" | "video" | "audios">;

const SAME_NAME = `aac ac3 adx aiff amr ape ast au avr caf dsf dss dts dv eac3 flac flv gsm gxf h264 hevc ircam ivf
  mlp mmf mpc mxf nut oma qcp sox tak tta voc w64 wav wtv wv wve`.split(/\s+/);

/** The format for each demuxer. Demuxers that open other files, such as `hls` and `concat`, are left out on purpose. */
const FORMAT_OF: Record<string, (found: Found, sample: Sample & { start: string }) => string> = {
  ...Object.fromEntries(SAME_NAME.map((name) => [name, () => name])),
  mov: isoFormat,
  matroska: matroskaFormat,
  ogg: oggFormat,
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
  return formatOf(found, { ...sample, start: startOf(sample) });
}
