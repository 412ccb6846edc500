import type { Goal } from "@filewright/protocol/rules/prepare/goal";
import { openPackage, withoutPhotoMetadata } from "../../families/document/pictures/index.ts";
import type { StagedFile } from "../../families/facts.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import { acceptPackage, fitPackage, isOfficePackage } from "../compress/office.ts";

/** Removes the locations of the photos in an office file that is not zipped, such as a DOC or an RTF file. */
export async function prepareUnzipped(workspace: Workspace, file: StagedFile, { options }: Goal): Promise<StagedFile> {
  const clean = options.keep_metadata ? undefined : await withoutPhotoMetadata(workspace, file);
  return clean ? acceptPackage(workspace, file, clean) : file;
}

/** Removes the locations of a zipped document's photos, and reduces an Office file's pictures if it is too large. */
export async function prepareOffice(
  workspace: Workspace,
  file: StagedFile,
  { maxBytes, options }: Goal,
  password?: string,
): Promise<StagedFile> {
  const opened = await openPackage(workspace, file, { ...options, password });
  const canShrink = isOfficePackage(file.facts.format);
  if ((file.size <= maxBytes || !canShrink) && !opened.hasLocations) return file;
  const clean = await opened.repack();
  const best = clean.size <= maxBytes || !canShrink ? clean : await fitPackage(opened, maxBytes);
  return acceptPackage(workspace, file, { ...best, isSigned: opened.isSigned, password });
}
