import { type Format, formatsOf } from "./format.ts";

export const SUBTITLE_FORMATS: Format[] = [
  ...formatsOf("subtitle", { srt: ["SubRip", "application/x-subrip"], vtt: ["WebVTT", "text/vtt"] }),
];
