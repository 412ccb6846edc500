import type { OptionValues, PagesPreview, Source, ToolName } from "@filewright/sdk";
import { createContext, type ReactNode, useContext } from "react";

/** A PDF whose pages can be shown. */
export interface PdfDocument {
  /** Stable for as long as the file is in the widget. */
  id: string;
  name: string;
  /** In bytes. */
  size: number;
  preview: PagesPreview;
  /** Call this when a page cannot be loaded. It finds out whether the file has expired. */
  checkFile(): void;
}

export interface PdfEditorProps {
  /** The first of `documents`. */
  document: PdfDocument;
  /** The files that are open. When a job starts, these are its inputs, in this order. */
  documents: PdfDocument[];
  /** What the editor starts with: the host's `options`, or after a reload the last `draft` or job. */
  options: OptionValues;
}

export interface PdfJob {
  /** In camelCase. The frame adds the password. */
  options: OptionValues;
  /** Files that follow the PDF, such as a picture. */
  inputs?: Source[];
}

/** What the frame gives to the editor's layout. */
export interface PdfFrame {
  tool: ToolName;
  start(job: PdfJob): void;
  /** Stores options with the files, for after a reload. */
  remember(draft: OptionValues): void;
  /** Says something to a screen reader. */
  announce(text: string): void;
  /** A job is running, or the host has disabled the widget. */
  isLocked: boolean;
  /** The result is shown in place of the editor. */
  isDone: boolean;
  /** Why no job can start, whatever the editor holds. */
  blocked?: string;
  /** The progress or the failure of the job. */
  outcome: ReactNode;
}

export const FrameContext = createContext<PdfFrame | undefined>(undefined);

export function usePdfFrame(): PdfFrame {
  const frame = useContext(FrameContext);
  if (!frame) throw new Error("A PDF editor must be inside <PdfTool>.");
  return frame;
}
