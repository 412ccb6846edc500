import type { Box } from "@filewright/protocol";
import type { ReadonlySignal } from "@preact/signals-core";
import type { FilewrightError } from "../errors.ts";
import type { JobSettings } from "../jobs/job-settings.ts";
import type { Result } from "../results/result-file.ts";
import type { Accept } from "../targets/format-names.ts";
import type { OptionValues } from "../tool-options.ts";
import type { Upload } from "../uploads/upload.ts";
import type { Place } from "../where.ts";

type DeliverTo = JobSettings["deliverTo"];

/** What a host asks of the files of a form field. */
export interface FieldRules {
  /** The format of the result. */
  to?: string;
  /** The families (`images`) and formats (`heic`) that the user may add. Default: all, or pictures with `aspectRatio`. */
  accept?: Accept;
  /** Takes several files, and joins them into one result. */
  combine?: boolean;
  /** Takes several files, and makes a result of each. */
  multiple?: boolean;
  /** The least number of files, unless the field is empty. */
  minFiles?: number;
  maxFiles?: number;
  /** The largest size of a result. */
  maxBytes?: number;
  /** Width divided by height. The user chooses a part of each picture with this shape. Not with `combine`. */
  aspectRatio?: number;
  /** Other options of `prepare`, in camelCase: `{ width: 1600, quality: 80 }`. */
  options?: OptionValues;
  /** Named results of one job, each with options that override the common ones. */
  variants?: Record<string, OptionValues>;
  /** What the form gets: the files, or only the id of their job. Default: `file`. */
  submit?: "file" | "job";
  /** Where the server puts the results. A function is called before each job, with the user's files. */
  deliverTo?: DeliverTo | ((files: File[]) => DeliverTo | Promise<DeliverTo>);
  /** Comes back with the job. It is read when a job starts. */
  metadata?: JobSettings["metadata"];
}

export interface FieldResult extends Result {
  /** The results' bytes. Empty if the field submits the job. */
  contents: File[];
}

/** A file that the user has added. */
export interface FieldItem {
  id: string;
  /** Empty and without a name for a restored job, which has only a `result`. */
  file: File;
  /** What the backend found. Null until the upload has ended. */
  upload: Upload | null;
  /** Whether it is prepared on the device. Undefined until that is known, and with `where: "server"`. */
  place?: Place;
  /** Null for a file that is not cropped. */
  crop: Box | null;
  /** It waits for the user to confirm its crop. */
  isCropping: boolean;
  /** Why this file cannot be used. */
  error: FilewrightError | null;
  /** Its own result. Null for a file that is combined. */
  result: FieldResult | null;
}

/**
 * `expired`: the backend is about to delete a job that the field would submit, and `resume` makes it again.
 * `failed` also covers too few and too many files.
 */
export type FieldStatus = "empty" | "uploading" | "cropping" | "working" | "ready" | "expired" | "failed";

export interface FieldState {
  status: FieldStatus;
  items: FieldItem[];
  /** Of the uploads or of the jobs, from 0 to 1. Null if it is unknown. */
  progress: number | null;
  /** One for each job, in order. Empty unless the status is `ready` or `expired`. */
  results: FieldResult[];
  /** Set when the status is `failed`. It may be an item's error. */
  error: FilewrightError | null;
}

/** The files of one form field. After each change it makes its results again, and has none until then. */
export interface FileFieldStore {
  readonly state: ReadonlySignal<FieldState>;
  /** Replaces the rules. Only the work that they change is done again. */
  setRules(rules: FieldRules): void;
  /** In a field for one file, the new file replaces the old. */
  add(files: File[]): void;
  /** Replaces the files with finished jobs that a field with `submit: "job"` has sent before. */
  restore(jobIds: string[]): void;
  remove(itemId: string): void;
  move(itemId: string, index: number): void;
  setPassword(itemId: string, password: string): void;
  /** Opens an item's crop step, and sets its box if one is given. */
  editCrop(itemId: string, crop?: Box): void;
  confirmCrop(itemId: string): void;
  /** Repeats the uploads and jobs that failed. */
  retry(): void;
  /**
   * Makes again the jobs that have expired. Call it before reading the results, since timers stop in a sleeping tab.
   * With `wasSent`, it does so for each job whose id the form submits, since the host's backend may have deleted it.
   */
  resume(wasSent?: boolean): void;
  /** Deletes from the backend what a submitted form no longer needs. A later change uploads the files again. */
  release(): void;
  /** Empties the field. Finished jobs stay on the backend if the field submits their ids. */
  clear(): void;
}
