import { asFilewrightError, type FilewrightError, isFilewrightError } from "../errors.ts";
import type { Result } from "../results/result-file.ts";
import { sleep } from "../sleep.ts";
import type { OptionValues } from "../tool-options.ts";
import { ignore } from "../waiting.ts";
import { type Entry, type FieldContext, store, unstore } from "./entry.ts";
import type { FieldResult, FieldRules } from "./field-state.ts";
import { resultOfGivenJob } from "./given-job.ts";

/** Several changes in a row, such as moving a file up three places, should cost one job. */
const SETTLE_MS = 400;
/** A job counts as expired early, so that the host's backend has time to fetch it. */
const USABLE_PART_OF_RETENTION = 0.8;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** One run of `prepare`, for one entry or for all that are combined. */
export interface FieldJob {
  entries: Entry[];
  control: AbortController;
  progress: number | null;
  /** The job on the backend, while this field is the one to delete it. */
  ownedId?: string;
  result?: FieldResult;
  error?: FilewrightError;
  expiresAt: number;
}

export function jobOptions({ to, combine, maxBytes, variants, options }: FieldRules, entries: Entry[]): OptionValues {
  const passwords = entries.map(({ password }) => password ?? "");
  // The host never learns the password, so it needs a file that opens without it.
  const removePassword = passwords.some(Boolean);
  const given = { to, combine, maxBytes, variants, crop: entries[0]?.crop };
  return {
    ...options,
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value)),
    ...(removePassword && { removePassword, ...(combine ? { passwords } : { password: passwords[0] }) }),
  };
}

async function prepare(context: FieldContext, job: FieldJob): Promise<Result> {
  const { client, rules, update } = context;
  const { entries, control } = job;
  const keptJobId = entries[0]?.keptJobId;
  if (keptJobId) return resultOfGivenJob(client, keptJobId, control.signal);
  const uploads = await Promise.all(entries.map((entry) => store(context, entry)));
  const files = entries.map(({ file }) => file);
  control.signal.throwIfAborted();
  const deliverTo = typeof rules.deliverTo === "function" ? await rules.deliverTo(files) : rules.deliverTo;
  // Only a new order or a new crop needs the uploads again.
  const keepInputs = Boolean(rules.combine || entries[0]?.crop);
  const result = await client.run("prepare", uploads, {
    ...jobOptions(rules, entries),
    metadata: rules.metadata,
    deliverTo,
    keepInputs,
    signal: control.signal,
    onProgress({ phase, fraction, stage }) {
      job.progress = phase === "running" || stage ? fraction : null;
      update();
    },
  });
  if (!keepInputs) for (const entry of entries) entry.stored = undefined;
  return result;
}

async function finish(context: FieldContext, job: FieldJob, isRepeat: boolean): Promise<void> {
  const { client, rules, update } = context;
  const { signal } = job.control;
  if (isRepeat) await sleep(SETTLE_MS, signal);
  const retentionSeconds = rules.submit === "job" && (await client.config()).limits.retentionSeconds;
  const result = await prepare(context, job).catch((error) => {
    if (!isFilewrightError(error, "file_missing", "not_found")) throw error;
    // The uploads have expired while the form was open.
    for (const entry of job.entries) unstore(context, entry);
    return prepare(context, job);
  });
  if (!job.entries[0]?.keptJobId) job.ownedId = result.jobId;
  if (retentionSeconds) {
    const usableMs = Math.min(retentionSeconds * 1000 * USABLE_PART_OF_RETENTION, LONGEST_TIMER_MS);
    job.expiresAt = Date.now() + usableMs;
    sleep(usableMs, signal).then(() => {
      job.expiresAt = 0;
      update();
    }, ignore);
  }
  const wanted = rules.submit === "job" ? [] : result.files;
  job.result = { ...result, contents: await Promise.all(wanted.map((file) => file.file({ signal }))) };
}

export function startJob(context: FieldContext, entries: Entry[], isRepeat: boolean): FieldJob {
  const job: FieldJob = { entries, control: new AbortController(), progress: null, expiresAt: Infinity };
  finish(context, job, isRepeat)
    .catch((error) => {
      job.error = asFilewrightError(error);
    })
    .then(() => (job.control.signal.aborted ? discardJob(context, job) : context.update()));
  return job;
}

/** Cancels a job, or deletes its results from the backend. */
export function discardJob({ client }: FieldContext, job: FieldJob): void {
  job.control.abort();
  if (job.ownedId) client.jobs.delete(job.ownedId, { keep: "history" }).catch(ignore);
  job.ownedId = undefined;
}
