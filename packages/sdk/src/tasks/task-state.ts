import type { JobStatus, JobTimings, Warning } from "@filewright/protocol";
import type { FilewrightError } from "../errors.ts";
import type { Result, ResultFile } from "../results/result-file.ts";
import type { OptionValues } from "../tool-options.ts";
import type { TaskInput } from "./input.ts";

/** `idle`: not started, though inputs may be uploading. `uploading`: started, and waiting for them. */
export type TaskStatus = "idle" | "uploading" | JobStatus;

export const isBusy = (status: TaskStatus): boolean => ["uploading", "queued", "running"].includes(status);

export interface TaskResult extends Result {
  /** The options that it was made with. */
  options: OptionValues;
  /** The backend no longer has its files. */
  expired: boolean;
}

export interface TaskState {
  status: TaskStatus;
  inputs: TaskInput[];
  /** What a start would run with, its list's options included. While it is busy, what it runs with. */
  options: OptionValues;
  /** From 0 to 1: of the uploads until there is a job, then of the job. Null if the engine reports no progress. */
  progress: number | null;
  stage?: string;
  /** It is waiting for the network, and continues by itself. */
  offline: boolean;
  /** Null until the job exists, and for a backend that has no jobs. A job on the device exists once it has succeeded. */
  jobId: string | null;
  files: ResultFile[];
  warnings: Warning[];
  timings?: JobTimings;
  /** Set when `status` is `failed`. A task fails before any start if the tool does not accept one of its files. */
  error: FilewrightError | null;
  /** The last result. It stays through changes, failures and cancels, until a new one replaces it. */
  result: TaskResult | null;
  /** The task has changed, or has been started again, since `result` was made. */
  outdated: boolean;
  /** Its list has other options than its last start had, so a retry may end differently. */
  optionsChanged: boolean;
  /**
   * The password given so far, after a job has failed for a missing or wrong one. Otherwise null.
   * `setOptions({ password })` changes it.
   */
  askedPassword: string | null;
}

/** The part of the state that describes the latest start. */
export type RunState = Pick<
  TaskState,
  "status" | "progress" | "stage" | "jobId" | "files" | "warnings" | "timings" | "error"
>;

export const IDLE: RunState = { status: "idle", progress: null, jobId: null, files: [], warnings: [], error: null };
