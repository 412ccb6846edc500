import type { CommonFacts } from "../common-facts.ts";

export interface PdfFacts extends CommonFacts {
  family: "pdf";
  /** The size of a PDF's first page, in points. */
  paper?: { width: number; height: number };
  /** Some page has real text, visible or hidden behind a scan. Undefined for formats whose pages are not read. */
  hasText?: boolean;
  hasPictures?: boolean;
  /** The numbers of the pages that are a picture with almost no text. */
  scannedPages?: number[];
  hasForm?: boolean;
  /** The form has scripts or an XFA version, which work only in the whole file. */
  hasFormLogic?: boolean;
  /** An XFA form that the viewer renders. The pages contain only a notice for other viewers. */
  isDynamicForm?: boolean;
  hasComments?: boolean;
  hasAttachments?: boolean;
  /** It describes its structure to screen readers. */
  tagged?: boolean;
  /** Also where only an owner's password restricts its use, and it opens without one. */
  encrypted?: boolean;
  /** A comic contains files besides its pages. */
  hasExtras?: boolean;
}
