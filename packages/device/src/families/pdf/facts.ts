import type { PdfFacts } from "@filewright/protocol/rules/pdf/facts";

/** What the renderer, which has only the 14 standard fonts, must know of the fonts that a file does not embed. */
export interface FontFacts {
  /** Some are drawn with a font of another design. */
  hasSubstitutes: boolean;
  /** Some have letters that their substitutes may lack. */
  mayLackLetters: boolean;
  /** The names of those that have no substitute. */
  missing: string[];
  /** The numbers of the pages whose fields or notes need a font that has no substitute. */
  annotatedPages: number[];
}

export interface DevicePdfFacts extends PdfFacts {
  /** With the file's size, it decides the time and memory of an edit. */
  objects: number;
  /** The width and height of a box that holds any page, in points. */
  largest?: { width: number; height: number };
  fonts?: FontFacts;
}
