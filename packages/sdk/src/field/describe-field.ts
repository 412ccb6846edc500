import { FilewrightError } from "../errors.ts";
import type { Entry } from "./entry.ts";
import type { FieldJob } from "./field-job.ts";
import type { FieldItem, FieldRules, FieldState, FieldStatus } from "./field-state.ts";

export const takesSeveral = ({ combine, multiple, minFiles = 1, maxFiles = 1 }: FieldRules): boolean =>
  Boolean(combine || multiple) || minFiles > 1 || maxFiles > 1;

/** The error for too few or too many files. */
export function countError(
  { minFiles = 0, maxFiles = Infinity, combine }: FieldRules,
  entries: Entry[],
): FilewrightError | null {
  const count = entries.length;
  if (count > maxFiles) {
    const params = { reason: "too_many_files", count: maxFiles };
    return new FilewrightError("incomplete", `The most files allowed is ${maxFiles}.`, { params });
  }
  // A job that was given back has combined enough files already.
  if (combine && entries.some(({ jobId }) => jobId)) return null;
  const params = { reason: "too_few_files", count: minFiles };
  return count && count < minFiles ? new FilewrightError("incomplete", `Add ${minFiles} files.`, { params }) : null;
}

/** The entry that made a job fail. Undefined if the combined files failed as a whole. */
function entryAtFault({ entries, error }: FieldJob, { combine }: FieldRules): Entry | undefined {
  if (!combine || entries[0]?.keptJobId) return entries[0];
  const isOfOneFile = entries.length === 1 && /password|file$|^unsupported/.test(`${error?.code}`);
  return entries[isOfOneFile ? 0 : Number(error?.params.input)];
}

export function describeField(rules: FieldRules, entries: Entry[], jobs: FieldJob[]): FieldState {
  const items = entries.map((entry): FieldItem => {
    const { id, file, upload, place, crop, isCropping, keptJobId } = entry;
    const job = jobs.find((one) => one.entries.includes(entry));
    const error = entry.error ?? (job && entryAtFault(job, rules) === entry && job.error);
    const result = (keptJobId || !rules.combine) && !isCropping && job?.result;
    return { id, file, upload, place, crop, isCropping, error: error || null, result: result || null };
  });
  const error = countError(rules, entries) ?? [...items, ...jobs].find((one) => one.error)?.error ?? null;
  const results = jobs.flatMap(({ result }) => result ?? []);
  const conditions: [FieldStatus, unknown][] = [
    ["empty", !entries.length],
    ["failed", error],
    ["uploading", entries.some(({ upload, keptJobId }) => !upload && !keptJobId)],
    ["cropping", entries.some(({ isCropping }) => isCropping)],
    ["working", results.length < jobs.length],
    ["expired", jobs.some(({ expiresAt }) => expiresAt <= Date.now())],
  ];
  const status = conditions.find(([, holds]) => holds)?.[0] ?? "ready";
  const bytes = (part: (entry: Entry) => number): number =>
    entries.reduce((sum, entry) => sum + (entry.file.size || 1) * part(entry), 0);
  const ofJobs = jobs.length > 1 ? results.length / jobs.length : jobs[0]?.progress;
  return {
    status,
    items,
    progress: status === "uploading" ? bytes(({ progress }) => progress) / bytes(() => 1) : ofJobs || null,
    results: status === "ready" || status === "expired" ? results : [],
    error,
  };
}
