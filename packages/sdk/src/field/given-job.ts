import type { FilewrightClient } from "../client.ts";
import { FilewrightError, isFilewrightError } from "../errors.ts";
import type { Result } from "../results/result-file.ts";

/** The result of a job that the host has given back to a field. */
export async function resultOfGivenJob(client: FilewrightClient, jobId: string, signal: AbortSignal): Promise<Result> {
  const job = await client.jobs.get(jobId, { signal }).catch((error) => {
    if (!isFilewrightError(error, "not_found", "invalid_request")) throw error;
  });
  if (job?.files.length) return { jobId, files: job.files, warnings: job.warnings };
  throw new FilewrightError("incomplete", "The job's files are gone.", { params: { reason: "job_gone" } });
}
