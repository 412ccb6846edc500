import type { Container, VideoCodec } from "@filewright/protocol/catalogue";
import type { VideoPlan } from "@filewright/protocol/rules/media/video";
import { yuvFilters } from "./colours.ts";
import { pictureFilters } from "./picture-filters.ts";

interface Encoder {
  name: string;
  flags?: string;
  /** More flags, for frames of 720p and up. */
  largeFlags?: string;
  /** The longest time from one key frame to the next. */
  keyFrameSeconds?: number;
  /** The flag that sets quality, and its values for the worst, the default and the best picture. */
  scale: [flag: string, worst: number, usual: number, best: number];
}

const ENCODERS: Record<VideoCodec, Encoder> = {
  h264: {
    name: "libx264",
    flags: "-preset veryfast",
    // In large frames, a finer motion search takes two fifths of the time and hardly improves size or quality.
    largeFlags: "-x264-params me=dia:subme=1:partitions=i8x8,i4x4",
    scale: ["-crf", 42, 22, 12],
  },
  hevc: { name: "libx265", flags: "-preset veryfast -x265-params log-level=error", scale: ["-crf", 44, 25, 14] },
  vp9: { name: "libvpx-vp9", flags: "-b 0 -row-mt 1 -deadline realtime -cpu-used 6", scale: ["-crf", 60, 31, 12] },
  av1: { name: "libaom-av1", flags: "-b 0 -row-mt 1 -usage realtime -cpu-used 8", scale: ["-crf", 60, 31, 12] },
  mpeg4: { name: "mpeg4", flags: "-tag XVID -g 120", scale: ["-q", 24, 3, 2] },
  wmv2: { name: "wmv2", flags: "-g 120", scale: ["-q", 24, 3, 2] },
  mpeg2video: { name: "mpeg2video", flags: "-g 15 -bf 2", scale: ["-q", 24, 3, 2] },
  // Theora leaves out repeated frames, so a still ending would be cut short without frequent key frames.
  theora: { name: "libtheora", keyFrameSeconds: 0.4, scale: ["-q", 0, 7, 10] },
};

const USUAL_QUALITY = 75;
const LARGE_PIXELS = 1280 * 720;

function qualityArguments({ scale: [flag, worst, usual, best] }: Encoder, quality = USUAL_QUALITY): string[] {
  const [far, span] = quality < USUAL_QUALITY ? [worst, USUAL_QUALITY - 1] : [best, 100 - USUAL_QUALITY];
  return [flag, String(Math.round(usual + ((far - usual) * Math.abs(quality - USUAL_QUALITY)) / span))];
}

/** For the output's video track number `index`. */
export function videoArguments(
  { track, encoding }: VideoPlan,
  index: number,
  container: Container,
  quality?: number,
): string[] {
  const forTrack = (flags: string[]): string[] =>
    flags.map((word) => (word.startsWith("-") ? `${word}:v:${index}` : word));
  // Apple's players accept H.265 only with this tag.
  const needsTag = (encoding ?? track).codec === "hevc" && container.video?.hasEdits;
  const common = ["-map", `0:v:${track.ordinal}`, ...forTrack(needsTag ? ["-tag", "hvc1"] : [])];
  if (!encoding) return [...common, ...forTrack(["-c", "copy"])];

  const encoder = ENCODERS[encoding.codec];
  const pixelFormat = encoding.keepsTransparency ? "yuva420p" : `yuv420p${encoding.bits > 8 ? "10le" : ""}`;
  // Laying a picture on white is done in RGB.
  const isRgb = track.isRgb || (track.isTransparent && !encoding.keepsTransparency);
  const filters = [...pictureFilters(track, encoding), ...yuvFilters(track, { ...encoding, pixelFormat, isRgb })];
  const keyFrameGap =
    encoder.keyFrameSeconds && Math.ceil(encoder.keyFrameSeconds * (encoding.frameRate ?? track.frameRate));
  return [
    ...common,
    ...forTrack([
      ...["-filter", filters.join(","), "-fps_mode", encoding.frameRate ? "cfr" : "vfr"],
      ...["-c", encoder.name, ...(encoder.flags?.split(" ") ?? []), ...qualityArguments(encoder, quality)],
      ...(keyFrameGap ? ["-g", String(keyFrameGap)] : []),
      ...(encoding.width * encoding.height >= LARGE_PIXELS ? (encoder.largeFlags?.split(" ") ?? []) : []),
      ...(encoding.keepsTransparency ? [] : ["-metadata:s", "alpha_mode="]),
    ]),
  ];
}
