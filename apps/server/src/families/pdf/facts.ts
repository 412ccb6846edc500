import type { CommonFacts } from "../common-facts.ts";

export interface PdfFacts extends CommonFacts {
  family: "pdf";
  /** Some page has real text, visible or laid behind a scan. Unknown for formats that are not looked into. */
  hasText?: boolean;
  hasPictures?: boolean;
  /** Some page is a picture with next to no text. */
  hasScans?: boolean;
  hasForm?: boolean;
  hasAttachments?: boolean;
  signed?: boolean;
  /** It describes its structure to screen readers. */
  tagged?: boolean;
  /** Also where only an owner's password restricts its use, and it opens without one. */
  encrypted?: boolean;
  /** A comic holds files besides its pages. */
  hasExtras?: boolean;
}
