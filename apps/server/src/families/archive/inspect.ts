import type { ArchiveFacts } from "@filewright/protocol/rules/archive/facts";
import { ServiceError } from "../../errors.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import { type ArchiveFile, readArchive } from "./engines/archives/client.ts";

/** Reads the headers, and refuses the archive if they show that it exceeds a limit. */
export async function surveyArchive(workspace: Workspace, file: ArchiveFile, isResult = false): Promise<ArchiveFacts> {
  try {
    const { result } = await readArchive<Omit<ArchiveFacts, "family">>(workspace, file, { task: "survey", isResult });
    return { family: "archive", ...result, ...(result.encrypted && !file.password && { locked: true }) };
  } catch (error) {
    if (!(error instanceof ServiceError && error.code === "password_required")) throw error;
    return { family: "archive", format: file.format, encrypted: true, locked: true };
  }
}
