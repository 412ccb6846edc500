import { STATUS_CODES } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Params } from "@filewright/protocol";
import pRetry from "p-retry";
import type { Response } from "undici";
import { ServiceError } from "../../errors.ts";
import { unreachable } from "../../platform/net/failures.ts";
import { checkUrl } from "../../platform/net/guard.ts";
import { guardedFetch } from "../../platform/net/guarded-fetch.ts";
import type { JobContext } from "../context.ts";
import type { StoredOutput } from "../job-store.ts";
import { pairWithOutputs } from "./destinations.ts";

/** The pauses are short, since the job keeps its worker and a user is waiting. */
const RETRIES = { retries: 4, minTimeout: 300, factor: 3, randomize: true };
const MAX_RETRY_AFTER_MS = 30_000;
const TIME_LIMIT = { baseMs: 120_000, bytesPerMs: 250 };
/** S3 reports an idle connection with status 400 and the code `RequestTimeout`. */
const TRANSIENT = [408, 425, 429, 500, 502, 503, 504, "RequestTimeout"];
const TRANSIENT_REASONS = ["unknown_host", "refused", "timeout", "broken", "unreachable"];

type Context = Pick<JobContext, "settings" | "files" | "vault">;

function isTransient({ status = 0, storage_code = "", reason }: Params = {}): boolean {
  return TRANSIENT.includes(status) || TRANSIENT.includes(storage_code) || TRANSIENT_REASONS.includes(String(reason));
}

/** S3, Google Cloud Storage and Azure all name the cause in `<Code>`. The rest of the answer may repeat the URL. */
async function refusalOf(host: string, { status, headers, body }: Response): Promise<ServiceError> {
  const first = await body
    ?.getReader()
    .read()
    .catch(() => undefined);
  const [, code] = /<Code>([A-Za-z]{1,60})<\/Code>/.exec(Buffer.from(first?.value ?? []).toString()) ?? [];
  const advice = status === 403 ? " The URL may have expired, or be signed for another method or content type." : "";
  const seconds = Number(headers.get("retry-after"));
  return new ServiceError(
    "fetch_failed",
    `${host} answered with error ${status} (${code ?? STATUS_CODES[status] ?? "unknown"}).${advice}`,
    {
      host,
      reason: "http_error",
      status,
      ...(code && { storage_code: code }),
      ...(seconds > 0 && { seconds }),
    },
  );
}

async function put(
  { settings, files }: Context,
  url: string,
  output: StoredOutput,
  signal: AbortSignal,
): Promise<void> {
  const body = await files.storage.read(output.id);
  const done = new AbortController();
  // S3 refuses a body of unknown length. Azure requires the last header, and the others ignore it.
  const headers = { "content-type": output.mime, "content-length": String(output.size), "x-ms-blob-type": "BlockBlob" };
  try {
    // With any other `redirect`, fetch keeps a copy of the whole body in memory.
    const request = { method: "PUT", headers, body, duplex: "half", redirect: "error" } as const;
    const response = await guardedFetch(url, settings, { ...request, signal: AbortSignal.any([signal, done.signal]) });
    if (!response.ok) throw await refusalOf(checkUrl(url, settings).hostname, response);
  } finally {
    done.abort();
    body.destroy();
  }
}

function putWithRetries(context: Context, url: string, output: StoredOutput, signal: AbortSignal): Promise<void> {
  return pRetry(() => put(context, url, output, signal), {
    ...RETRIES,
    signal,
    async shouldRetry({ error }) {
      if (!(error instanceof ServiceError && isTransient(error.params))) return false;
      await sleep(Math.min(1000 * Number(error.params?.seconds ?? 0), MAX_RETRY_AFTER_MS), undefined, { signal });
      return true;
    },
  });
}

function notDelivered({ code, message, params }: ServiceError, { variant }: StoredOutput): ServiceError {
  return new ServiceError(
    code,
    `The ${variant ? `variant “${variant}”` : "result"} could not be delivered: ${message}`,
    {
      ...params,
      ...(variant && { variant }),
      reason: "delivery",
      cause: params?.reason ?? code,
      visitor_text: "The file could not be saved. Try again in a moment.",
    },
  );
}

/** PUTs the outputs to the job's encrypted destinations. No error contains more of a URL than its host. */
export async function deliver(
  context: Context,
  sealed: string,
  outputs: StoredOutput[],
  signal: AbortSignal,
): Promise<void> {
  const pairs = pairWithOutputs(JSON.parse(context.vault.decrypt(sealed)), outputs);
  const bytes = pairs.reduce((sum, [, { size }]) => sum + size, 0);
  const deadline = AbortSignal.timeout(Math.ceil(TIME_LIMIT.baseMs + bytes / TIME_LIMIT.bytesPerMs));
  const failed = new AbortController();
  const stop = AbortSignal.any([signal, deadline, failed.signal]);
  await Promise.all(
    pairs.map(([url, output]) =>
      putWithRetries(context, url, output, stop).catch((error: unknown) => {
        const cause = deadline.aborted ? unreachable(checkUrl(url, context.settings).hostname, "TIMEOUT") : error;
        failed.abort(cause instanceof ServiceError ? notDelivered(cause, output) : cause);
      }),
    ),
  );
  failed.signal.throwIfAborted();
}
