import { setTimeout as sleep } from "node:timers/promises";
import type { JobOutput, JobReply } from "@filewright/protocol";
import { type ApiClient, Refused } from "../../apps/server/test/api-client.ts";
import type { Work } from "./work.ts";

const RETRY_MS = 300;
const TIMEOUT_MS = 600_000;

/** `gave up` means that the job was killed three times, and its error says so. */
export type Outcome = "right" | "refused" | "gave up" | "wrong" | "lost";

/** Retries while the server is down. An error response is thrown, and not retried. */
async function retryWhileDown<Result>(request: () => Promise<Result>): Promise<Result> {
  for (const deadline = Date.now() + TIMEOUT_MS; ; await sleep(RETRY_MS)) {
    try {
      return await request();
    } catch (error) {
      if (error instanceof Refused || Date.now() > deadline) throw error;
    }
  }
}

async function checkOutcome(api: ApiClient, job: JobReply, { expected }: Work): Promise<Outcome> {
  if (job.code === expected) return "refused";
  if (job.error?.includes("kept stopping")) return "gave up";
  const download = async (output: JobOutput): Promise<string> =>
    (await retryWhileDown(() => api.download(output))).path;
  const [first, ...more] = await Promise.all(job.outputs.map(download));
  return first && typeof expected !== "string" && (await expected(first, ...more)) ? "right" : "wrong";
}

export async function runWork(api: ApiClient, work: Work, key: string): Promise<{ outcome: Outcome; detail?: string }> {
  let job: JobReply | undefined;
  try {
    const inputs = [];
    for (const file of work.files) inputs.push((await retryWhileDown(() => api.upload(file))).filename);
    const request = { tool: work.tool, inputs, options: work.options };
    const accepted = await retryWhileDown(() =>
      api.withHeaders({ "idempotency-key": key }).json<JobReply>("POST", "/api/jobs", request),
    );
    job = accepted;
    job = await retryWhileDown(() => api.finish(accepted));
    return { outcome: await checkOutcome(api, job, work), detail: job.error };
  } catch (error) {
    const isExpected = error instanceof Refused && error.reply.code === work.expected;
    return { outcome: isExpected ? "refused" : job ? "lost" : "wrong", detail: String(error) };
  }
}
