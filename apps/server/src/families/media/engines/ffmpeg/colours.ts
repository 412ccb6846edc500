import type { VideoTrack } from "@filewright/protocol/rules/media/facts";
import type { Size } from "@filewright/protocol/rules/picture/geometry";

const SD_MATRICES = ["bt470bg", "smpte170m"];
const ALL_BT709 = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709";

/** The matrix that players assume for a video that names none. */
const matrixBySize = ({ width, height }: Size): string => (width >= 1280 || height > 576 ? "bt709" : "bt470bg");

/** The matrix that players use for the source. By default, FFmpeg would assume SD's for every unnamed one. */
export function matrixOf(track: VideoTrack): string {
  if (track.matrix) return track.matrix;
  if (track.codec === "theora") return "bt470bg";
  return matrixBySize(
    track.isTurned && track.height > track.width ? { width: track.height, height: track.width } : track,
  );
}

const isSame = (one: string, other: string): boolean =>
  one === other || (SD_MATRICES.includes(one) && SD_MATRICES.includes(other));

/** Converts a wide gamut, such as a phone's Display P3, to that of an ordinary screen. */
const narrowGamut = (gamut: string): string => `pin=${gamut}:p=bt709:tin=bt709:t=bt709`;

/** For a picture file, which stores no colour information. They follow `pictureFilters`, and `format` is RGB. */
export function rgbFilters(track: VideoTrack, format: string): string[] {
  const planar = track.isTransparent ? "format=gbrap16le" : "format=gbrp16le";
  return [
    ...(track.wideGamut && !track.hdr ? [planar, `zscale=min=gbr:m=gbr:${narrowGamut(track.wideGamut)}`] : []),
    `format=${format}`,
    // PNG would get a gamma from these, and look lighter than the video.
    "setparams=color_primaries=unknown:color_trc=unknown",
  ];
}

interface VideoTarget extends Size {
  codec: string;
  pixelFormat: string;
  /** The frames are RGB by now. */
  isRgb: boolean;
}

/** These codecs cannot store their matrix, so the video must use the one that players assume. */
export function forcedMatrix(target: Size & { codec: string }): string | undefined {
  if (target.codec === "theora") return "bt470bg";
  return ["mpeg4", "wmv2"].includes(target.codec) ? matrixBySize(target) : undefined;
}

/** Converts to limited range, in a matrix that is either stored in the file or correctly guessed by players. */
export function yuvFilters(track: VideoTrack, target: VideoTarget): string[] {
  const forced = forcedMatrix(target);
  const format = `format=${target.pixelFormat}`;
  // Theora's encoder names its one matrix only if it is given these primaries.
  const forcedLabel = `setparams=colorspace=${forced}:color_primaries=${forced}:color_trc=bt709`;
  if (target.isRgb && !track.hdr) {
    const matrix = forced === "bt470bg" ? "bt601" : "bt709";
    return [`scale=out_range=tv:out_color_matrix=${matrix}`, format, forced ? forcedLabel : ALL_BT709];
  }
  const [matrix, gamut] = track.hdr ? ["bt709"] : [matrixOf(track), track.wideGamut];
  const limited = ["scale=out_range=tv", format];
  if (forced) {
    const change = [`zscale=min=${matrix}:m=${forced}:rin=tv:r=tv`, ...(gamut ? [narrowGamut(gamut)] : [])].join(":");
    return [...limited, ...(gamut || !isSame(matrix, forced) ? [change, format] : []), forcedLabel];
  }
  if (track.hdr) return [...limited, ALL_BT709];
  // A guessed matrix is stored only if the new size would make players guess another.
  const isUnnamed = !track.matrix && isSame(matrix, matrixBySize(target));
  return [...limited, `setparams=colorspace=${isUnnamed ? "unknown" : matrix}`];
}
