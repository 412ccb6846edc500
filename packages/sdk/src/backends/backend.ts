import type { FormatsReply, JobOutput, ToolName } from "@filewright/protocol";
import type { Config } from "../config.ts";
import type { FilewrightError } from "../errors.ts";
import type { Job, Jobs } from "../jobs/job.ts";
import type { JobSettings } from "../jobs/job-settings.ts";
import type { FilePreview, PreviewOptions } from "../results/preview.ts";
import type { ResultFile } from "../results/result-file.ts";
import type { OptionValues } from "../tool-options.ts";
import type { LocalFile, StoredFile } from "../uploads/source.ts";
import type { Upload, UploadOptions } from "../uploads/upload.ts";
import type { Abortable } from "../waiting.ts";

/**
 * Where tools run. Tasks, lists and the client use only this interface, and never check which backend they have. A
 * backend leaves out the optional methods that it does not support. Methods are called without `this`.
 */
export interface Backend {
  config(): Promise<Config>;
  /** It may give more than the query asks for. */
  formats(query?: FormatsQuery): Promise<Formats>;
  /** Takes a file in and inspects it. */
  upload(file: LocalFile, options: UploadOptions): Promise<Upload>;
  /**
   * Loads the rest of the backend, which a page does not need before it has a file. The client keeps the
   * runner. A backend that needs the network rejects with `offline` while there is none.
   */
  loadRunner(): Promise<Runner>;
  /** Loads the function that rebuilds a result after a page reload. Without it, no result outlasts a reload. */
  loadResultRestorer?(): Promise<ResultRestorer>;
  /** Default: the methods that the server at `accountUrl` announces. */
  signInMethods?(): Promise<SignInMethods>;
}

export interface Formats extends FormatsReply {
  /** Set if the list has only what the device can do: why the rest is missing. */
  unavailable?: FilewrightError;
}

/** Narrows the list of formats to what one widget needs. */
export interface FormatsQuery {
  /** One target. Gives that format, and the options of `convert` that apply to it. */
  to?: string;
  /** Families and formats, separated by commas. Gives those formats, and the others' extensions as `refused`. */
  accept?: string;
}

/** Runs tools, and gives and discards their files. */
export interface Runner {
  /**
   * Runs a tool, and resolves when it has ended. A backend that has `jobs` may instead resolve as soon as the job
   * exists. It rejects with `not_found` if an input is gone, and a task then uploads that input again.
   */
  run(request: RunRequest, control: RunControl): Promise<Run>;
  /** For runs that continue without the page. A task follows them by id, also after a reload or a lost connection. */
  jobs?: Omit<Jobs, "create">;
  download?(id: string, options?: Abortable): Promise<Blob>;
  /** Reads the bytes from `start` up to, but not including, `end`. Default: a slice of the whole file. */
  readRange?(file: ResultFile, start: number, end: number, signal?: AbortSignal): Promise<Blob>;
  /** Packs results as one ZIP. Without it, `saveAll` saves them one by one. */
  bundle?(files: ResultFile[], options?: Abortable & { name?: string }): Promise<ResultFile>;
  /** Opens an upload or a result to show it. It rejects with `not_found` if the file is gone. */
  preview?(id: string, options: PreviewOptions): Promise<FilePreview>;
  deleteUpload?(id: string): Promise<void>;
  /** True only if the result is certainly gone. Never rejects. */
  isResultGone?(file: StoredFile): Promise<boolean>;
  /** The same for a task's input. Without it, all inputs count as gone once `run` has rejected with `not_found`. */
  isInputGone?(file: StoredFile): Promise<boolean>;
  /** Fetches a URL that CORS does not let the page fetch. */
  importUrl?(url: URL, signal?: AbortSignal): Promise<Upload>;
  /** Gives a file that the page has fetched the name that `importUrl` would give it. */
  nameFetchedFile?(url: URL, response: Response, signal?: AbortSignal): Promise<string>;
}

export interface RunRequest extends JobSettings {
  tool: ToolName;
  /** Uploads and earlier results of this backend. */
  inputs: { id: string; name?: string }[];
  /** In camelCase. */
  options: OptionValues;
  /** A repeated request has the same key, and must not start a second job. */
  idempotencyKey: string;
}

export interface RunControl extends Abortable {
  /** Reports progress from 0 to 1 until `run` resolves. The stage `uploading` means that inputs are being sent first. */
  onProgress?: (fraction: number | null, stage?: string) => void;
}

/** The state of one run of a tool. A result may be a plain `File`, which needs no id and no URL. */
export interface Run extends Omit<Job, "id" | "tool" | "files"> {
  /** The job's id, if the backend has jobs. */
  id?: string;
  files: (ResultFile | File)[];
}

export type ResultRestorer = (output: JobOutput) => ResultFile;

export interface SignInMethods {
  providers: readonly string[];
  signup: boolean;
  mail?: boolean;
}
