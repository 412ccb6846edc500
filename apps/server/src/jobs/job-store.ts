import { setImmediate } from "node:timers/promises";
import type { ErrorReply, JobOutput, JobTimings, Warning } from "@filewright/protocol";
import type { Updateable, UpdateQueryBuilder } from "kysely";
import { FILE_OVERHEAD_BYTES } from "../files/storage-quota.ts";
import { BATCH_SIZE, batchesOf } from "../platform/database/batches.ts";
import type { Database, FileRow, JobRow, Tables } from "../platform/database/tables.ts";
import type { WriteAheadLog } from "../platform/database/write-ahead-log.ts";
import type { JobEvents, Ticket } from "../platform/queue/job-queue.ts";
import { returnToQuota } from "./tokens/job-quota.ts";
import { addJobUsage, charge, creditsFor } from "./usage.ts";

/** One run of a job. Once a later run has started, an earlier one can change nothing. */
export type Attempt = Pick<JobRow, "id" | "attempts">;

const FREE_JOBS_KEPT = 1000;

const STATE = [
  "id",
  "tool",
  "status",
  "owner_id",
  "subject",
  "metadata",
  "attempts",
  "progress",
  "stage",
  "warnings",
  "failure",
  "timings",
] as const;

/** What a reply needs. It leaves out the options, which can take megabytes. */
export type JobState = Pick<JobRow, (typeof STATE)[number]>;

export type StoredOutput = Pick<FileRow, "id" | "name" | "size" | "mime" | "variant" | "modified" | "mode">;

export interface Success {
  outputs: StoredOutput[];
  expiresAt: number;
  warnings: Warning[];
  timings: JobTimings;
}

type Update = UpdateQueryBuilder<Tables, "jobs", "jobs", unknown>;

function unfinished(database: Database, id: string): Update {
  return database.updateTable("jobs").where("id", "=", id).where("finished_at", "is", null);
}

function running(database: Database, { id, attempts }: Attempt): Update {
  return unfinished(database, id).where("status", "=", "running").where("attempts", "=", attempts);
}

/** Nothing is charged for a job that was not running. */
async function chargeTimeSpent(transaction: Database, job: JobRow): Promise<void> {
  const { id, started_at, finished_at } = job;
  if (started_at === null || finished_at === null) return;
  const credits = creditsFor(finished_at - started_at);
  await transaction.updateTable("jobs").set({ credits }).where("id", "=", id).execute();
  await addJobUsage(transaction, job, { jobs: 0, credits });
}

/** Options can contain file names, a stamp's text or a form's answers. A job's history needs only the format. */
async function dropOptions(transaction: Database, job: JobRow): Promise<void> {
  const options = JSON.stringify(JSON.parse(job.options), ["target_format", "format"]);
  if (options === job.options) return;
  await transaction.updateTable("jobs").set({ options }).where("id", "=", job.id).execute();
}

/** Every change of a job's state. Each is one conditional write, so that of two racing changes one wins. */
export class JobStore {
  /** Final states that are being written. None may be reported before it is on the disk. */
  readonly #ending = new Map<string, Promise<unknown>>();

  constructor(
    private readonly database: Database,
    private readonly wal: WriteAheadLog,
    private readonly events: JobEvents,
  ) {}

  /** `admit` runs first in the same transaction, and refuses by throwing. */
  async create(job: JobRow, inputIds: string[], admit: (transaction: Database) => Promise<void>): Promise<void> {
    const inputs = inputIds.map((file_id, position) => ({ job_id: job.id, position, file_id }));
    await this.database.transaction().execute(async (transaction) => {
      await admit(transaction);
      await transaction.insertInto("jobs").values(job).execute();
      for (const batch of batchesOf(inputs)) {
        await transaction.insertInto("job_inputs").values(batch).execute();
        const ids = batch.map(({ file_id }) => file_id);
        const uploads = transaction.updateTable("files").where("id", "in", ids).where("kind", "=", "upload");
        await uploads.set({ job_id: job.keep_inputs ? null : job.id }).execute();
      }
    });
  }

  find(id: string): Promise<JobRow | undefined> {
    return this.database.selectFrom("jobs").selectAll().where("id", "=", id).executeTakeFirst();
  }

  async stateOf(id: string): Promise<JobState | undefined> {
    const job = await this.database.selectFrom("jobs").select(STATE).where("id", "=", id).executeTakeFirst();
    await this.#ending.get(id);
    return job;
  }

  async inputIdsOf(id: string): Promise<string[]> {
    const query = this.database.selectFrom("job_inputs").select("file_id").where("job_id", "=", id);
    return (await query.orderBy("position").execute()).map(({ file_id }) => file_id);
  }

  /** In order, a batch at a time. */
  async *outputsOf({ id, status }: JobState): AsyncGenerator<JobOutput[]> {
    if (status !== "succeeded") return;
    const outputs = this.database.selectFrom("files").where("job_id", "=", id).where("kind", "=", "output");
    const query = outputs
      .select(["id as file", "name", "size", "variant", "modified", "mode"])
      .orderBy("position")
      .limit(BATCH_SIZE);
    for (let start = 0; ; start += BATCH_SIZE) {
      const batch = await query.where("position", ">=", start).execute();
      if (batch.length > 0)
        yield batch.map(({ variant, modified, mode, ...output }) => ({
          ...output,
          ...(variant && { variant }),
          ...(modified && { modified }),
          ...(mode && { mode }),
        }));
      if (batch.length < BATCH_SIZE) return;
    }
  }

  /** Everyone's unfinished jobs, the caller's among them, and the caller's in each lane. */
  async countUnfinished(caller: string): Promise<Record<"all" | "own" | JobRow["cost"], number>> {
    const jobs = this.database.selectFrom("jobs").where("finished_at", "is", null);
    const counted = jobs.select(({ fn }) => fn.countAll<number>().as("count"));
    const { count: all } = await counted.executeTakeFirstOrThrow();
    const lanes = await counted.select("cost").where("caller", "=", caller).groupBy("cost").execute();
    const [light = 0, heavy = 0] = ["light", "heavy"].map((lane) => lanes.find(({ cost }) => cost === lane)?.count);
    return { all, own: light + heavy, light, heavy };
  }

  depths(): Promise<(Pick<JobRow, "cost" | "status"> & { count: number })[]> {
    const query = this.database.selectFrom("jobs").where("finished_at", "is", null).groupBy(["cost", "status"]);
    return query.select(({ fn }) => ["cost", "status", fn.countAll<number>().as("count")]).execute();
  }

  unfinishedTickets(): Promise<Ticket[]> {
    const query = this.database.selectFrom("jobs").select(["id", "caller", "topic", "cost", "priority"]);
    return query.where("finished_at", "is", null).orderBy("created_at").execute();
  }

  /** Begins an attempt, also on a job that a crashed process left running. */
  async claim(id: string): Promise<JobRow | undefined> {
    const job = await unfinished(this.database, id)
      .set((row) => ({ attempts: row("attempts", "+", 1) }))
      .set({ status: "running", progress: null, stage: null, started_at: Date.now() })
      .returningAll()
      .executeTakeFirst();
    if (job) this.events.publish(id, job.status);
    return job;
  }

  async report(attempt: Attempt, progress: number, stage?: string): Promise<void> {
    await this.#change(running(this.database, attempt), { progress, stage: stage ?? null });
  }

  async isCurrent({ id, attempts }: Attempt): Promise<boolean> {
    const job = await this.stateOf(id);
    return job?.status === "running" && job.attempts === attempts;
  }

  /** Used when the server stops. That is not the job's fault, so the attempt does not count. */
  async requeue(attempt: Attempt): Promise<void> {
    await this.#change(running(this.database, attempt), {
      status: "queued",
      attempts: attempt.attempts - 1,
      started_at: null,
    });
  }

  /** For jobs that a crashed process left running, so that the time since then is not charged if they are cancelled. */
  async clearStartTimes(): Promise<void> {
    const jobs = this.database.updateTable("jobs").where("finished_at", "is", null).where("status", "=", "running");
    await jobs.set({ started_at: null }).execute();
  }

  /**
   * False if the job was cancelled or taken over meanwhile; nothing is then recorded or charged.
   * `cleanUp` runs once the success is on the disk, and before it is reported.
   */
  succeed(
    attempt: Attempt,
    { outputs, expiresAt, warnings, timings }: Success,
    cleanUp?: () => Promise<void>,
  ): Promise<boolean> {
    const changes = {
      status: "succeeded",
      progress: 1,
      warnings: JSON.stringify(warnings),
      timings: JSON.stringify(timings),
      output_bytes: outputs.reduce((sum, { size }) => sum + size, 0),
      credits: creditsFor(timings.engine),
    } as const;
    return this.#end(
      attempt.id,
      (transaction) => running(transaction, attempt),
      changes,
      async (transaction, job) => {
        const owners = { job_id: job.id, owner_id: job.owner_id, caller: job.caller, tenant: job.tenant };
        const shared = { ...owners, kind: "output", created_at: Date.now(), expires_at: expiresAt } as const;
        let position = 0;
        for (const batch of batchesOf(outputs)) {
          const rows = batch.map((output) => ({
            ...output,
            ...shared,
            position: position++,
            quota_bytes: output.size + FILE_OVERHEAD_BYTES,
          }));
          await transaction.insertInto("files").values(rows).execute();
        }
        await charge(transaction, job);
      },
      cleanUp,
    );
  }

  /** A failure is free, unless the job used up all its time. */
  fail(attempt: Attempt, failure: ErrorReply): Promise<boolean> {
    const changes = { status: "failed", failure: JSON.stringify(failure) } as const;
    // A receiver can keep a result and still answer with an error, so a failed delivery uses up a token's quota.
    const refund = failure.params?.reason === "delivery" ? undefined : returnToQuota;
    const record = failure.code === "timeout" ? chargeTimeSpent : refund;
    return this.#end(attempt.id, (transaction) => running(transaction, attempt), changes, record);
  }

  cancel(id: string): Promise<boolean> {
    return this.#end(id, (transaction) => unfinished(transaction, id), { status: "cancelled" }, chargeTimeSpent);
  }

  async remove(id: string): Promise<void> {
    await this.database.deleteFrom("jobs").where("id", "=", id).execute();
  }

  /** An account keeps its history. An anonymous job is removed with its files, or after its webhook's last attempt. */
  async removeAnonymous(finishedBefore: number): Promise<void> {
    const jobs = this.database.deleteFrom("jobs").where("owner_id", "is", null).where("webhook_due_at", "is", null);
    await jobs.where("created_at", "<", finishedBefore).where("finished_at", "<", finishedBefore).execute();
  }

  /** No allowance limits the jobs that cost nothing, so an account's history keeps only the latest of them. */
  async trimHistories(finishedBefore: number, kept = FREE_JOBS_KEPT): Promise<void> {
    const free = this.database
      .selectFrom("jobs")
      .where("owner_id", "is not", null)
      .where("credits", "=", 0)
      .where("finished_at", "<", finishedBefore)
      .where("webhook_due_at", "is", null);
    const owners = free.select("owner_id").groupBy("owner_id");
    for (const { owner_id } of await owners.having(({ fn }) => fn.countAll(), ">", kept).execute()) {
      const older = free.select("id").where("owner_id", "=", owner_id).orderBy("created_at", "desc").offset(kept);
      const removal = this.database.deleteFrom("jobs").where("id", "in", older.limit(BATCH_SIZE));
      // A batch at a time, so that requests can be served in between.
      while ((await removal.executeTakeFirst()).numDeletedRows > 0) await setImmediate();
    }
  }

  async #change(update: Update, changes: Updateable<JobRow>): Promise<void> {
    const job = await update.set(changes).returning(["id", "status"]).executeTakeFirst();
    if (job) this.events.publish(job.id, job.status);
  }

  async #end(
    id: string,
    select: (transaction: Database) => Update,
    changes: Updateable<JobRow>,
    record?: (transaction: Database, job: JobRow) => Promise<void>,
    cleanUp?: () => Promise<void>,
  ): Promise<boolean> {
    const written = this.database.transaction().execute(async (transaction) => {
      const job = await select(transaction)
        .set({ ...changes, secrets: null, delivery: null, stage: null, finished_at: Date.now() })
        .returningAll()
        .executeTakeFirst();
      if (!job) return undefined;
      await transaction.deleteFrom("job_inputs").where("job_id", "=", id).execute();
      await dropOptions(transaction, job);
      await record?.(transaction, job);
      return job.status;
    });
    const flushed = written.then((status) => status && this.wal.flush().then(cleanUp));
    const ending = Promise.allSettled([flushed, this.#ending.get(id)]);
    this.#ending.set(id, ending);
    await ending;
    if (this.#ending.get(id) === ending) this.#ending.delete(id);
    await flushed;
    const status = await written;
    if (status) this.events.publish(id, status);
    return status !== undefined;
  }
}
