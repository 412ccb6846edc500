import type { FormatGroup } from "@filewright/sdk";

/** Each side is an extension in the format catalogue, as people search for it. */
const BY_FAMILY = {
  images: [
    "heic-to-jpg",
    "webp-to-jpg",
    "webp-to-png",
    "png-to-jpg",
    "jpg-to-png",
    "png-to-webp",
    "jpg-to-webp",
    "avif-to-jpg",
    "svg-to-png",
    "png-to-ico",
    "jpg-to-pdf",
    "png-to-pdf",
  ],
  documents: [
    "pdf-to-docx",
    "docx-to-pdf",
    "pdf-to-jpg",
    "pdf-to-png",
    "pdf-to-xlsx",
    "pdf-to-txt",
    "xlsx-to-pdf",
    "pptx-to-pdf",
    "csv-to-xlsx",
    "xlsx-to-csv",
  ],
  video: ["mov-to-mp4", "mkv-to-mp4", "webm-to-mp4", "avi-to-mp4", "mp4-to-mp3", "mp4-to-gif"],
  audio: ["wav-to-mp3", "m4a-to-mp3", "flac-to-mp3", "mp3-to-wav"],
  ebooks: ["epub-to-pdf", "epub-to-azw3", "mobi-to-epub"],
  fonts: ["ttf-to-woff2", "otf-to-ttf"],
  archives: ["rar-to-zip", "7z-to-zip"],
  subtitles: ["srt-to-vtt"],
} as const satisfies Record<FormatGroup, string[]>;

export type PairName = (typeof BY_FAMILY)[FormatGroup][number];

export interface Pair {
  name: PairName;
  path: string;
  label: string;
  from: string;
  to: string;
  family: FormatGroup;
}

/** The conversions that have a page of their own. */
export const PAIRS: Pair[] = (Object.keys(BY_FAMILY) as FormatGroup[]).flatMap((family) =>
  BY_FAMILY[family].map((name) => {
    const [from = "", to = ""] = name.split("-to-");
    return { name, path: `/convert/${name}`, label: `${from.toUpperCase()} to ${to.toUpperCase()}`, from, to, family };
  }),
);
