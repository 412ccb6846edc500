import { createHmac } from "node:crypto";
import type { JobRequest } from "@filewright/protocol";
import { ServiceError } from "../errors.ts";
import { type Caller, subjectKey } from "../platform/caller.ts";
import type { JobRow } from "../platform/database/tables.ts";
import { deriveKey } from "../platform/derive-key.ts";
import type { JobContext } from "./context.ts";
import { type SubmitContext, submitJob } from "./submit-job.ts";

/** An HMAC, because a request may contain a password. The order of an object's fields does not matter. */
function digest(secret: string, value: unknown): string {
  const text = JSON.stringify(value, (_, part: unknown) => {
    const isObject = typeof part === "object" && part !== null && !Array.isArray(part);
    return isObject ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part;
  });
  return createHmac("sha256", deriveKey(secret, "idempotency")).update(text).digest("hex");
}

/** Creates the job, or returns the one that this caller has already created with this key. */
export async function submitOnce(
  context: SubmitContext & Pick<JobContext, "database">,
  request: JobRequest,
  caller: Caller,
  signal: AbortSignal,
  key: string,
): Promise<JobRow> {
  const { database, secret } = context;
  const subject = caller.token?.subject;
  const scope = subject ? subjectKey(caller.key, subject) : caller.key;
  const idempotency = { idempotency_key: digest(secret, [scope, key]), request_hash: digest(secret, request) };

  async function earlier(): Promise<JobRow | undefined> {
    const query = database.selectFrom("jobs").selectAll().where("idempotency_key", "=", idempotency.idempotency_key);
    const job = await query.executeTakeFirst();
    if (job) await Promise.all([context.wal.flush(), context.files.flushed(request.inputs ?? [])]);
    if (!job || job.request_hash === idempotency.request_hash) return job;
    const message = "This Idempotency-Key was already used for a different request. Send a new key with each new job.";
    throw new ServiceError("invalid_request", message, { field: "Idempotency-Key", reason: "key_reused" });
  }

  const known = await earlier();
  if (known) return known;
  try {
    return await submitJob(context, request, caller, signal, idempotency);
  } catch (error) {
    // A parallel request may have taken the key, the last credit, the last place in the queue or the upload.
    const winner = await earlier();
    if (!winner) throw error;
    return winner;
  }
}
