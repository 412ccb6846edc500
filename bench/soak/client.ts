import { setTimeout as sleep } from "node:timers/promises";
import type { JobReply } from "@filewright/protocol";
import { type ApiClient, Refused } from "../../apps/server/test/api-client.ts";
import type { Work } from "./work.ts";

const RETRY_MS = 300;
const PATIENCE_MS = 600_000;

/** `gave up` is a job that was hit by three kills, and said so. */
export type Outcome = "right" | "refused" | "gave up" | "wrong" | "lost";

/** Tries again while the server is down. A refusal is an answer, and is thrown. */
async function persist<Result>(request: () => Promise<Result>): Promise<Result> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(RETRY_MS)) {
    try {
      return await request();
    } catch (error) {
      if (error instanceof Refused || Date.now() > deadline) throw error;
    }
  }
}

async function judge(api: ApiClient, job: JobReply, { expected }: Work): Promise<Outcome> {
  const [output] = job.outputs;
  if (job.code === expected) return "refused";
  if (job.error?.includes("kept stopping")) return "gave up";
  if (!output || typeof expected === "string") return "wrong";
  return (await expected((await persist(() => api.download(output))).path)) ? "right" : "wrong";
}

export async function runWork(api: ApiClient, work: Work, key: string): Promise<{ outcome: Outcome; detail?: string }> {
  let job: JobReply | undefined;
  try {
    const { filename } = await persist(() => api.upload(work.file));
    const request = { tool: work.tool, inputs: [filename], options: work.options };
    const accepted = await persist(() =>
      api.withHeaders({ "idempotency-key": key }).json<JobReply>("POST", "/api/jobs", request),
    );
    job = accepted;
    job = await persist(() => api.finish(accepted));
    return { outcome: await judge(api, job, work), detail: job.error };
  } catch (error) {
    const isExpected = error instanceof Refused && error.reply.code === work.expected;
    return { outcome: isExpected ? "refused" : job ? "lost" : "wrong", detail: String(error) };
  }
}
