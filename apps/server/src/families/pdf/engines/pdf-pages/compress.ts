import { join } from "node:path";
import { type ParsedToolOptions, warning } from "@filewright/protocol/catalogue";
import type { Workspace } from "../../../../platform/sandbox/workspace.ts";
import { factsOf, type StagedFile } from "../../../facts.ts";
import { PAGES_WORKER } from "./index.ts";

interface Shrunk {
  name: string;
  /** The lowest resolution that a picture was scaled down to. */
  dpi?: number | null;
  lost_profile?: boolean;
}

interface Compression extends ParsedToolOptions<"compress"> {
  /** Any picture may show text, so none goes below the resolution and quality that a scan needs. */
  all_legible?: boolean;
}

/** Returns the path of a smaller PDF with the same protection, or the input's path if it cannot be improved. */
export async function compressPdf(
  { options, workspace }: { options: Compression; workspace: Workspace },
  file: StagedFile,
): Promise<string> {
  // A file that is already small enough is compressed by its level.
  const target = options.max_bytes && options.max_bytes < file.size ? options.max_bytes : undefined;
  const request = { ...options, task: "shrink", max_bytes: target, signed: factsOf("pdf", file).signed };
  const { result, folder } = await workspace.call<Shrunk | null>(PAGES_WORKER, request, { "file.pdf": file.path });
  if (result?.dpi) workspace.warn(warning("pdf_resolution_lowered", { dpi: result.dpi }));
  if (result?.lost_profile) workspace.warn(warning("pdf_press_profile_lost"));
  return result ? join(folder, result.name) : file.path;
}

/** Returns the path of a copy without the locations of its photos, or undefined if it has none. */
export async function removePdfLocations(
  workspace: Workspace,
  file: StagedFile,
  password?: string,
): Promise<string | undefined> {
  const request = { task: "without_location", password, signed: factsOf("pdf", file).signed };
  const { result, folder } = await workspace.call<Shrunk | null>(PAGES_WORKER, request, { "file.pdf": file.path });
  return result ? join(folder, result.name) : undefined;
}
