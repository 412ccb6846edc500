/** The two files that `worker.py` writes for the printer. */
export const LAYOUT = "layout.json";
export const FILES = "files";

/** One document to print. */
export interface Part {
  path: string;
  /** The size of a page inside its margins, in pixels. */
  width: number;
  height: number;
  is_flowing: boolean;
}

export interface Layout {
  parts: Part[];
  /** Where each file lies in `FILES`, by its path in the book. */
  files: Record<string, { start: number; length: number; type: string }>;
}

export const pdfNameOf = (part: number): string => `${part}.pdf`;
