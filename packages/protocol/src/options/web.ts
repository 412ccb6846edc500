import { COMMON_OPTIONS } from "./common.ts";
import { choices, type OptionDeclarations } from "./descriptor.ts";

const url = { type: "url", label: "Address", example: "https://example.com", required: true } as const;

export const CAPTURE_OPTIONS = {
  url,
  format: {
    type: "choice",
    label: "Format",
    choices: choices({ pdf: "PDF", png: "PNG", jpeg: "JPEG" }),
    default: "pdf",
  },
  full_page: { type: "boolean", label: "Full page", default: true },
  width: { type: "integer", label: "Width", min: 280, max: 3840, unit: "px", default: 1280 },
  page_size: COMMON_OPTIONS.page_size,
  delay: { type: "number", label: "Wait before capture", min: 0, max: 30, unit: "s" },
} as const satisfies OptionDeclarations;

export const YOUTUBE_TRANSCRIPT_OPTIONS = {
  url,
  format: {
    type: "choice",
    label: "Format",
    choices: choices({ txt: "Text", srt: "SRT subtitles", vtt: "VTT subtitles" }),
    default: "txt",
  },
  language: { type: "text", label: "Language", pattern: "[a-zA-Z]{2,3}(?:-[a-zA-Z0-9]{2,8})*", example: "en" },
} as const satisfies OptionDeclarations;

export const YOUTUBE_DOWNLOAD_OPTIONS = {
  url,
  format: {
    type: "choice",
    label: "Format",
    choices: choices({ mp4: "MP4", webm: "WebM", mkv: "MKV", mp3: "MP3", m4a: "M4A", opus: "Opus", wav: "WAV" }),
    default: "mp4",
  },
  height: { ...COMMON_OPTIONS.height, label: "Greatest height", max: 4320 },
} as const satisfies OptionDeclarations;
