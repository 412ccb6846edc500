import { ServiceError } from "../../errors.ts";
import type { Token } from "../../platform/caller.ts";
import type { Database, JobRow } from "../../platform/database/tables.ts";

/** A request may have been admitted just before its token expired, and the nodes' clocks may differ. */
const KEPT_AFTER_EXPIRY_MS = 3_600_000;

/** Runs in the transaction that creates a job. The write locks the token's row, so parallel requests take turns. */
export async function takeFromQuota(transaction: Database, { id, expiresAt, max_jobs: max }: Token): Promise<void> {
  if (!max) return;
  const { jobs } = await transaction
    .insertInto("token_quotas")
    .values({ id, jobs: 1, expires_at: expiresAt + KEPT_AFTER_EXPIRY_MS })
    .onConflict((conflict) => conflict.column("id").doUpdateSet((row) => ({ jobs: row("token_quotas.jobs", "+", 1) })))
    .returning("jobs")
    .executeTakeFirstOrThrow();
  if (jobs <= max) return;
  throw new ServiceError(
    "out_of_credits",
    `This token allows ${max} ${max === 1 ? "job" : "jobs"}, and has none left.`,
    {
      reason: "token_quota",
      limit: "max_jobs",
      max,
      visitor_text: "You have reached this page's limit on files. Reload the page, or try again later.",
    },
  );
}

export async function returnToQuota(transaction: Database, { token_id }: JobRow): Promise<void> {
  if (!token_id) return;
  const quota = transaction.updateTable("token_quotas").where("id", "=", token_id);
  await quota.set((row) => ({ jobs: row("jobs", "-", 1) })).execute();
}

export async function removeExpiredQuotas(database: Database): Promise<void> {
  await database.deleteFrom("token_quotas").where("expires_at", "<", Date.now()).execute();
}
