import { join } from "node:path";
import { warning } from "@filewright/protocol/catalogue";
import type { StagedFile } from "../../families/facts.ts";
import { PDF_EDITOR } from "../../families/pdf/assemble.ts";
import type { ToolRun } from "../tool.ts";

interface Shrunk {
  name: string;
  /** The lowest resolution that a picture was scaled down to. */
  dpi?: number | null;
}

/** Gives the path of a rewritten PDF with the same protection, or the file's own where it cannot be bettered. */
export async function compressPdf({ options, workspace }: ToolRun<"compress">, file: StagedFile): Promise<string> {
  // A file that fits already is compressed by its level.
  const target = options.max_bytes && options.max_bytes < file.size ? options.max_bytes : undefined;
  const request = { ...options, task: "shrink", max_bytes: target };
  const { result, folder } = await workspace.call<Shrunk | null>(PDF_EDITOR, request, { "file.pdf": file.path });
  if (result?.dpi) workspace.warn(warning("pdf_resolution_lowered", { dpi: result.dpi }));
  return result ? join(folder, result.name) : file.path;
}
