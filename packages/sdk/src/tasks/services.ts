import type { FilewrightClient } from "../client.ts";

/** What tasks need from a client. */
export interface TaskServices
  extends Pick<FilewrightClient, "http" | "baseUrl" | "upload" | "deleteUpload" | "jobs" | "saveAll"> {
  /** Runs deletions one at a time and never fails: what it misses expires by itself. */
  discard(deletion: () => Promise<void>): Promise<unknown>;
}

/** Runs a step, and again after each spell offline. */
export type Persist = <Value>(step: () => Promise<Value>, signal: AbortSignal) => Promise<Value>;
