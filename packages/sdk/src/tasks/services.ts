import type { Jobs } from "../jobs/jobs.ts";
import type { ResultFile } from "../types.ts";
import type { Uploader } from "../uploads/uploads.ts";

/** What tasks need from a client. */
export interface TaskServices {
  baseUrl: string;
  upload: Uploader;
  jobs: Jobs;
  saveAll(files: ResultFile[], name?: string): Promise<void>;
  /** Deletes a path below `/api/` in the background. What it misses expires by itself. */
  discard(path: string): Promise<unknown>;
}

/** Runs a step, and again after each spell offline. */
export type Persist = <Value>(step: () => Promise<Value>, signal: AbortSignal) => Promise<Value>;
