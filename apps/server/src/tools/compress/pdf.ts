import { join } from "node:path";
import type { StagedFile } from "../../families/facts.ts";
import { PDF_EDITOR } from "../../families/pdf/assemble.ts";
import type { ToolRun } from "../tool.ts";

/** Gives the path of a rewritten PDF with the same protection, or the file's own where rewriting would harm it. */
export async function compressPdf({ options, workspace }: ToolRun<"compress">, file: StagedFile): Promise<string> {
  // A file that fits already is compressed by its level.
  const target = options.max_bytes && options.max_bytes < file.size ? options.max_bytes : undefined;
  const request = { ...options, task: "shrink", max_bytes: target };
  const { result, folder } = await workspace.call<string | null>(PDF_EDITOR, request, { "file.pdf": file.path });
  return result ? join(folder, result) : file.path;
}
