import { type Format, formatsOf } from "./format.ts";

export const MEDIA_FORMATS: Format[] = [
  ...formatsOf("audio", { mp3: ["MP3", "audio/mpeg"], wav: ["WAV", "audio/wav"] }),
  ...formatsOf("video", { mp4: ["MP4", "video/mp4"] }),
];
