import { FilewrightError } from "../errors.ts";
import type { Job, Jobs } from "../jobs/job.ts";

/** What the token that you gave to the page had. */
export interface ExpectedJob {
  subject: string;
  /** Values that the job's metadata must have. They prove something only if each of the subject's tokens fixes metadata. */
  metadata?: Record<string, unknown>;
}

/** Compares two JSON values, with their keys in any order. */
function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  const [mine, theirs] = [Object.entries(a), new Map(Object.entries(b))];
  return mine.length === theirs.size && mine.every(([name, value]) => isSame(value, theirs.get(name)));
}

/** Only an account's own key can give a job a subject, and only that account can read such a job. */
export async function verifyJob(jobs: Jobs, id: unknown, { subject, metadata = {} }: ExpectedJob): Promise<Job> {
  if (!subject) throw new FilewrightError("invalid_request", "Give the subject that the job must have.");
  const job = typeof id === "string" && /^[\w-]{1,64}$/.test(id) ? await jobs.get(id) : undefined;
  const hasMetadata = Object.entries(metadata).every(([name, value]) => isSame(value, job?.metadata?.[name]));
  if (job?.subject !== subject || !hasMetadata) {
    throw new FilewrightError("not_found", "This job does not exist, or has been deleted.");
  }
  if (job.status !== "succeeded") throw job.error ?? new FilewrightError("incomplete", "This job has not succeeded.");
  if (job.files.length === 0) throw new FilewrightError("expired", "The result has expired.");
  return job;
}
