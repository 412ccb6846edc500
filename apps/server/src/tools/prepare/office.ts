import type { Goal } from "@filewright/protocol/rules/prepare/goal";
import { openPackage } from "../../families/document/pictures/index.ts";
import type { StagedFile } from "../../families/facts.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import { acceptPackage, fitPackage } from "../compress/office.ts";

/** Removes the locations of an Office file's photos, and reduces its pictures if it is too large. */
export async function prepareOffice(
  workspace: Workspace,
  file: StagedFile,
  { maxBytes, options }: Goal,
  password?: string,
): Promise<StagedFile> {
  const opened = await openPackage(workspace, file, { ...options, password });
  if (file.size <= maxBytes && !opened.hasLocations) return file;
  const clean = await opened.repack();
  const best = clean.size <= maxBytes ? clean : await fitPackage(opened, maxBytes);
  return acceptPackage(workspace, file, { ...best, isSigned: opened.isSigned, password });
}
