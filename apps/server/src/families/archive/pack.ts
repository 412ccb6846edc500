import { join } from "node:path";
import type { Workspace } from "../../sandbox/workspace.ts";
import type { Entry } from "./entry.ts";
import { ARCHIVE_WORKER } from "./worker.ts";

/** Gives the archive's path. Only `zip` and `7z` take a password, and only the tar formats take links. */
export async function packArchive(
  workspace: Workspace,
  entries: Entry[],
  format: string,
  password?: string,
): Promise<string> {
  const output = `packed.${format}`;
  const files = Object.fromEntries(entries.flatMap((entry, index) => ("path" in entry ? [[index, entry.path]] : [])));
  const request = { task: "pack", format, output, password, entries };
  const { folder } = await workspace.call(ARCHIVE_WORKER, request, files);
  return join(folder, output);
}
