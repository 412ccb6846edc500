import { hasEnded } from "@filewright/protocol";
import { ServiceError } from "../errors.ts";
import type { Caller } from "../platform/caller.ts";
import type { JobContext } from "./context.ts";
import type { JobState, JobStore } from "./job-store.ts";

const POLL_INTERVAL_MS = 10_000;

/** A token reaches only the jobs of its own subject, or without one, the jobs that have none. */
function isOwner({ userId, token }: Caller, { owner_id, subject }: JobState): boolean {
  return owner_id === userId && (!token || (token.subject ?? null) === subject);
}

/** An anonymous job belongs to whoever knows its id. An account's job is `not_found` for everyone but its owner. */
export async function ownJob(jobStore: JobStore, id: string, caller: Caller): Promise<JobState> {
  const job = await jobStore.stateOf(id);
  if (job && (job.owner_id === null || isOwner(caller, job))) return job;
  throw new ServiceError("not_found", "This job does not exist, or has been deleted.");
}

/** The job now and after each change, until it ends, is deleted or `signal` aborts. A slow reader skips states. */
export async function* watchJob(
  { jobStore, events }: Pick<JobContext, "jobStore" | "events">,
  id: string,
  signal: AbortSignal,
): AsyncGenerator<JobState> {
  let wake = (): void => {};
  const onChange = (): void => wake();
  const unsubscribe = events.subscribe(id, onChange);
  const timer = setInterval(onChange, POLL_INTERVAL_MS);
  signal.addEventListener("abort", onChange);
  try {
    while (!signal.aborted) {
      const changed = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const job = await jobStore.stateOf(id);
      if (!job) return;
      yield job;
      if (hasEnded(job.status)) return;
      await changed;
    }
  } finally {
    unsubscribe();
    clearInterval(timer);
    signal.removeEventListener("abort", onChange);
  }
}
