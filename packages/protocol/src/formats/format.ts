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

/** What a format holds. The planner chains conversions by kind. */
export type FormatKind =
  | "text"
  | "sheet"
  | "slides"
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

export interface Format {
  id: string;
  name: string;
  kind: FormatKind;
  group: FormatGroup;
  /** Results get the first. Each is accepted as an alias of the id, unless it is another format's id. */
  extensions: string[];
  mime: string;
  /** Accepted, but no test converts a real file of it. */
  unproved?: boolean;
}

const GROUP_OF_KIND: Record<FormatKind, FormatGroup> = {
  text: "documents",
  sheet: "documents",
  slides: "documents",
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

/** Extensions default to the id alone. */
type FormatRow = [name: string, mime: string, extensions?: string[]];

export function formatsOf(kind: FormatKind, rows: Record<string, FormatRow>): Format[] {
  return Object.entries(rows).map(([id, [name, mime, extensions = [id]]]) => ({
    id,
    name,
    kind,
    group: GROUP_OF_KIND[kind],
    extensions,
    mime,
  }));
}
