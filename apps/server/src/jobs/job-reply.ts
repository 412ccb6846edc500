import type { JobOutput, JobReply } from "@filewright/protocol";
import type { JobState, JobStore } from "./job-store.ts";

function withoutOutputs(job: JobState): Omit<JobReply, "outputs"> {
  return {
    id: job.id,
    tool: job.tool,
    status: job.status,
    progress: job.progress,
    stage: job.stage ?? undefined,
    subject: job.subject ?? undefined,
    metadata: job.metadata ? JSON.parse(job.metadata) : undefined,
    warnings: JSON.parse(job.warnings),
    timings: job.timings ? JSON.parse(job.timings) : undefined,
    ...(job.failure && JSON.parse(job.failure)),
  };
}

export async function jobReply(jobStore: JobStore, job: JobState): Promise<JobReply> {
  const outputs: JobOutput[] = [];
  for await (const batch of jobStore.outputsOf(job)) outputs.push(...batch);
  return { ...withoutOutputs(job), outputs };
}

/** The reply as JSON. Many outputs come in chunks, so that they are never all in memory. */
export async function* jobReplyText(
  jobStore: JobStore,
  job: JobState,
  { before = "", after = "", extra = {} } = {},
): AsyncGenerator<string> {
  let chunk = `${before}${JSON.stringify({ ...withoutOutputs(job), ...extra }).slice(0, -1)},"outputs":[`;
  let isFirst = true;
  for await (const batch of jobStore.outputsOf(job)) {
    if (!isFirst) yield chunk;
    chunk = (isFirst ? chunk : ",") + JSON.stringify(batch).slice(1, -1);
    isFirst = false;
  }
  yield `${chunk}]}${after}`;
}
