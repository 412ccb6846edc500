import type { ResumableUploads } from "../files/resumable-uploads.ts";
import type { JobContext } from "../jobs/context.ts";
import { subjectKey, userKey } from "../platform/caller.ts";
import type { Accounts } from "./accounts.ts";

type Stores = Pick<JobContext, "database" | "wal" | "jobStore" | "files"> & { resumable: ResumableUploads };

async function removeData({ database, wal, jobStore, files, resumable }: Stores, userId: string): Promise<void> {
  await database.deleteFrom("api_keys").where("owner_id", "=", userId).execute();
  const jobs = database.selectFrom("jobs").select("id").where("owner_id", "=", userId);
  for (const { id } of await jobs.where("finished_at", "is", null).execute()) await jobStore.cancel(id);
  await resumable.removeOfCaller(userKey(userId));
  await files.removeOfOwner(userId);
  await database.deleteFrom("jobs").where("owner_id", "=", userId).where("finished_at", "is not", null).execute();
  await database.deleteFrom("usage").where("caller", "=", userKey(userId)).execute();
  await database
    .deleteFrom("usage")
    .where("caller", "like", subjectKey(userKey(userId), "%"))
    .execute();
  await wal.erase();
}

/**
 * The data is removed first, so that after a failure the user still exists and can retry. It is removed again at the
 * end, because the user's other requests may have added more.
 */
export async function deleteAccount(stores: Stores, accounts: Accounts, userId: string): Promise<void> {
  await removeData(stores, userId);
  await accounts.use((backend) => backend.deleteUser(userId));
  await removeData(stores, userId);
}
