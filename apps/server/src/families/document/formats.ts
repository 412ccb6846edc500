import { DOCUMENT_FORMATS, type Format } from "@filewright/protocol/catalogue";

const idsOf = (matches: (format: Format) => unknown): string[] => DOCUMENT_FORMATS.filter(matches).map(({ id }) => id);

export const WRITER_FILES = idsOf(({ kind, office }) => kind === "text" && office);
export const WORD_PACKAGES = idsOf(({ kind, office }) => kind === "text" && office === "ooxml");
export const WORKBOOKS = idsOf(({ kind, office }) => kind === "sheet" && office);
export const PRESENTATIONS = idsOf(({ kind }) => kind === "slides");
export const SLIDE_PACKAGES = idsOf(({ kind, office }) => kind === "slides" && office === "ooxml");
export const DRAWINGS = idsOf(({ kind }) => kind === "vector");
export const EBOOKS = idsOf(({ kind }) => kind === "ebook");
export const OPENDOCUMENT = idsOf(({ office }) => office === "opendocument");
export const PLAIN_TEXT = idsOf(({ storedAs }) => storedAs === "plain-text");
export const DELIMITED = idsOf(({ kind, storedAs }) => kind === "sheet" && storedAs === "plain-text");
