export type AudioCodec =
  | "aac"
  | "mp3"
  | "opus"
  | "vorbis"
  | "wmav2"
  | "mp2"
  | "ac3"
  | "eac3"
  | "flac"
  | "alac"
  | "tta"
  | "wavpack"
  | "pcm_le"
  | "pcm_be";
export type TextCodec = "subrip" | "ass" | "webvtt" | "mov_text";
export type VideoCodec = "h264" | "hevc" | "vp9" | "av1" | "mpeg4" | "wmv2" | "mpeg2video" | "theora";

/** What a format can store. Each `copies` lists the codecs that play well from it without being encoded again. */
export interface Container {
  audio: {
    codec: AudioCodec;
    /** The choices for a lossless source. The first that keeps its samples is used. */
    lossless?: AudioCodec[];
    copies?: string[];
    oneTrack?: boolean;
  };
  video?: {
    /** The first is the default. */
    codecs: [VideoCodec, ...VideoCodec[]];
    copies: string[];
    /** Its players let the viewer choose among several video tracks. */
    hasSeveralTracks?: boolean;
    /** Its players expect 8-bit 4:2:0 in even sizes, neither HDR nor interlaced. */
    isPlain?: boolean;
    /** Its players also support 10-bit H.264. */
    hasDeepH264?: boolean;
    /** It can store a rotation, and an edit list that hides the frames before a cut. */
    hasEdits?: boolean;
    /** Its players support pixels that are not square. */
    hasPixelShape?: boolean;
    /** It stores no timestamps, so frames follow at a constant rate. */
    hasFixedRate?: boolean;
  };
  subtitles?: { codec: TextCodec; copies: string[] };
  cover?: "tag" | "attachment";
  chapters?: "native" | "tag";
  /** A list names the only tags that it has fields for. */
  tags?: "any" | string[];
}

export interface MediaTraits {
  /** Only for the formats that can be written. */
  container?: Container;
}
