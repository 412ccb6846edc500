import { ARCHIVE_FORMATS } from "./archives.ts";
import { DATA_FORMATS } from "./data.ts";
import { DOCUMENT_FORMATS } from "./documents.ts";
import { FONT_FORMATS } from "./fonts.ts";
import type { Format } from "./format.ts";
import { MAIL_FORMATS } from "./mail.ts";
import { MEDIA_FORMATS } from "./media.ts";
import { PDF_FORMATS } from "./pdf.ts";
import { PICTURE_FORMATS } from "./pictures.ts";
import { SUBTITLE_FORMATS } from "./subtitles.ts";

export { CAMERA_RAW_FORMATS } from "./pictures.ts";
export type { PictureColours, PictureSupport } from "./traits/pictures.ts";
export {
  ARCHIVE_FORMATS,
  DATA_FORMATS,
  DOCUMENT_FORMATS,
  FONT_FORMATS,
  MAIL_FORMATS,
  MEDIA_FORMATS,
  PDF_FORMATS,
  PICTURE_FORMATS,
  SUBTITLE_FORMATS,
};

export const FORMATS: Format[] = [
  ...PDF_FORMATS,
  ...DOCUMENT_FORMATS,
  ...MAIL_FORMATS,
  ...DATA_FORMATS,
  ...PICTURE_FORMATS,
  ...MEDIA_FORMATS,
  ...SUBTITLE_FORMATS,
  ...FONT_FORMATS,
  ...ARCHIVE_FORMATS,
];

// Later entries win: ids beat extensions, and the first format to list an extension keeps it.
const BY_SPELLING = new Map<string, Format>([
  ...FORMATS.flatMap((format) => format.extensions.map((extension) => [extension, format] as const)).reverse(),
  ...FORMATS.map((format) => [format.id, format] as const),
]);

/** Finds a format by its id or an extension, in any letter case, with or without a leading dot. */
export function findFormat(spelling: string): Format | undefined {
  return BY_SPELLING.get(spelling.trim().toLowerCase().replace(/^\./, ""));
}

/** For ids that come from declarations, where a miss is a programming error. */
export function formatOf(id: string): Format {
  const format = BY_SPELLING.get(id);
  if (!format) throw new Error(`The catalogue has no format "${id}".`);
  return format;
}

/** Splits a file's name, taking `tar.gz` as one extension and the `v2` of `plan.v2` as none. */
export function splitName(name: string): { stem: string; extension: string } {
  for (const ending of [/(?<=.)\.[^./]+\.[^./]+$/, /(?<=.)\.[^./]+$/]) {
    const match = ending.exec(name);
    const extension = match?.[0].slice(1).toLowerCase() ?? "";
    if (match && BY_SPELLING.has(extension)) return { stem: name.slice(0, match.index), extension };
  }
  const unknown = /(?<=.)\.([a-z]{2,5})$/i.exec(name);
  return { stem: name.slice(0, unknown?.index), extension: unknown?.[1]?.toLowerCase() ?? "" };
}
