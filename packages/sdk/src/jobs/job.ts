import type { JobStatus, JobTimings, ToolName, Warning } from "@filewright/protocol";
import type { FilewrightError } from "../errors.ts";
import type { ResultFile } from "../results/result-file.ts";
import type { OptionValues } from "../tool-options.ts";
import type { Abortable } from "../waiting.ts";
import type { JobSettings } from "./job-settings.ts";

export interface Job {
  id: string;
  tool: ToolName;
  status: JobStatus;
  /** From 0 to 1, or null if the engine reports no progress. */
  progress: number | null;
  /** What a running job is doing besides its main work, such as `fetching_model`. */
  stage?: string;
  /** That of the token that started it. */
  subject?: string;
  metadata?: Record<string, unknown>;
  files: ResultFile[];
  warnings: Warning[];
  timings?: JobTimings;
  /** Only from `jobs.create`, for a webhook that was given no secret. */
  webhookSecret?: string;
  error: FilewrightError | null;
}

export interface NewJob extends JobSettings {
  tool: ToolName;
  /** Uploads, results, or their ids. */
  inputs?: (string | { id: string; name?: string })[];
  options?: OptionValues;
  /** Requests with one key make one job. Default: a new key, which the SDK's own retries repeat. */
  idempotencyKey?: string;
}

export interface Jobs {
  create(job: NewJob, options?: Abortable): Promise<Job>;
  get(id: string, options?: Abortable): Promise<Job>;
  /** Resolves with the job once it has succeeded, failed or been cancelled. Aborting stops the wait, not the job. */
  wait(id: string, options?: Abortable & { onUpdate?: (job: Job) => void }): Promise<Job>;
  cancel(id: string): Promise<Job>;
  /** Removes its files now, and its entry in an account's history unless `keep` says otherwise. */
  delete(id: string, options?: { keep?: "history" }): Promise<void>;
}
