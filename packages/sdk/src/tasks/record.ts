import { type JobOutput, type Params, TOOL_TRAITS, type ToolName } from "@filewright/protocol";
import type { ResultRestorer } from "../backends/backend.ts";
import { mapValues } from "../casing.ts";
import { FilewrightError, type FilewrightErrorCode } from "../errors.ts";
import type { ResultFile } from "../results/result-file.ts";
import type { OptionValues } from "../tool-options.ts";
import type { StoredFile } from "../uploads/source.ts";
import type { Upload } from "../uploads/upload.ts";
import { backOnline, ignore } from "../waiting.ts";
import { checkExpiry, creationTime, expireResult } from "./expiry.ts";
import { type Input, isEmptyFolder, patch } from "./input.ts";
import type { ListCore } from "./list-core.ts";
import type { Task, TaskCore } from "./task-core.ts";
import { IDLE, isBusy, type TaskResult, type TaskStatus } from "./task-state.ts";

interface ErrorRecord {
  code: FilewrightErrorCode;
  message: string;
  params: Params;
}

/** An upload as the server described it, an earlier result (only its id), or a file that must be added again. */
interface InputRecord extends Partial<Omit<Upload, "name" | "size" | "problem" | "refusals" | "targetRefusals">> {
  name: string;
  size: number;
  problem?: ErrorRecord | null;
  refusals?: Record<string, ErrorRecord>;
  targetRefusals?: Record<string, ErrorRecord>;
  path?: string;
  lastModified?: number;
  inputOptions?: Record<string, string>;
  isMissing?: boolean;
}

interface ResultRecord extends Omit<TaskResult, "files"> {
  /** Absent where there are too many to store. */
  outputs?: JobOutput[];
  madeAt: number;
}

/** A task as JSON, without its passwords. */
export interface TaskRecord {
  position: number;
  inputs: InputRecord[];
  options: OptionValues;
  status?: TaskStatus;
  error?: ErrorRecord | null;
  /** The job to follow again. */
  restoredJob?: string;
  submitted?: OptionValues;
  /** Set if the job is about to be requested, or its request did not reach the server, unless it needs a password. */
  resume?: { idempotencyKey?: string };
  jobIds?: string[];
  result?: ResultRecord | null;
}

const MAX_STORED_OUTPUTS = 200;

/** People reload the page after these errors, so a restored task tries again. */
const CONNECTION_ERRORS = ["unreachable", "connection_lost", "cors_refused", "wrong_base_url"];

const isSecret = (name: string): boolean => /password/i.test(name);

/** The results that are recorded without their files, until the server has listed those again. */
const unlisted = new WeakMap<TaskCore, ResultRecord>();

/**
 * Prepares options for storage. `undefined` clears a preset but JSON drops it, so it becomes null. Passwords are left
 * out. The server asks again for one that opens a file, but nobody would notice the loss of one that protects the
 * result, so `true` is stored as its placeholder.
 */
export function storable<Values extends OptionValues>(options: Values, tool: ToolName): Values {
  const entries = Object.entries(options).filter(([name]) => !isSecret(name));
  const passwordOption = TOOL_TRAITS[tool]?.passwordOption;
  if (passwordOption && options[passwordOption]) entries.push([passwordOption, true]);
  return Object.fromEntries(entries.map(([name, value]) => [name, value ?? null])) as Values;
}

const errorRecord = (error?: FilewrightError | null): ErrorRecord | null =>
  error ? { code: error.code, message: error.message, params: error.params } : null;

const errorFrom = (record?: ErrorRecord | null): FilewrightError | null =>
  record ? new FilewrightError(record.code, record.message, { params: record.params }) : null;

const outputOf = ({ id, name, size }: ResultFile): JobOutput => ({ file: id, name, size });

function inputRecord(input: Input, all: Input[], tool: ToolName): InputRecord {
  const { upload: known, name, size, path, lastModified, options, status } = input.state.peek();
  // A file on the device does not outlast the page.
  const upload = known?.onDevice ? known.onDevice.uploaded : known;
  const refusal = errorRecord(upload?.refusals[tool]);
  return {
    id: input.onlyCopy()?.id,
    ...upload,
    // Only a single file is given a target, and these lists are most of a record.
    ...(upload && all.length > 1 && { targets: [], losses: {}, options: {} }),
    problem: errorRecord(upload?.problem),
    refusals: refusal ? { [tool]: refusal } : undefined,
    targetRefusals:
      upload && TOOL_TRAITS[tool]?.needsTarget
        ? mapValues(upload.targetRefusals, (error) => errorRecord(error) as ErrorRecord)
        : undefined,
    name,
    size: size ?? 0,
    path,
    lastModified,
    inputOptions: storable(options, tool),
    isMissing: status !== "ready" || Boolean(known && !upload),
  };
}

export function recordOf(row: TaskCore, position: number): TaskRecord {
  const { submission } = row;
  const { tool } = row.task;
  const { status, error, jobId } = row.run.peek();
  const { inputs } = row.task.state.peek();
  const made = row.result.peek();
  const isInPage = made?.files.some((file) => "content" in file);
  const result = isInPage ? null : made;
  const hasSecret = [submission.options, ...inputs.map(({ options }) => options)]
    .flatMap(Object.entries)
    .some(([name, value]) => isSecret(name) && value);
  const { files = [], ...rest } = result ?? {};
  const isStored = files.length <= MAX_STORED_OUTPUTS;
  return {
    position,
    inputs: row.inputs.peek().map((input, _index, all) => inputRecord(input, all, tool)),
    options: storable(row.options.peek(), tool),
    // An upload that was cancelled before any start leaves nothing to try again.
    status: submission.isStarted && !(isInPage && status === "succeeded") ? status : "idle",
    error: errorRecord(error),
    restoredJob: submission.unfinishedJob ?? (status === "succeeded" && !isStored ? (jobId ?? undefined) : undefined),
    submitted: storable(submission.options, tool),
    resume:
      (isBusy(status) || CONNECTION_ERRORS.includes(`${error?.code}`)) && !hasSecret
        ? { idempotencyKey: submission.idempotencyKey }
        : undefined,
    jobIds: [...row.jobIds],
    result: result
      ? {
          ...(rest as TaskResult),
          options: storable(result.options, tool),
          outputs: isStored ? files.map(outputOf) : undefined,
          madeAt: creationTime(result),
        }
      : unlisted.get(row),
  };
}

function restoreInput(row: TaskCore, record: InputRecord, file?: Blob | null): Input {
  const {
    path = record.name,
    lastModified,
    inputOptions: options = {},
    isMissing,
    problem,
    refusals = {},
    targetRefusals = {},
    ...upload
  } = record;
  const { id = "", name, size } = upload;
  if (isEmptyFolder({ path, size })) return row.newInput({ content: new Blob(), name, path });
  const stored: StoredFile = upload.targets
    ? ({
        ...upload,
        problem: errorFrom(problem),
        refusals: mapValues(refusals, errorFrom),
        targetRefusals: mapValues(targetRefusals, errorFrom),
      } as Upload)
    : { id, name, size };
  const input = row.newInput(isMissing && file ? { content: file, name } : stored);
  patch(input.state, { path, lastModified, options, file: file ?? null });
  if (isMissing && !file) input.expire();
  input.ensure().catch(ignore);
  return input;
}

function restoreResult({ backend }: ListCore, row: TaskCore, record: ResultRecord, toResult?: ResultRestorer): void {
  const { outputs, madeAt, ...rest } = record;
  function take(files: ResultFile[], expired = rest.expired): void {
    unlisted.delete(row);
    row.result.value ??= { ...rest, files, expired };
    creationTime(row.result.value, madeAt);
  }
  if (!toResult) take([], true);
  else if (outputs) take(outputs.map(toResult));
  else if (row.submission.unfinishedJob !== rest.jobId) {
    unlisted.set(row, record);
    backOnline()
      .then(backend.loadRunner)
      .then(async ({ jobs }) => (await jobs?.get(rest.jobId))?.files ?? [])
      .then(
        (files) => take(files, !files.length),
        (error: FilewrightError) => error.status === 404 && take([], true),
      );
  }
}

/**
 * Rebuilds a task from its record, and continues its work. `earlier` is the same task in this page, which still has its
 * files.
 */
export function restoreTask(list: ListCore, record: TaskRecord, toResult?: ResultRestorer, earlier?: Task): TaskCore {
  const { restoredJob, status = "idle", resume } = record;
  const row = list.create({ options: record.options });
  const files = earlier?.state.peek().inputs.map(({ file }) => file);
  row.inputs.value = record.inputs.map((input, index) => restoreInput(row, input, files?.[index]));
  for (const id of record.jobIds ?? [restoredJob]) if (id) row.jobIds.add(id);
  Object.assign(row.submission, { options: record.submitted ?? record.options, unfinishedJob: restoredJob }, resume);
  if (record.result) restoreResult(list, row, record.result, toResult);

  const result = row.result.peek();
  const hasAllInputs = row.task.state.peek().inputs.every((input) => input.status !== "missing");
  if (restoredJob || (resume && hasAllInputs)) {
    row.launch().then((ended) => {
      // An account's job still exists after its files have expired.
      if (ended.status === "succeeded" && restoredJob && !ended.files.length) expireResult(row);
    });
  } else if (status === "succeeded" && result?.expired === false) {
    const { files, warnings, timings } = result;
    const jobId = row.jobIds.has(result.jobId) ? result.jobId : null;
    row.submission.isStarted = true;
    row.run.value = { ...IDLE, status, progress: 1, jobId, files, warnings, timings };
  } else if (hasAllInputs && (status === "failed" || status === "cancelled")) {
    row.submission.isStarted = true;
    row.enter({ ...IDLE, status, error: errorFrom(record.error) });
  }
  if (!hasAllInputs) row.submission.idempotencyKey = undefined;
  list.backend.loadRunner().then((runner) => checkExpiry(runner, row), ignore);
  return row;
}
