import type { ArchiveTraits } from "./traits/archives.ts";
import type { DocumentTraits } from "./traits/documents.ts";
import type { FontTraits } from "./traits/fonts.ts";
import type { MediaTraits } from "./traits/media.ts";
import type { PdfTraits } from "./traits/pdf.ts";
import type { PictureTraits } from "./traits/pictures.ts";
import type { SubtitleTraits } from "./traits/subtitles.ts";

export const FORMAT_GROUPS = [
  "documents",
  "images",
  "audio",
  "video",
  "ebooks",
  "fonts",
  "archives",
  "subtitles",
] as const;

/** Where people look for a format. */
export type FormatGroup = (typeof FORMAT_GROUPS)[number];

/** What a format contains. The planner chains conversions by kind. */
export type FormatKind =
  | "text"
  | "sheet"
  | "slides"
  | "mail"
  | "data"
  | "pdf"
  | "ebook"
  | "comic"
  | "raster"
  | "vector"
  | "audio"
  | "video"
  | "subtitle"
  | "font"
  | "archive";

/**
 * Bytes that mark a format, written as Latin-1 text: a file's first bytes, bytes at an offset, or a pattern for its
 * start.
 */
export type Signature = string | { offset: number; bytes: string } | RegExp;

export interface Format
  extends DocumentTraits,
    MediaTraits,
    PdfTraits,
    ArchiveTraits,
    FontTraits,
    PictureTraits,
    SubtitleTraits {
  id: string;
  name: string;
  kind: FormatKind;
  group: FormatGroup;
  /** Results get the first. Each is accepted as an alias of the id, unless it is another format's id. */
  extensions: string[];
  mime: string;
  /** A file that has any of these is of this format. Its family recognises what a signature cannot tell. */
  signatures?: Signature[];
  /** If a file has the signatures of several formats, the highest priority wins. The default is 0. */
  signaturePriority?: number;
  /** Accepted, but no test converts a real file of it. */
  unproved?: boolean;
}

const GROUP_OF_KIND: Record<FormatKind, FormatGroup> = {
  text: "documents",
  sheet: "documents",
  slides: "documents",
  mail: "documents",
  data: "documents",
  pdf: "documents",
  ebook: "ebooks",
  comic: "ebooks",
  raster: "images",
  vector: "images",
  audio: "audio",
  video: "video",
  subtitle: "subtitles",
  font: "fonts",
  archive: "archives",
};

/** `extensions` defaults to the id alone. */
type FormatRow = [name: string, mime: string, facts?: Partial<Omit<Format, "id" | "name" | "mime" | "kind" | "group">>];

export function formatsOf(kind: FormatKind, rows: Record<string, FormatRow>): Format[] {
  return Object.entries(rows).map(([id, [name, mime, facts]]) => ({
    id,
    name,
    kind,
    group: GROUP_OF_KIND[kind],
    extensions: [id],
    mime,
    ...facts,
  }));
}

/** `start` is a file's first bytes, read as Latin-1. */
export function hasSignature({ signatures = [] }: Format, start: string): boolean {
  return signatures.some((signature) => {
    if (signature instanceof RegExp) return signature.test(start);
    return typeof signature === "string"
      ? start.startsWith(signature)
      : start.startsWith(signature.bytes, signature.offset);
  });
}

/** The format whose signature a file has. `start` is the file's first bytes, read as Latin-1. */
export function findBySignature(formats: Format[], start: string): Format | undefined {
  const matches = formats.filter((format) => hasSignature(format, start));
  return matches.sort((a, b) => (b.signaturePriority ?? 0) - (a.signaturePriority ?? 0))[0];
}
