import type { ConvertOptions } from "../../index.ts";
import type { MediaFacts, VideoTrack } from "./facts.ts";

/** How a browser gets to play a recording: as it is under a fixed type, or converted. */
export type Playback = { type: string } | { target: "mp4" | "mp3"; options: ConvertOptions };

interface Playable {
  formats: string[];
  /** Follows `audio/` or `video/`. */
  subtype: string;
  video: string[];
  audio: string[];
}

const MP4: Playable = {
  formats: ["mp4", "m4v", "m4a", "m4b", "mov"],
  subtype: "mp4",
  video: ["h264"],
  audio: ["aac", "mp3"],
};

/** What Chrome, Firefox and Safari all play. */
const PLAYABLE: Playable[] = [
  MP4,
  { formats: ["webm"], subtype: "webm", video: ["vp8", "vp9"], audio: ["opus", "vorbis"] },
  { formats: ["mp3"], subtype: "mpeg", video: [], audio: ["mp3"] },
  { formats: ["flac"], subtype: "flac", video: [], audio: ["flac"] },
  { formats: ["wav"], subtype: "wav", video: [], audio: ["pcm_u8", "pcm_s16le", "pcm_s24le", "pcm_f32le"] },
];

// A request waits for the conversion, so a long recording gives only its start.
const MAX_SOUND_SECONDS = 600;
/** The pixels of 15 seconds at 1080p and 30 frames a second. Each has to be decoded. */
const MAX_DECODED_PIXELS = 15 * 1920 * 1080 * 30;
/** Mapping HDR to a standard screen takes about this many times as long. */
const HDR_COST = 3;
const MIN_VIDEO_SECONDS = 3;
const MAX_VIDEO_SECONDS = 60;
const ENCODED_SIDE = 854;

function playsPicture({ codec, pixelFormat, isInterlaced }: VideoTrack, { video }: Playable): boolean {
  return video.includes(codec) && /^yuv[ja]?420p$/.test(pixelFormat) && !isInterlaced;
}

export function planPlayback({ format, video, otherVideos = [], audios, duration }: MediaFacts): Playback {
  const playsSound = ({ audio }: Playable): boolean => audios.every(({ codec }) => audio.includes(codec));
  const own = PLAYABLE.find(({ formats }) => formats.includes(format));
  if (own && playsSound(own) && (!video || playsPicture(video, own))) {
    return { type: `${video ? "video" : "audio"}/${own.subtype}` };
  }

  const upTo = (seconds: number): ConvertOptions => (duration > seconds + 1 ? { trim_end: seconds } : {});
  // A bitrate rules out a copy of the sound.
  const sound = { bitrate: 160, channels: 2 };
  if (!video) return { target: "mp3", options: { ...sound, ...upTo(MAX_SOUND_SECONDS) } };
  if ([video, ...otherVideos].every((track) => playsPicture(track, MP4)) && duration <= MAX_SOUND_SECONDS) {
    return { target: "mp4", options: playsSound(MP4) ? {} : sound };
  }
  const { width, height, frameRate, hdr } = video;
  const affordable = Math.round(MAX_DECODED_PIXELS / (width * height * frameRate * (hdr ? HDR_COST : 1)));
  const seconds = Math.min(Math.max(affordable, MIN_VIDEO_SECONDS), MAX_VIDEO_SECONDS);
  const size = { width: Math.min(width, ENCODED_SIDE), height: Math.min(height, ENCODED_SIDE) };
  return { target: "mp4", options: { codec: "h264", ...size, ...sound, ...upTo(seconds) } };
}
