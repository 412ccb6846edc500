import type { Kysely } from "kysely";

/** One job's options can take megabytes. */
const JOBS_AT_ONCE = 100;

interface Tables {
  jobs: { id: string; options: string; finished_at: number | null };
}

/** Earlier releases kept all options of a job that had ended, such as the words that it redacted. */
export async function up(database: Kysely<Tables>): Promise<void> {
  const ended = database.selectFrom("jobs").select(["id", "options"]).where("finished_at", "is not", null);
  for (let last: string | undefined = ""; last !== undefined; ) {
    const jobs: Pick<Tables["jobs"], "id" | "options">[] = await ended
      .where("id", ">", last)
      .orderBy("id")
      .limit(JOBS_AT_ONCE)
      .execute();
    for (const job of jobs) {
      const options = JSON.stringify(JSON.parse(job.options), ["target_format", "format"]);
      if (options !== job.options)
        await database.updateTable("jobs").set({ options }).where("id", "=", job.id).execute();
    }
    last = jobs.at(-1)?.id;
  }
}
