import { definitionOf, TOOL_NAMES } from "@filewright/protocol/catalogue";
import { withArchiveFolders } from "@filewright/protocol/rules/archive/bundle-folders";
import { batchesOf } from "../platform/database/batches.ts";
import type { Database, FileRow } from "../platform/database/tables.ts";
import type { Member } from "./zip-stream.ts";

export type Output = Member & Pick<FileRow, "job_id">;

const UNPACKING_TOOLS = TOOL_NAMES.filter((tool) => definitionOf(tool).outputs.paths);

/** The name of the archive that each of these jobs extracted. */
async function archivesOf(database: Database, jobIds: string[]): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  for (const batch of batchesOf(jobIds)) {
    const jobs = database.selectFrom("jobs").where("id", "in", batch).where("tool", "in", UNPACKING_TOOLS);
    for (const { id, title } of await jobs.select(["id", "title"]).execute()) names.set(id, title ?? "");
  }
  return names;
}

export async function inArchiveFolders(database: Database, outputs: Output[]): Promise<Member[]> {
  const jobIds = [...new Set(outputs.flatMap(({ job_id }) => job_id ?? []))];
  const archives = await archivesOf(database, jobIds);
  return withArchiveFolders(outputs, archives).map(({ id, name, size, modified, mode }) => ({
    id,
    name,
    size,
    modified,
    mode,
  }));
}
