import type { CommonFacts } from "../common-facts.ts";

export interface Track {
  /** Its index among the file's streams of its type, as in FFmpeg's `0:a:1`. */
  ordinal: number;
  codec: string;
}

/** In seconds from the start of the file, measured on its packets. */
export interface TimedTrack extends Track {
  start: number;
  end: number;
}

export interface VideoTrack extends TimedTrack {
  /** As a player shows it: rotated, and with square pixels. */
  width: number;
  height: number;
  isTurned: boolean;
  isAnamorphic: boolean;
  pixelFormat: string;
  frameRate: number;
  /** A screen recording or a slide show may show its last frame for a long time. */
  lastFrameSeconds: number;
  /** The transfer function of an HDR picture. */
  hdr?: "smpte2084" | "arib-std-b67" | null;
  /** Only a Dolby Vision decoder shows its colours right, as in profile 5. */
  needsDolbyVision?: boolean;
  /** The colour matrix, where the file names one. */
  matrix?: string | null;
  /** The primaries, where they span more than BT.709's. */
  wideGamut?: string | null;
  /** Bits per colour channel. */
  bits?: number;
  isInterlaced?: boolean;
  isTransparent: boolean;
  isRgb: boolean;
  /** Frames are stored out of order, so a copy needs a container that stores their times. */
  isReordered?: boolean;
  /** It begins with frames that an edit list hides. */
  hasHiddenFrames?: boolean;
}

export type SampleType = "s16" | "s24" | "s32" | "f32" | "f64";

export interface AudioTrack extends TimedTrack {
  channels: number;
  sampleRate: number;
  isLossless: boolean;
  /** The narrowest type that stores its samples without loss. */
  sampleType: SampleType;
  isDefault: boolean;
}

export interface SubtitleTrack extends Track {
  isText: boolean;
  language: string | null;
  title?: string;
  /** FFmpeg's dispositions, such as `forced`. */
  roles?: string[];
}

export interface MediaFacts extends CommonFacts {
  family: "media";
  duration: number;
  /** It ends a little before its header says, as a stopped recording or download does. */
  isCutShort?: boolean;
  /** FFmpeg's name for the container. It is passed on every run, so that no file is ever read as a playlist. */
  demuxer: string;
  /** The first video track, if it can be read. */
  video?: VideoTrack | null;
  /** The further ones that can be read, such as a second camera's. */
  otherVideos?: VideoTrack[];
  videoTracks: number;
  audios: AudioTrack[];
  subtitles: SubtitleTrack[];
  covers?: number;
  /** Tracks that nothing here can decode. */
  unreadable: number;
  /** Files inside a Matroska file, such as the fonts of its subtitles. */
  attachments: number;
  chapters: number;
  /** It says where it was recorded. */
  hasLocation?: boolean;
  /** As Vorbis comments are named: `TITLE`, `ALBUMARTIST`. */
  tagNames?: string[];
}
