import type { ErrorReply } from "@filewright/protocol";
import type { DeviceHost } from "@filewright/sdk";
import { Mutex } from "async-mutex";
import { deviceFailed } from "../errors.ts";
import { createWorkerPool, type WorkerPool } from "./worker-pool.ts";

const MAX_JOB_WORKERS = 4;

/** Separate pools, so that a long job does not hold up the next file's inspection, or a preview. */
export type Workers = Record<"job" | "inspection" | "preview" | "thumbnail", WorkerPool>;

function createWorkers(): Workers {
  const job = createWorkerPool(Math.min(navigator.hardwareConcurrency || 2, MAX_JOB_WORKERS));
  const inspection = createWorkerPool(1);
  const preview = createWorkerPool(1);
  const turn = new Mutex();
  // A thumbnail can cost as much as its file's job, so it waits for the work that the user has asked for.
  const thumbnail: WorkerPool = (work, use) =>
    turn.runExclusive(async () => {
      await inspection.whenIdle();
      await job.whenIdle();
      return preview(work, use);
    });
  return { job, inspection, preview, thumbnail };
}

/** All clients of a page share these, as they share its memory. */
let shared: Workers | undefined;

/** The page's Workers, whose failures are the SDK's errors. */
export function workersFor({ toError }: DeviceHost): Workers {
  shared ??= createWorkers();
  const withErrors =
    (pool: WorkerPool): WorkerPool =>
    (work, use) =>
      pool(work, use).catch((cause: Partial<ErrorReply> | undefined) => {
        use?.signal?.throwIfAborted();
        throw cause?.error ? toError(cause) : Object.assign(toError(deviceFailed().toReply()), { cause });
      });
  return {
    job: withErrors(shared.job),
    inspection: withErrors(shared.inspection),
    preview: withErrors(shared.preview),
    thumbnail: withErrors(shared.thumbnail),
  };
}
