import type { AudioCodec } from "./audio-codecs.ts";

export type TextCodec = "subrip" | "ass" | "webvtt" | "mov_text";
export type VideoCodec = "h264" | "hevc" | "vp9" | "av1" | "mpeg4" | "wmv2" | "mpeg2video" | "theora";

/** What a target holds. `copies` lists the codecs that play well from it as they are. */
export interface Container {
  muxer: string;
  flags?: string[];
  audio: {
    codec: AudioCodec;
    /** For a lossless source, where the container has a choice. The first that keeps its samples is taken. */
    lossless?: AudioCodec[];
    copies?: string[];
    oneTrack?: boolean;
  };
  video?: {
    /** The first is the default. */
    codecs: [VideoCodec, ...VideoCodec[]];
    copies: string[];
    /** Its players expect 8-bit 4:2:0 in even sizes, neither HDR nor interlaced. */
    isPlain?: boolean;
    /** Its players also take H.264 of ten bits. */
    hasDeepH264?: boolean;
    /** It can say that the picture is turned, and hide the frames before a cut. */
    hasEdits?: boolean;
    /** Its players heed the shape of pixels. */
    hasPixelShape?: boolean;
    /** It has no times of its own: frames follow at one rate. */
    hasFixedRate?: boolean;
  };
  subtitles?: { codec: TextCodec; copies: string[] };
  cover?: "tag" | "attachment";
  /** Written by FFmpeg, or as tags. */
  chapters?: "muxer" | "tag";
  /** Any tag, written by the tag library or by FFmpeg alone. Or else the only ones that it has fields for. */
  tags?: "library" | "muxer" | string[];
}

const INDEX_FIRST = ["-movflags", "+faststart"];
const WAV_CODECS = ["pcm_s16le", "pcm_s24le"];
const AAC = { codec: "aac", copies: ["aac"] } satisfies Container["audio"];
const WEBM_AUDIO = { codec: "opus", copies: ["opus", "vorbis"] } satisfies Container["audio"];
const MATROSKA_AUDIO = {
  codec: "aac",
  lossless: ["flac", "pcm_le"],
  copies: [
    ..."aac mp3 mp2 ac3 eac3 dts truehd flac alac opus vorbis wavpack tta pcm_s32le pcm_f32le".split(" "),
    ...WAV_CODECS,
  ],
} satisfies Container["audio"];

/** A file of one audio track, in the codec that it is named for. */
function single(muxer: string, codec: AudioCodec, rest: Partial<Container> = {}): Container {
  return { muxer, audio: { codec, copies: [codec], oneTrack: true }, ...rest };
}

const TAGGED = { tags: "library", cover: "tag" } satisfies Partial<Container>;
// FFmpeg 5 writes no chapters for Vorbis and FLAC, and wrong times for Opus.
const COMMENTED = { ...TAGGED, chapters: "tag" } satisfies Partial<Container>;
const M4A = { ...TAGGED, flags: INDEX_FIRST, chapters: "muxer" } satisfies Partial<Container>;
const MATROSKA = { tags: "muxer", chapters: "muxer" } satisfies Partial<Container>;
const BASIC_TAGS = ["TITLE", "ARTIST", "ALBUM", "GENRE", "TRACKNUMBER"];
const DATED_TAGS = [...BASIC_TAGS, "COMMENT", "DATE", "COPYRIGHT"];
const RIFF_TAGS = [...DATED_TAGS, ..."ENCODEDBY ENGINEER MEDIA LANGUAGE KEYWORDS SUBJECT SOURCE ARCHIVE".split(" ")];

export const AUDIO_CONTAINERS: Record<string, Container> = {
  // Windows and many car players read no later ID3 than 2.3.
  mp3: single("mp3", "mp3", { ...TAGGED, flags: ["-id3v2_version", "3"], chapters: "muxer" }),
  wav: single("wav", "pcm_le", { ...TAGGED, flags: ["-rf64", "auto"] }),
  aac: single("adts", "aac"),
  ogg: single("ogg", "vorbis", COMMENTED),
  flac: single("flac", "flac", COMMENTED),
  m4a: single("ipod", "aac", M4A),
  opus: single("opus", "opus", COMMENTED),
  aiff: single("aiff", "pcm_be", TAGGED),
  wma: single("asf", "wmav2", TAGGED),
  alac: single("ipod", "alac", M4A),
  m4b: single("ipod", "aac", { ...M4A, flags: [...INDEX_FIRST, "-brand", "M4B "] }),
  weba: { ...MATROSKA, muxer: "webm", audio: { ...WEBM_AUDIO, oneTrack: true } },
  mka: { ...MATROSKA, muxer: "matroska", audio: MATROSKA_AUDIO, cover: "attachment" },
  ac3: single("ac3", "ac3"),
  eac3: single("eac3", "eac3"),
  mp2: single("mp2", "mp2"),
  caf: single("caf", "pcm_le", { tags: "muxer" }),
  au: single("au", "pcm_be", { tags: BASIC_TAGS }),
  w64: single("w64", "pcm_le"),
  wv: single("wv", "wavpack", TAGGED),
  tta: single("tta", "tta", TAGGED),
};

const H264_ONLY = { codecs: ["h264"], copies: ["h264"], isPlain: true } satisfies Container["video"];
const MP4 = {
  ...M4A,
  muxer: "mp4",
  audio: AAC,
  video: { ...H264_ONLY, codecs: ["h264", "hevc", "vp9", "av1"], hasEdits: true, hasPixelShape: true },
  subtitles: { codec: "mov_text", copies: ["mov_text"] },
} satisfies Container;
const M4V = { ...MP4, muxer: "ipod", video: { ...MP4.video, codecs: ["h264"] } } satisfies Container;
const PHONE = { ...M4V, cover: undefined } satisfies Container;
const BROADCAST = {
  muxer: "mpegts",
  audio: { codec: "aac", copies: ["aac", "ac3", "eac3", "mp2", "mp3"] },
  video: { codecs: ["h264", "hevc"], copies: ["h264", "hevc", "mpeg2video"], hasPixelShape: true },
} satisfies Container;

export const VIDEO_CONTAINERS: Record<string, Container> = {
  mp4: MP4,
  mkv: {
    ...MATROSKA,
    muxer: "matroska",
    audio: MATROSKA_AUDIO,
    video: {
      codecs: MP4.video.codecs,
      copies: ["h264", "hevc", "vp8", "vp9", "av1", "mpeg4", "mpeg2video", "prores", "ffv1"],
      hasDeepH264: true,
      hasPixelShape: true,
    },
    subtitles: {
      codec: "subrip",
      copies: ["subrip", "ass", "webvtt", "hdmv_pgs_subtitle", "dvd_subtitle", "dvb_subtitle"],
    },
    cover: "attachment",
  },
  mov: {
    ...MP4,
    muxer: "mov",
    audio: {
      codec: "aac",
      lossless: ["alac", "pcm_le"],
      copies: ["aac", "alac", "pcm_s16be", "pcm_s24be", "pcm_f32le", ...WAV_CODECS],
    },
    video: { codecs: ["h264", "hevc"], copies: ["h264", "hevc", "prores"], hasEdits: true, hasPixelShape: true },
  },
  webm: {
    ...MATROSKA,
    muxer: "webm",
    audio: WEBM_AUDIO,
    video: { codecs: ["vp9", "av1"], copies: ["vp8", "vp9", "av1"] },
    subtitles: { codec: "webvtt", copies: ["webvtt"] },
  },
  avi: {
    muxer: "avi",
    audio: { codec: "mp3", copies: ["mp3", "ac3", ...WAV_CODECS] },
    tags: RIFF_TAGS,
    video: { codecs: ["mpeg4"], copies: [], hasFixedRate: true },
  },
  flv: {
    muxer: "flv",
    audio: { ...AAC, oneTrack: true },
    video: H264_ONLY,
    tags: [...DATED_TAGS, "TRACKTOTAL", "DESCRIPTION"],
  },
  wmv: {
    muxer: "asf",
    audio: { codec: "wmav2" },
    video: { codecs: ["wmv2"], copies: [], hasFixedRate: true },
    tags: "library",
  },
  m4v: M4V,
  "3gp": { ...PHONE, muxer: "3gp" },
  "3g2": { ...PHONE, muxer: "3g2" },
  mpeg: {
    muxer: "vob",
    audio: { codec: "mp2", copies: ["mp2", "ac3"] },
    video: { codecs: ["mpeg2video"], copies: ["mpeg2video"], hasPixelShape: true, hasFixedRate: true },
  },
  ts: BROADCAST,
  m2ts: { ...BROADCAST, flags: ["-mpegts_m2ts_mode", "1"], audio: { codec: "ac3", copies: ["ac3"] } },
  ogv: {
    muxer: "ogg",
    tags: "muxer",
    audio: { codec: "vorbis", copies: ["vorbis"] },
    video: { codecs: ["theora"], copies: [], hasFixedRate: true },
  },
};

export const CONTAINERS: Record<string, Container> = { ...AUDIO_CONTAINERS, ...VIDEO_CONTAINERS };
