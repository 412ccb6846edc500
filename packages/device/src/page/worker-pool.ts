import { Semaphore } from "async-mutex";
import { memoryBudget } from "../limits.ts";
import { type RunningWorker, startWorker } from "./start-worker.ts";

const IDLE_MS = 30_000;
const SHARES = 120;
/** WebAssembly memory never shrinks, so a Worker is ended after a job that took more than this part of the budget. */
const LARGE_JOB = 0.25;

interface Use {
  signal?: AbortSignal;
  /** The bytes that the work needs. Work that needs many waits until others have ended. */
  memory?: number;
  /** An abort only stops work that has not begun, since a new Worker would cost more than the work does. */
  isBrief?: boolean;
}

export type WorkerPool = <Result>(work: (api: RunningWorker["api"]) => Promise<Result>, use?: Use) => Promise<Result>;

/** Runs work in at most `size` Workers, which start when they are needed. An abort ends the Worker. */
export function createWorkerPool(size: number): WorkerPool & { whenIdle(): Promise<void> } {
  const shares = new Semaphore(SHARES);
  const idle = new Map<RunningWorker, ReturnType<typeof setTimeout>>();

  function take(): RunningWorker {
    const [[worker, timer] = []] = idle;
    clearTimeout(timer);
    return worker && idle.delete(worker) ? worker : startWorker();
  }

  function keep(worker: RunningWorker): void {
    idle.set(
      worker,
      setTimeout(() => idle.delete(worker) && worker.end(), IDLE_MS),
    );
  }

  const run: WorkerPool = (work, { signal, memory = 0, isBrief } = {}) => {
    const part = Math.min(memory / memoryBudget(), 1);
    const finished = new AbortController();
    const aborted = new Promise<never>((_, reject) => {
      if (signal?.aborted) reject(signal.reason);
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: finished.signal });
    });
    const done = shares.runExclusive(
      async () => {
        signal?.throwIfAborted();
        const worker = take();
        let isReusable = false;
        try {
          const result = await Promise.race([work(worker.api), worker.failed, ...(isBrief ? [] : [aborted])]);
          isReusable = true;
          return result;
        } catch (error) {
          // A refusal is a plain reply. After any other failure, the Worker may be broken or still at work.
          isReusable = !signal?.aborted && typeof error === "object" && error !== null && "error" in error;
          throw error;
        } finally {
          if (isReusable && part <= LARGE_JOB) keep(worker);
          else worker.end();
        }
      },
      Math.ceil(SHARES * Math.max(part, 1 / size)),
    );
    return Promise.race([done, aborted]).finally(() => finished.abort());
  };
  return Object.assign(run, { whenIdle: () => shares.waitForUnlock(SHARES, -1) });
}
