import type { ErrorReply, JobOutput, JobTimings, Warning } from "@filewright/protocol";
import type { Updateable, UpdateQueryBuilder } from "kysely";
import { BATCH_SIZE, batchesOf } from "../database/batches.ts";
import type { Database, FileRow, JobRow, Tables } from "../database/tables.ts";
import type { JobEvents, Ticket } from "../queue/job-queue.ts";
import { charge, creditsFor } from "./usage.ts";

/** One run of a job. A run that has been overtaken by a later one can change nothing. */
export type Attempt = Pick<JobRow, "id" | "attempts">;

export type StoredOutput = Pick<FileRow, "id" | "name" | "size" | "mime">;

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

/** Every change of a job's state. Each is one conditional write, so that of two racing changes one wins. */
export class JobStore {
  constructor(
    private readonly database: Database,
    private readonly events: JobEvents,
  ) {}

  /** `admit` runs first in the same transaction, and refuses by throwing. */
  async create(job: JobRow, inputIds: string[], admit?: (transaction: Database) => Promise<void>): Promise<void> {
    const inputs = inputIds.map((file_id, position) => ({ job_id: job.id, position, file_id }));
    await this.database.transaction().execute(async (transaction) => {
      await admit?.(transaction);
      await transaction.insertInto("jobs").values(job).execute();
      for (const batch of batchesOf(inputs)) await transaction.insertInto("job_inputs").values(batch).execute();
    });
  }

  find(id: string): Promise<JobRow | undefined> {
    return this.database.selectFrom("jobs").selectAll().where("id", "=", id).executeTakeFirst();
  }

  async inputIdsOf(id: string): Promise<string[]> {
    const query = this.database.selectFrom("job_inputs").select("file_id").where("job_id", "=", id);
    return (await query.orderBy("position").execute()).map(({ file_id }) => file_id);
  }

  /** In order, a batch at a time. */
  async *outputsOf({ id, status }: JobRow): AsyncGenerator<JobOutput[]> {
    if (status !== "succeeded") return;
    const outputs = this.database.selectFrom("files").where("job_id", "=", id).where("kind", "=", "output");
    const query = outputs.select(["id as file", "name", "size"]).orderBy("position").limit(BATCH_SIZE);
    for (let start = 0; ; start += BATCH_SIZE) {
      const batch = await query.where("position", ">=", start).execute();
      if (batch.length > 0) yield batch;
      if (batch.length < BATCH_SIZE) return;
    }
  }

  /** Everyone's, or one caller's. */
  async countUnfinished(caller?: string): Promise<number> {
    const { count } = await this.database
      .selectFrom("jobs")
      .select(({ fn }) => fn.countAll().as("count"))
      .where("finished_at", "is", null)
      .$if(caller !== undefined, (query) => query.where("caller", "=", caller ?? ""))
      .executeTakeFirstOrThrow();
    return Number(count);
  }

  depths(): Promise<(Pick<JobRow, "cost" | "status"> & { count: number })[]> {
    const query = this.database.selectFrom("jobs").where("finished_at", "is", null).groupBy(["cost", "status"]);
    return query.select(({ fn }) => ["cost", "status", fn.countAll<number>().as("count")]).execute();
  }

  unfinishedTickets(): Promise<Ticket[]> {
    const query = this.database.selectFrom("jobs").select(["id", "topic", "cost", "priority"]);
    return query.where("finished_at", "is", null).orderBy("created_at").execute();
  }

  /** Begins an attempt, also on a job that a dead process left running. */
  claim(id: string): Promise<JobRow | undefined> {
    const update = unfinished(this.database, id).set((job) => ({ attempts: job("attempts", "+", 1) }));
    return this.#change(update, { status: "running", progress: null, stage: null });
  }

  async report(attempt: Attempt, progress: number, stage?: string): Promise<void> {
    await this.#change(running(this.database, attempt), { progress, stage: stage ?? null });
  }

  async isCurrent({ id, attempts }: Attempt): Promise<boolean> {
    const job = await this.find(id);
    return job?.status === "running" && job.attempts === attempts;
  }

  /** For a stop of the server, which is not the job's fault and costs it no attempt. */
  async putBack(attempt: Attempt): Promise<void> {
    await this.#change(running(this.database, attempt), { status: "queued", attempts: attempt.attempts - 1 });
  }

  /** False if the job was cancelled or taken over meanwhile; nothing is then recorded or charged. */
  succeed(attempt: Attempt, { outputs, expiresAt, warnings, timings }: Success): Promise<boolean> {
    const changes = {
      status: "succeeded",
      progress: 1,
      warnings: JSON.stringify(warnings),
      timings: JSON.stringify(timings),
      output_bytes: outputs.reduce((sum, { size }) => sum + size, 0),
      credits: creditsFor(timings.engine),
    } as const;
    return this.#end(
      (transaction) => running(transaction, attempt),
      changes,
      async (transaction, job) => {
        const shared = { kind: "output", job_id: job.id, owner_id: job.owner_id, expires_at: expiresAt } as const;
        let position = 0;
        for (const batch of batchesOf(outputs)) {
          const rows = batch.map((output) => ({ ...output, ...shared, position: position++ }));
          await transaction.insertInto("files").values(rows).execute();
        }
        await charge(transaction, job);
      },
    );
  }

  fail(attempt: Attempt, failure: ErrorReply): Promise<boolean> {
    const changes = { status: "failed", failure: JSON.stringify(failure) } as const;
    return this.#end((transaction) => running(transaction, attempt), changes);
  }

  cancel(id: string): Promise<boolean> {
    return this.#end((transaction) => unfinished(transaction, id), { status: "cancelled" });
  }

  async remove(id: string): Promise<void> {
    await this.database.deleteFrom("jobs").where("id", "=", id).execute();
  }

  /** An account keeps its history. An anonymous job goes with its files, or after its webhook's last attempt. */
  async removeAnonymous(finishedBefore: number): Promise<void> {
    const jobs = this.database.deleteFrom("jobs").where("owner_id", "is", null).where("webhook_due_at", "is", null);
    await jobs.where("created_at", "<", finishedBefore).where("finished_at", "<", finishedBefore).execute();
  }

  async #change(update: Update, changes: Updateable<JobRow>): Promise<JobRow | undefined> {
    const job = await update.set(changes).returningAll().executeTakeFirst();
    if (job) this.events.publish(job.id, job.status);
    return job;
  }

  async #end(
    select: (transaction: Database) => Update,
    changes: Updateable<JobRow>,
    record?: (transaction: Database, job: JobRow) => Promise<void>,
  ): Promise<boolean> {
    const ended = await this.database.transaction().execute(async (transaction) => {
      const job = await select(transaction)
        .set({ ...changes, secrets: null, stage: null, finished_at: Date.now() })
        .returningAll()
        .executeTakeFirst();
      if (!job) return undefined;
      await transaction.deleteFrom("job_inputs").where("job_id", "=", job.id).execute();
      await record?.(transaction, job);
      return job;
    });
    if (ended) this.events.publish(ended.id, ended.status);
    return ended !== undefined;
  }
}
