import { definitionOf, splitName, TOOL_NAMES } from "@filewright/protocol/catalogue";
import { safePath } from "@filewright/protocol/rules/archive/safe-path";
import { windowsPath } from "@filewright/protocol/rules/archive/windows-names";
import { uniqueNamer } from "@filewright/protocol/rules/unique-names";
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

/** Among the results of several jobs, the files of each archive go into a folder that is named after it. */
export async function inArchiveFolders(database: Database, outputs: Output[]): Promise<Member[]> {
  const jobIds = [...new Set(outputs.flatMap(({ job_id }) => job_id ?? []))];
  if (jobIds.length < 2) return outputs;
  const archives = await archivesOf(database, jobIds);
  const unique = uniqueNamer();
  const places = new Map<string | null, { folder: string; ownFolder: string }>();
  for (const id of jobIds) {
    const archive = archives.get(id);
    if (archive === undefined) continue;
    const { stem } = splitName(archive.slice(archive.lastIndexOf("/") + 1));
    // The temporary extension makes a number go at the end of a name such as "v1.final".
    const folder = unique(`${windowsPath(safePath(stem) || "archive")}.zip`).slice(0, -".zip".length);
    places.set(id, { folder, ownFolder: `${stem}/` });
  }
  // An archive that contains only a folder of its own name needs no second folder around it.
  for (const { job_id, name } of outputs) {
    const place = places.get(job_id);
    if (place && !name.startsWith(place.ownFolder)) place.ownFolder = "";
  }
  return outputs.map(({ id, name, size, job_id }) => {
    const place = places.get(job_id);
    return { id, size, name: place ? `${place.folder}/${name.slice(place.ownFolder.length)}` : name };
  });
}
