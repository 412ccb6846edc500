import type { AudioCodec, Container } from "./traits/media.ts";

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

/** A format with one audio track, in one codec. */
export function single(codec: AudioCodec, rest: Partial<Container> = {}): Container {
  return { audio: { codec, copies: [codec], oneTrack: true }, ...rest };
}

export const TAGGED = { tags: "any", cover: "tag" } satisfies Partial<Container>;
/** Its chapters are written with its tags. */
export const CHAPTERED = { ...TAGGED, chapters: "tag" } satisfies Partial<Container>;
export const M4A = { ...TAGGED, chapters: "native" } satisfies Partial<Container>;
const MATROSKA = { tags: "any", chapters: "native" } satisfies Partial<Container>;
export const BASIC_TAGS = ["TITLE", "ARTIST", "ALBUM", "GENRE", "TRACKNUMBER"];
const DATED_TAGS = [...BASIC_TAGS, "COMMENT", "DATE", "COPYRIGHT"];
const RIFF_TAGS = [...DATED_TAGS, ..."ENCODEDBY ENGINEER MEDIA LANGUAGE KEYWORDS SUBJECT SOURCE ARCHIVE".split(" ")];

export const WEBA: Container = { ...MATROSKA, audio: { ...WEBM_AUDIO, oneTrack: true } };
export const MKA: Container = { ...MATROSKA, audio: MATROSKA_AUDIO, cover: "attachment" };

const H264_ONLY = { codecs: ["h264"], copies: ["h264"], isPlain: true } satisfies Container["video"];
export const MP4 = {
  ...M4A,
  audio: AAC,
  video: {
    ...H264_ONLY,
    codecs: ["h264", "hevc", "vp9", "av1"],
    hasSeveralTracks: true,
    hasEdits: true,
    hasPixelShape: true,
  },
  subtitles: { codec: "mov_text", copies: ["mov_text"] },
} satisfies Container;
export const M4V = { ...MP4, video: { ...MP4.video, codecs: ["h264"] } } satisfies Container;
export const PHONE = { ...M4V, cover: undefined } satisfies Container;
export const BROADCAST = {
  audio: { codec: "aac", copies: ["aac", "ac3", "eac3", "mp2", "mp3"] },
  video: {
    codecs: ["h264", "hevc"],
    copies: ["h264", "hevc", "mpeg2video"],
    hasSeveralTracks: true,
    hasPixelShape: true,
  },
} satisfies Container;

export const MKV: Container = {
  ...MATROSKA,
  audio: MATROSKA_AUDIO,
  video: {
    codecs: MP4.video.codecs,
    copies: ["h264", "hevc", "vp8", "vp9", "av1", "mpeg4", "mpeg2video", "prores", "ffv1"],
    hasSeveralTracks: true,
    hasDeepH264: true,
    hasPixelShape: true,
  },
  subtitles: {
    codec: "subrip",
    copies: ["subrip", "ass", "webvtt", "hdmv_pgs_subtitle", "dvd_subtitle", "dvb_subtitle"],
  },
  cover: "attachment",
};

export const MOV: Container = {
  ...MP4,
  audio: {
    codec: "aac",
    lossless: ["alac", "pcm_le"],
    copies: ["aac", "alac", "pcm_s16be", "pcm_s24be", "pcm_f32le", ...WAV_CODECS],
  },
  video: {
    codecs: ["h264", "hevc"],
    copies: ["h264", "hevc", "prores"],
    hasSeveralTracks: true,
    hasEdits: true,
    hasPixelShape: true,
  },
};

export const WEBM: Container = {
  ...MATROSKA,
  audio: WEBM_AUDIO,
  video: { codecs: ["vp9", "av1"], copies: ["vp8", "vp9", "av1"], hasSeveralTracks: true },
  subtitles: { codec: "webvtt", copies: ["webvtt"] },
};

export const AVI: Container = {
  audio: { codec: "mp3", copies: ["mp3", "ac3", ...WAV_CODECS] },
  tags: RIFF_TAGS,
  video: { codecs: ["mpeg4"], copies: [], hasFixedRate: true },
};

export const FLV: Container = {
  audio: { ...AAC, oneTrack: true },
  video: H264_ONLY,
  tags: [...DATED_TAGS, "TRACKTOTAL", "DESCRIPTION"],
};

export const WMV: Container = {
  audio: { codec: "wmav2" },
  video: { codecs: ["wmv2"], copies: [], hasFixedRate: true },
  tags: "any",
  chapters: "native",
};

export const MPEG: Container = {
  audio: { codec: "mp2", copies: ["mp2", "ac3"] },
  video: { codecs: ["mpeg2video"], copies: ["mpeg2video"], hasPixelShape: true, hasFixedRate: true },
};

export const M2TS: Container = { ...BROADCAST, audio: { codec: "ac3", copies: ["ac3"] } };

export const OGV: Container = {
  tags: "any",
  chapters: "tag",
  audio: { codec: "vorbis", copies: ["vorbis"] },
  video: { codecs: ["theora"], copies: [], hasFixedRate: true },
};
