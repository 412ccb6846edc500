import type { JobRequest } from "@filewright/protocol";
import type { JobRow } from "../database/tables.ts";
import { ServiceError } from "../errors.ts";
import { uploadTooLarge } from "../files/uploads.ts";
import { newId } from "../ids.ts";
import type { Service } from "../service.ts";
import type { Input, Tool } from "../tools/tool.ts";
import type { Caller } from "./caller.ts";
import { reserveCredit } from "./credits.ts";
import { parseOptions } from "./parse-options.ts";
import { topicOf } from "./topics.ts";
import { planWebhook } from "./webhooks/webhook.ts";

function checkInputCount({ name, inputs: { min, max } }: Tool, count: number): void {
  if (count >= min && count <= max) return;
  const bound = count < min ? min : max;
  const limit = min === max ? "exactly" : count < min ? "at least" : "at most";
  const wanted = max === 0 ? "no files" : `${limit} ${bound} ${bound === 1 ? "file" : "files"}`;
  throw new ServiceError("invalid_request", `The ${name} tool takes ${wanted}, but got ${count}.`);
}

/** Refuses at once what cannot work. What it accepts is in the database before anyone hears of it. */
export async function submitJob(
  service: Service,
  request: JobRequest,
  caller: Caller,
  marks?: Pick<JobRow, "idempotency_key" | "request_hash">,
): Promise<JobRow> {
  const { settings, installation, files, uploads, jobStore, vault, queue } = service;
  const tool = installation.tool(request.tool);
  if (caller.tools && !caller.tools.includes(tool.name)) {
    throw new ServiceError("forbidden", `This token does not allow the ${tool.name} tool.`);
  }
  const options = parseOptions(tool.name, request.options);
  const inputIds = request.inputs ?? [];
  checkInputCount(tool, inputIds.length);

  if ((await jobStore.countUnfinished()) >= settings.FILEWRIGHT_MAX_QUEUED) {
    throw new ServiceError("queue_full", "The server has too many jobs waiting. Try again in a moment.");
  }

  const inputs: Input[] = [];
  for (const file of await files.getAll(inputIds)) {
    // It may have been uploaded without the token.
    if (caller.maxBytes && file.kind === "upload" && file.size > caller.maxBytes) throw uploadTooLarge(caller.maxBytes);
    inputs.push({ name: file.name, size: file.size, findings: await uploads.findingsOf(file) });
  }
  const cost = await tool.admit({ inputs, options, converter: installation.converter, settings });

  const id = newId();
  const job: JobRow = {
    id,
    tool: tool.name,
    status: "queued",
    owner_id: caller.userId ?? null,
    caller: caller.key,
    topic: topicOf(tool.name, inputs),
    cost,
    priority: await jobStore.countUnfinished(caller.key),
    attempts: 0,
    ...vault.seal(tool.name, options),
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
    finished_at: null,
    ...marks,
    ...(await planWebhook(service, request, id)),
  };
  await jobStore.create(job, inputIds, (transaction) => reserveCredit(transaction, settings, caller.key));
  await queue.add(job);
  return job;
}
