import { examineResult } from "../../families/examine.ts";
import type { StagedFile } from "../../families/facts.ts";
import { removeLocationWithSharp } from "../../families/picture/engines/sharp/client.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";

/**
 * The same picture, with its pixels, orientation and colour profile, but without its location. Returns `file` itself
 * if it has no location, and undefined if only encoding it again would remove it.
 */
export async function withoutLocation(workspace: Workspace, file: StagedFile): Promise<StagedFile | undefined> {
  const { format } = file.facts;
  const { result, path } = await removeLocationWithSharp(workspace, file.path, format);
  if (result === "removed") return examineResult(workspace, { path, name: file.name, format });
  return result === "none" ? file : undefined;
}
