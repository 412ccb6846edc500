import type { StatsReply } from "@filewright/protocol";
import { subjectKey } from "../platform/caller.ts";
import type { Database, JobRow, UsageRow } from "../platform/database/tables.ts";

export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** One for each started minute of engine time. */
export function creditsFor(engineMs: number): number {
  return Math.max(1, Math.ceil(engineMs / 60_000));
}

/** Adds to the caller's row for today, and returns its new total of credits. */
export async function addUsage(
  transaction: Database,
  caller: string,
  { jobs, credits }: Pick<UsageRow, "jobs" | "credits">,
): Promise<number> {
  const today = await transaction
    .insertInto("usage")
    .values({ caller, day: dayOf(Date.now()), jobs, credits })
    .onConflict((conflict) =>
      conflict.columns(["caller", "day"]).doUpdateSet((row) => ({
        jobs: row("usage.jobs", "+", jobs),
        credits: row("usage.credits", "+", credits),
      })),
    )
    .returning("credits")
    .executeTakeFirstOrThrow();
  return today.credits;
}

/** Adds to the usage of the job's caller, and to that of its subject. */
export async function addJobUsage(
  transaction: Database,
  { caller, subject }: JobRow,
  usage: Pick<UsageRow, "jobs" | "credits">,
): Promise<void> {
  await addUsage(transaction, caller, usage);
  if (subject) await addUsage(transaction, subjectKey(caller, subject), usage);
}

/** Runs in the transaction that finishes the job, so a job is charged once or not at all. */
export async function charge(transaction: Database, job: JobRow): Promise<void> {
  await addJobUsage(transaction, job, { jobs: 1, credits: job.credits });
  await transaction
    .updateTable("totals")
    .set((row) => ({
      conversions: row("conversions", "+", 1),
      bytes: row("bytes", "+", job.input_bytes || job.output_bytes),
    }))
    .execute();
}

export async function readStats(database: Database): Promise<StatsReply> {
  const { conversions, bytes } = await database.selectFrom("totals").selectAll().executeTakeFirstOrThrow();
  return { total_conversions: conversions, total_tb: bytes / 1e12 };
}
