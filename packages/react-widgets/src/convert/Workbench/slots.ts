import type { Accept, FormatGroup, Source, ToolName, Upload } from "@filewright/sdk";
import { createContext, type ReactNode } from "react";

/** A file that is of the wrong kind for a tool, or for the targets that it offers. */
export interface Refusal {
  tool: ToolName;
  /** Its `tools` and `targets` say what can be done with the file. */
  upload: Upload;
  /** Takes the file off this list, and gives it for the `add` of another tool. */
  take(): Source;
}

/** A file that one widget hands to another. It no longer depends on the row that it came from. */
export type HandedFile = Exclude<Source, string>;

/** What is known about a result when the next tool is chosen. */
export interface ResultKind {
  format: string | null;
  family?: FormatGroup;
  /** It needs a password. */
  locked?: boolean;
}

/** A tool that a result can go on to. */
export interface NextTool {
  /** It is offered only if this tool is on, and the server says that the tool takes the result. */
  tool: ToolName;
  /** The text of its button. */
  label: string;
  /** Narrows the results that it is offered for. No server has seen a result that was made on the device, so for that only this counts. */
  accept?: Accept | ((result: ResultKind) => boolean);
  /** With `false`, it is offered only for one file at a time. @default true */
  multiple?: boolean;
  /** Give the files to the next widget's `files`, or to any tool of the client. */
  onSelect(files: HandedFile[]): void;
}

/** What a host adds to each row. */
export interface RowSlots {
  /** Shown under a file of the wrong kind, such as a link to the tool that takes it. */
  renderRefusal?: (refusal: Refusal) => ReactNode;
  /** The tools that a result can go on to without a new upload. A function is called when the user asks for them. */
  nextTools?: NextTool[] | (() => Promise<NextTool[]>);
}

export const SlotsContext = createContext<RowSlots>({});
