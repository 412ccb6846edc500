import type { ErrorCode, ToolName } from "@filewright/protocol";
import type { TestFile } from "../../apps/server/test/api-client.ts";
import { program } from "../../apps/server/test/programs.ts";

/** One job, whose input is unlike any other's, so that a result which reached the wrong caller would be noticed. */
export interface Work {
  tool: ToolName;
  files: TestFile[];
  options: object;
  /** Whether the results at these paths are right. For a bad file, the code that it must get. */
  expected: Check | ErrorCode;
}

export type Check = (path: string, ...more: string[]) => Promise<boolean>;

export interface WorkKind {
  name: string;
  /** How often it is drawn, against the other kinds. Slow kinds are rarer. */
  weight: number;
  make(number: number): Promise<Work>;
}

export function conversion(file: TestFile, target_format: string, expected: Work["expected"]): Work {
  return { tool: "convert", files: [file], options: { target_format }, expected };
}

function prints(command: (path: string) => string[], text: string): Check {
  return async (path) => (await program(command(path))).includes(text);
}

export const inArchive = (text: string): Check => prints((path) => ["bsdtar", "-xOf", path], text);
export const inPdf = (text: string): Check => prints((path) => ["pdftotext", path, "-"], text);
