import type { JobReply, JobRequest, NewJobReply } from "@filewright/protocol";
import { errorFromReply } from "../../errors.ts";
import type { Http } from "../../http/http.ts";
import type { Job } from "../../jobs/job.ts";
import { toWireOptions } from "../../tool-options.ts";
import { createLane } from "../../waiting.ts";
import type { ResultRestorer, Runner, RunRequest } from "../backend.ts";
import { createWatcher, jobPath } from "./watcher.ts";

export function createServerJobs(http: Http, toResult: ResultRestorer): Pick<Runner, "run" | "jobs"> {
  const watch = createWatcher(http);
  const creations = createLane(2);

  function fromReply({ outputs, error, code, params, webhook_secret, ...rest }: NewJobReply): Job {
    return {
      ...rest,
      ...(webhook_secret && { webhookSecret: webhook_secret }),
      files: outputs.map(toResult),
      error: rest.status === "failed" ? errorFromReply({ error, code, params }) : null,
    };
  }

  const cancel = (id: string): Promise<JobReply> =>
    http.json(`${jobPath(id)}/cancel`, { method: "post", retry: "all" });

  async function submit(request: RunRequest, signal?: AbortSignal): Promise<Job> {
    const send = http.options.fetch ?? fetch;
    const json: JobRequest = {
      tool: request.tool,
      inputs: request.inputs.map(({ id }) => id),
      options: toWireOptions(request.options),
      keep_inputs: request.keepInputs,
      webhook_url: request.webhookUrl,
      webhook_secret: request.webhookSecret,
      metadata: request.metadata,
      deliver_to: request.deliverTo,
    };
    const job = await http.json<JobReply>("jobs", {
      method: "post",
      json,
      headers: { "idempotency-key": request.idempotencyKey },
      retry: "all",
      signal,
      // Don't abort a request that has been sent: cancelling the job needs the id in its response.
      fetch: (outgoing) => send(new Request(outgoing, { signal: null })),
    });
    if (signal?.aborted) await cancel(job.id);
    return fromReply(job);
  }

  return {
    run: (request, { signal }) => creations(() => submit(request, signal), signal),
    jobs: {
      get: async (id, options) => fromReply(await http.json(jobPath(id), options)),
      wait: async (id, { signal, onUpdate } = {}) =>
        fromReply(await watch(id, (reply) => onUpdate?.(fromReply(reply)), signal)),
      cancel: async (id) => fromReply(await cancel(id)),
      async delete(id, searchParams): Promise<void> {
        await http.request(jobPath(id), { method: "delete", searchParams, keepalive: true });
      },
    },
  };
}
