import pLimit from "p-limit";

/** Stops waiting for `work` when the signal aborts; the work itself goes on. */
export function abortable<Value>(work: Promise<Value>, signal?: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

export function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout>;
  const elapsed = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, milliseconds);
  });
  return abortable(elapsed, signal).finally(() => clearTimeout(timer));
}

export const isOffline = (): boolean => globalThis.navigator?.onLine === false;

export function backOnline(signal?: AbortSignal): Promise<unknown> {
  const online = new Promise((resolve) => {
    if (isOffline()) addEventListener("online", resolve, { once: true, signal });
    else resolve(undefined);
  });
  return abortable(online, signal);
}

export type Lane = <Value>(work: () => Promise<Value>, signal?: AbortSignal) => Promise<Value>;

/** Runs `width` pieces of work at a time, in order. Work that is aborted while it waits never starts. */
export function createLane(width: number): Lane {
  const limit = pLimit(width);
  return (work, signal) =>
    abortable(
      limit(() => {
        signal?.throwIfAborted();
        return work();
      }),
      signal,
    );
}

export const ignore = (): undefined => undefined;

/** `crypto.randomUUID` is missing on pages served over plain HTTP. */
export const randomId = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");
