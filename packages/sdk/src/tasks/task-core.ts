import type { ToolName } from "@filewright/protocol";
import type { ReadonlySignal, Signal } from "@preact/signals-core";
import type { FilewrightError } from "../errors.ts";
import type { JobSettings } from "../jobs/job-settings.ts";
import type { OptionValues } from "../tool-options.ts";
import type { Source, StoredFile } from "../uploads/source.ts";
import type { Input } from "./input.ts";
import type { RunState, TaskResult, TaskState } from "./task-state.ts";

export interface TaskInit extends JobSettings {
  inputs?: Source[];
  options?: OptionValues;
}

/** One use of a tool, from its files to its results. Changes to inputs and options are ignored while it is busy. */
export interface Task {
  readonly id: string;
  readonly tool: ToolName;
  /** An immutable snapshot, replaced at each change. */
  readonly state: ReadonlySignal<TaskState>;
  /**
   * Uploads start at once. A file that is `missing` takes its old position. Like every change of inputs or options,
   * this returns an ended task to `idle`.
   */
  add(sources: Iterable<Source>): void;
  removeInput(inputId: string): void;
  moveInput(inputId: string, index: number): void;
  setInputOptions(inputId: string, options: Record<string, string>): void;
  /** Merges into the options. `undefined` clears one. */
  setOptions(options: OptionValues): void;
  /** Waits for the uploads, then runs the job. Never rejects: it resolves with the state in which the task ended. */
  start(options?: OptionValues): Promise<TaskState>;
  /**
   * Repeats what failed or was cancelled: only the uploads, if it was never started. `options` may contain a
   * `password`.
   */
  retry(options?: OptionValues): Promise<TaskState>;
  /** Stops uploads and job, and keeps the files for a retry. */
  cancel(): void;
  /**
   * Fails a task without starting it, for a file that you do not accept. Like any failure, it lasts until the next
   * change.
   */
  refuse(error: FilewrightError): void;
  /** Forgets the result and keeps the inputs. */
  dismissResult(): void;
  /** Takes it off its list and stops its uploads. Its job continues, and the results stay on the server. */
  dismiss(): void;
  /** Cancels, and deletes its uploads and results from the server. An account's history keeps the entry. */
  remove(): Promise<void>;
}

export interface TaskSetup extends TaskInit {
  /** For a tool's promise: the task fails when offline, and the browser does not ask before leaving the page. */
  isOneShot?: boolean;
  /** The options of its list, which its own override. */
  listOptions?: ReadonlySignal<OptionValues>;
  onRemove?: () => void;
}

/** The last request for a job. */
export interface Submission {
  options: OptionValues;
  /** The task has been started since its last change. */
  isStarted?: boolean;
  /** Kept until the server has answered, so that a retry cannot make a second job. */
  idempotencyKey?: string;
  /** A job that may still be running, even if the task is no longer following it. */
  unfinishedJob?: string;
}

/** The internals of a task, for the code that runs it, stores it and checks its result for expiry. */
export interface TaskCore {
  task: Task;
  setup: TaskSetup;
  inputs: Signal<Input[]>;
  /** Its own options, without those of its list. */
  options: Signal<OptionValues>;
  run: Signal<RunState>;
  result: Signal<TaskResult | null>;
  submission: Submission;
  /** Every job that it has made, to delete with it. */
  jobIds: Set<string>;
  newInput(source: Source | StoredFile): Input;
  /** Sets the run's state. Also keeps its result, or notes which input needs a password. */
  enter(run: RunState): void;
  /** Runs the current submission, without reading the options again. */
  launch(): Promise<TaskState>;
}
