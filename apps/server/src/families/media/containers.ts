import type { AudioCodec } from "./audio-codecs.ts";

export type VideoCodec = "h264" | "hevc" | "vp9" | "av1" | "mpeg4" | "wmv2" | "mpeg2video" | "theora";

/** What a target holds. `copies` lists the codecs that play well from it as they are. */
export interface Container {
  muxer: string;
  flags?: string[];
  audio: {
    codec: AudioCodec;
    /** For a lossless source, where the container has a choice. */
    lossless?: AudioCodec;
    copies?: string[];
    oneTrack?: boolean;
  };
  video?: {
    /** The first is the default. */
    codecs: [VideoCodec, ...VideoCodec[]];
    copies: string[];
    /** Its players expect 8-bit 4:2:0 in even sizes, neither HDR nor interlaced. */
    isPlain?: boolean;
    /** It can say that the picture is turned, and hide the frames before a cut. */
    hasEdits?: boolean;
    /** Its players heed the shape of pixels. */
    hasPixelShape?: boolean;
    /** It has no times of its own: frames follow at one rate. */
    hasFixedRate?: boolean;
  };
  subtitles?: { codec: string; copies?: string[] };
  cover?: "stream" | "comment" | "attachment";
  hasChapters?: boolean;
  lacksTags?: boolean;
}

const INDEX_FIRST = ["-movflags", "+faststart"];
const WAV_CODECS = ["pcm_s16le", "pcm_s24le"];
const AAC = { codec: "aac", copies: ["aac"] } satisfies Container["audio"];
const WEBM_AUDIO = { codec: "opus", copies: ["opus", "vorbis"] } satisfies Container["audio"];
const MATROSKA_AUDIO = {
  codec: "aac",
  lossless: "flac",
  copies: [..."aac mp3 mp2 ac3 eac3 dts truehd flac alac opus vorbis wavpack tta pcm_f32le".split(" "), ...WAV_CODECS],
} satisfies Container["audio"];

/** A file of one audio track, in the codec that it is named for. */
function single(muxer: string, codec: AudioCodec, rest: Partial<Container> = {}): Container {
  return { muxer, audio: { codec, copies: [codec], oneTrack: true }, ...rest };
}

const M4A: Partial<Container> = { flags: INDEX_FIRST, cover: "stream", hasChapters: true };

export const AUDIO_CONTAINERS: Record<string, Container> = {
  // Windows and many car players read no later ID3 than 2.3.
  mp3: single("mp3", "mp3", { flags: ["-id3v2_version", "3"], cover: "stream", hasChapters: true }),
  wav: single("wav", "pcm_le", { flags: ["-rf64", "auto"] }),
  aac: single("adts", "aac", { lacksTags: true }),
  // FFmpeg 5 writes no chapters for Vorbis, and wrong times for Opus.
  ogg: single("ogg", "vorbis", { cover: "comment" }),
  flac: single("flac", "flac", { cover: "stream" }),
  m4a: single("ipod", "aac", M4A),
  opus: single("opus", "opus", { cover: "comment" }),
  aiff: single("aiff", "pcm_be", { flags: ["-write_id3v2", "1", "-id3v2_version", "3"], cover: "stream" }),
  wma: single("asf", "wmav2"),
  alac: single("ipod", "alac", M4A),
  m4b: single("ipod", "aac", { ...M4A, flags: [...INDEX_FIRST, "-brand", "M4B "] }),
  weba: { muxer: "webm", audio: { ...WEBM_AUDIO, oneTrack: true }, hasChapters: true },
  mka: { muxer: "matroska", audio: MATROSKA_AUDIO, cover: "attachment", hasChapters: true },
  ac3: single("ac3", "ac3", { lacksTags: true }),
  eac3: single("eac3", "eac3", { lacksTags: true }),
  mp2: single("mp2", "mp2", { lacksTags: true }),
  caf: single("caf", "pcm_le"),
  au: single("au", "pcm_be"),
  w64: single("w64", "pcm_le", { lacksTags: true }),
  wv: single("wv", "wavpack"),
  tta: single("tta", "tta"),
};

const H264_ONLY = { codecs: ["h264"], copies: ["h264"], isPlain: true } satisfies Container["video"];
const MP4 = {
  muxer: "mp4",
  flags: INDEX_FIRST,
  audio: AAC,
  video: { ...H264_ONLY, codecs: ["h264", "hevc", "vp9", "av1"], hasEdits: true, hasPixelShape: true },
  subtitles: { codec: "mov_text", copies: ["mov_text"] },
  cover: "stream",
  hasChapters: true,
} satisfies Container;
const PHONE = { ...MP4, video: { ...MP4.video, codecs: ["h264"] }, cover: undefined } satisfies Container;
const BROADCAST = {
  muxer: "mpegts",
  audio: { codec: "aac", copies: ["aac", "ac3", "eac3", "mp2", "mp3"] },
  video: { codecs: ["h264", "hevc"], copies: ["h264", "hevc", "mpeg2video"], hasPixelShape: true },
} satisfies Container;

export const VIDEO_CONTAINERS: Record<string, Container> = {
  mp4: MP4,
  mkv: {
    muxer: "matroska",
    audio: MATROSKA_AUDIO,
    video: {
      codecs: MP4.video.codecs,
      copies: ["h264", "hevc", "vp8", "vp9", "av1", "mpeg4", "mpeg2video", "prores", "ffv1"],
      hasPixelShape: true,
    },
    subtitles: {
      codec: "srt",
      copies: ["subrip", "ass", "webvtt", "hdmv_pgs_subtitle", "dvd_subtitle", "dvb_subtitle"],
    },
    cover: "attachment",
    hasChapters: true,
  },
  mov: {
    ...MP4,
    muxer: "mov",
    audio: { codec: "aac", copies: ["aac", "alac", "pcm_s16be", "pcm_s24be", ...WAV_CODECS] },
    video: { codecs: ["h264", "hevc"], copies: ["h264", "hevc", "prores"], hasEdits: true, hasPixelShape: true },
    cover: undefined,
  },
  webm: {
    muxer: "webm",
    audio: WEBM_AUDIO,
    video: { codecs: ["vp9", "av1"], copies: ["vp8", "vp9", "av1"] },
    subtitles: { codec: "webvtt", copies: ["webvtt"] },
    hasChapters: true,
  },
  avi: {
    muxer: "avi",
    audio: { codec: "mp3", copies: ["mp3", "ac3", "pcm_s16le"] },
    video: { codecs: ["mpeg4"], copies: [], hasFixedRate: true },
  },
  flv: { muxer: "flv", audio: { ...AAC, oneTrack: true }, video: H264_ONLY },
  wmv: { muxer: "asf", audio: { codec: "wmav2" }, video: { codecs: ["wmv2"], copies: [], hasFixedRate: true } },
  m4v: { ...PHONE, muxer: "ipod" },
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
    audio: { codec: "vorbis", copies: ["vorbis"] },
    video: { codecs: ["theora"], copies: [], hasFixedRate: true },
  },
};

export const CONTAINERS: Record<string, Container> = { ...AUDIO_CONTAINERS, ...VIDEO_CONTAINERS };
