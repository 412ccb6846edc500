import type { ActivityEntry, ActivityReply } from "@filewright/protocol";
import type { deviceJobRequestSchema } from "@filewright/protocol/schemas";
import type { z } from "zod";
import type { Caller } from "../platform/caller.ts";
import type { Database, JobRow } from "../platform/database/tables.ts";
import { newId } from "../platform/ids.ts";

type Results = Pick<ActivityEntry, "output_count" | "first_output">;

interface Query {
  after?: string;
  limit: number;
  subject?: string;
}

/** No worker has this topic. */
const DEVICE_TOPIC = "device";

const NO_RESULTS: Results = { output_count: 0, first_output: null };

/** Pages follow a cursor and not an offset, so a late page is as fast as the first. */
function jobsAfter(database: Database, ownerId: string, { after, limit, subject }: Query): Promise<JobRow[]> {
  let jobs = database.selectFrom("jobs").selectAll().where("owner_id", "=", ownerId);
  if (subject) jobs = jobs.where("subject", "=", subject);
  if (after) {
    const [time, id = ""] = after.split("-");
    jobs = jobs
      .where("created_at", "<=", Number(time))
      .where((job) => job.or([job("created_at", "<", Number(time)), job("id", "<", id)]));
  }
  return jobs.orderBy("created_at", "desc").orderBy("id", "desc").limit(limit).execute();
}

/** An extracted archive can have 100,000 results, so they are counted and only the first is read. */
async function resultsOf(database: Database, jobs: JobRow[]): Promise<Map<string | null, Results>> {
  if (jobs.length === 0) return new Map();
  const jobIds = jobs.map(({ id }) => id);
  const outputs = database.selectFrom("files").where("job_id", "in", jobIds).where("kind", "=", "output");
  const counts = await outputs
    .select(({ fn }) => ["job_id", fn.countAll().as("count")])
    .groupBy("job_id")
    .execute();
  const firsts = await outputs.select(["job_id", "id as file", "name", "size"]).where("position", "=", 0).execute();
  return new Map(
    firsts.map(({ job_id, ...first_output }) => {
      const output_count = Number(counts.find((row) => row.job_id === job_id)?.count ?? 0);
      return [job_id, { output_count, first_output }];
    }),
  );
}

function entryOf(job: JobRow, results: Results): ActivityEntry {
  const { id, tool, status, title, input_bytes, output_bytes, credits } = job;
  const options: { target_format?: string; format?: string } = JSON.parse(job.options);
  return {
    id,
    tool,
    status,
    subject: job.subject ?? undefined,
    on_device: job.topic === DEVICE_TOPIC || undefined,
    title,
    target: options.target_format ?? options.format ?? null,
    input_bytes,
    output_bytes,
    credits,
    created_at: new Date(job.created_at).toISOString(),
    failure: job.failure ? JSON.parse(job.failure) : null,
    ...results,
  };
}

export async function readActivity(database: Database, ownerId: string, query: Query): Promise<ActivityReply> {
  const { limit } = query;
  const found = await jobsAfter(database, ownerId, { ...query, limit: limit + 1 });
  const page = found.slice(0, limit);
  const results = await resultsOf(database, page);
  const last = page.at(-1);
  return {
    entries: page.map((job) => entryOf(job, results.get(job.id) ?? NO_RESULTS)),
    next: last && found.length > limit ? `${last.created_at}-${last.id}` : null,
  };
}

/** Lists a job that ran in a user's browser. Nothing proves it, so it costs nothing and counts in no statistics. */
export async function addDeviceJob(
  database: Database,
  { userId, key }: Caller,
  { target, ...job }: z.infer<typeof deviceJobRequestSchema>,
): Promise<void> {
  const now = Date.now();
  await database
    .insertInto("jobs")
    .values({
      ...job,
      id: newId(),
      status: "succeeded",
      owner_id: userId,
      caller: key,
      topic: DEVICE_TOPIC,
      cost: "light",
      priority: 0,
      attempts: 0,
      options: JSON.stringify({ target_format: target }),
      keep_inputs: 0,
      progress: 1,
      warnings: "[]",
      credits: 0,
      quota_bytes: 0,
      created_at: now,
      finished_at: now,
    })
    .execute();
}
