import type { JobRequest } from "@filewright/protocol";
import { checkInputCount, checkInputs } from "@filewright/protocol/rules/inputs";
import { goneFile, ServiceError } from "../errors.ts";
import { requesterFor } from "../files/short-work.ts";
import { FILE_OVERHEAD_BYTES, REFERENCE_BYTES } from "../files/storage-quota.ts";
import { uploadTooLarge } from "../files/uploads.ts";
import { type Caller, reachesSubject } from "../platform/caller.ts";
import type { JobRow } from "../platform/database/tables.ts";
import { newId } from "../platform/ids.ts";
import type { Settings } from "../settings.ts";

import type { Input } from "../tools/tool.ts";
import type { JobContext } from "./context.ts";
import { reserveCredit } from "./credits.ts";
import { sealDestinations } from "./delivery/destinations.ts";
import { refuseEndlessWork } from "./time-limit.ts";
import { parseWithFixed, toolRefusal } from "./tokens/fixed-options.ts";
import { withFixedSettings } from "./tokens/fixed-settings.ts";
import { takeFromQuota } from "./tokens/job-quota.ts";
import { topicOf } from "./topics.ts";
import { planWebhook } from "./webhooks/webhook.ts";

export type SubmitContext = Omit<JobContext, "log" | "database" | "events">;

/** As with the disk, a caller gets half of what the others leave. */
function checkQueue(settings: Settings, { all, own }: { all: number; own: number }): void {
  const { FILEWRIGHT_MAX_QUEUED: max, FILEWRIGHT_RATE_LIMIT: rate } = settings;
  if (all >= max) {
    const message = "The server has too many jobs waiting. Try again in a moment.";
    throw new ServiceError("queue_full", message, { limit: "queued_jobs", max });
  }
  if (rate === "off" || own < max - all) return;
  const message = `You have ${own.toLocaleString("en")} unfinished jobs, which is your share of the queue. Try again when some have finished.`;
  throw new ServiceError("queue_full", message, { limit: "own_queued_jobs", max: own });
}

/** Validates a request and queues its job. The job is on the disk before this returns. */
export async function submitJob(
  context: SubmitContext,
  given: JobRequest,
  caller: Caller,
  signal: AbortSignal,
  idempotency?: Pick<JobRow, "idempotency_key" | "request_hash">,
): Promise<JobRow> {
  const { settings, installation, files, uploads, jobStore, vault, queue, quota, wal } = context;
  const tool = installation.tool(given.tool);
  const { token } = caller;
  const refusal = token && toolRefusal(token, tool.name);
  if (refusal) throw refusal;
  const request = token ? withFixedSettings(given, token, settings) : given;
  const options = parseWithFixed(tool.name, request.options, token?.options);
  const delivery = request.deliver_to ? await sealDestinations(context, request.deliver_to, options) : null;
  const metadata = request.metadata ? JSON.stringify(request.metadata) : null;
  const inputIds = request.inputs ?? [];
  checkInputCount(tool.name, inputIds.length);

  const unfinished = await jobStore.countUnfinished(caller.key);
  checkQueue(settings, unfinished);

  const inputs: Input[] = [];
  for (const file of await files.getAll(inputIds)) {
    if (!reachesSubject(caller, file)) throw goneFile();
    // It may have been uploaded without the token.
    if (token?.max_bytes && file.kind === "upload" && file.size > token.max_bytes)
      throw uploadTooLarge(token.max_bytes);
    inputs.push({
      name: file.name,
      size: file.size,
      findings: await uploads.findingsOf(file, requesterFor(caller, signal)),
    });
  }
  checkInputs(tool.name, inputs, (input) => tool.checkInput?.(input, installation.converter));
  const toolRequest = { inputs, options, converter: installation.converter, settings };
  const cost = await tool.admit(toolRequest);
  refuseEndlessWork(settings, tool.leastSeconds?.(toolRequest) ?? 0);

  const sealed = vault.seal(tool.name, options);
  const id = newId();
  const job: JobRow = {
    id,
    tool: tool.name,
    status: "queued",
    owner_id: caller.userId ?? null,
    caller: caller.key,
    tenant: caller.tenant ?? null,
    topic: topicOf(tool.name, inputs),
    cost,
    priority: unfinished[cost],
    attempts: 0,
    ...sealed,
    subject: token?.subject ?? null,
    token_id: token?.max_jobs ? token.id : null,
    metadata,
    delivery,
    quota_bytes:
      FILE_OVERHEAD_BYTES +
      [sealed.options, sealed.secrets, metadata, delivery].join("").length +
      inputIds.length * REFERENCE_BYTES,
    keep_inputs: Number(request.keep_inputs ?? false),
    title: inputs[0]?.name ?? null,
    input_bytes: inputs.reduce((sum, { size }) => sum + size, 0),
    output_bytes: 0,
    progress: 0,
    stage: null,
    warnings: "[]",
    failure: null,
    timings: null,
    credits: 0,
    created_at: Date.now(),
    started_at: null,
    finished_at: null,
    ...idempotency,
    ...(await planWebhook(context, request, id)),
  };
  await quota.metered(caller.key, async (meter) => {
    await meter(job.quota_bytes);
    await jobStore.create(job, inputIds, async (transaction) => {
      if (token) await takeFromQuota(transaction, token);
      await reserveCredit(transaction, settings, caller.key);
    });
  });
  // The job can begin while its row and its uploads are being flushed.
  const flushed = Promise.all([wal.flush(), files.flushed(inputIds)]).catch(async (error: unknown) => {
    await jobStore.cancel(id);
    throw error;
  });
  await Promise.all([queue.add(job), flushed]);
  return job;
}
