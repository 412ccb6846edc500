import { type Format, formatsOf } from "./format.ts";

export const ARCHIVE_FORMATS: Format[] = [...formatsOf("archive", { zip: ["ZIP", "application/zip"] })];
