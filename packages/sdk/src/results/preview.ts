import type { ChaptersReply, FormFieldsReply, PageTextReply, SearchReply } from "@filewright/protocol";
import type { Camel } from "../casing.ts";
import type { Abortable } from "../waiting.ts";

/** In points for a page, and in pixels for a picture or a video. */
export interface PageSize {
  width: number;
  height: number;
}

/** A field of a PDF form. The tool `fill` takes its `name` and a new `value`. */
export type FormField = Camel<FormFieldsReply["fields"][number]>;

/** The start of a part that `split` gives with `byBookmarks`. */
export type Chapter = ChaptersReply["chapters"][number];

/** A line of text on a page, with its place. */
export type TextLine = PageTextReply["lines"][number];

/** Where texts occur in a document. */
export type SearchResult = SearchReply;

/** A document, as pictures of its pages. */
export interface PagesPreview {
  kind: "pages";
  name: string;
  pages: PageSize[];
  /** A URL for an `<img>` of a page, which counts from 1. It works until `signal` aborts or the file is deleted. */
  pageUrl(page: number, options: Abortable & { width: number }): Promise<string>;
  /** The lines of text on a page, for selecting and for screen readers. */
  pageText?(page: number, options?: Abortable): Promise<TextLine[]>;
  /** The fields of the document's form, in the order of the pages. Only a server can list them. */
  fields?(options?: Abortable): Promise<FormField[]>;
  /** The chapters in order, or none if the document has no bookmarks. */
  chapters?(options?: Abortable): Promise<Chapter[]>;
  /** Finds what the tool `redact` would remove, also in pictures. Only a server can search. */
  search?(texts: string[], options?: Abortable & { wholeWords?: boolean }): Promise<SearchResult>;
}

/** A picture, sound or video in a format that browsers show. */
export interface MediaPreview {
  kind: "picture" | "audio" | "video";
  name: string;
  /** For an `<img>`, `<audio>` or `<video>`. It needs no credentials. */
  url: string;
  size?: PageSize;
  /** Set if only this many seconds from the start are shown. */
  excerpt?: number;
}

/** How to show a file. The kind `none` is for one that has no look, such as an archive. */
export type FilePreview = PagesPreview | MediaPreview | { kind: "none"; name: string };

export interface PreviewOptions extends Abortable {
  /** Opens a protected file. */
  password?: string;
}
