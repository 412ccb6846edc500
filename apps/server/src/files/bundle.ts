import type { JobOutput } from "@filewright/protocol";
import { renamed, safeName } from "@filewright/protocol/rules/output-name";
import { ServiceError } from "../errors.ts";
import type { Caller } from "../platform/caller.ts";
import type { Database } from "../platform/database/tables.ts";
import { newId } from "../platform/ids.ts";
import { inArchiveFolders } from "./bundle-folders.ts";
import type { FileStore } from "./file-store.ts";
import { FILE_OVERHEAD_BYTES, REFERENCE_BYTES, type StorageQuota } from "./storage-quota.ts";
import { zipSize } from "./zip-stream.ts";

/** Gives results one id, under which a plain link downloads them as a ZIP. Only the list is stored. */
export async function bundle(
  { database, files, quota }: { database: Database; files: FileStore; quota: StorageQuota },
  { ids, name, caller }: { ids: string[]; name: string; caller: Caller },
): Promise<JobOutput> {
  const members = await files.getAll([...new Set(ids)]);
  if (members.some(({ kind }) => kind !== "output")) {
    throw new ServiceError("invalid_request", "Only the results of jobs can be bundled.");
  }
  const [first] = members;
  const file = {
    id: newId(),
    name: renamed(safeName(name, "files"), "zip"),
    size: await zipSize(await inArchiveFolders(database, members)),
    mime: "application/zip",
    caller: caller.key,
    owner_id: caller.userId ?? null,
    job_id: members.every(({ job_id }) => job_id === first?.job_id) ? first?.job_id : null,
    quota_bytes: FILE_OVERHEAD_BYTES + members.length * REFERENCE_BYTES,
  };
  await quota.metered(caller.key, async (meter) => {
    await meter(file.quota_bytes);
    await files.addBundle(file, members);
  });
  return { file: file.id, name: file.name, size: file.size };
}
