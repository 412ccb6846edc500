import type { StatsReply } from "@filewright/protocol";
import type { Database, JobRow } from "../database/tables.ts";

export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** One for each started minute of engine time. */
export function creditsFor(engineMs: number): number {
  return Math.max(1, Math.ceil(engineMs / 60_000));
}

/** Runs in the transaction that finishes the job, so a job is charged once or not at all. */
export async function charge(transaction: Database, job: JobRow): Promise<void> {
  await transaction
    .insertInto("usage")
    .values({ caller: job.caller, day: dayOf(Date.now()), jobs: 1, credits: job.credits })
    .onConflict((conflict) =>
      conflict.columns(["caller", "day"]).doUpdateSet((row) => ({
        jobs: row("usage.jobs", "+", 1),
        credits: row("usage.credits", "+", job.credits),
      })),
    )
    .execute();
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
