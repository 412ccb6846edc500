import { matchesFormat, parseFormatNames } from "@filewright/protocol";
import type { FilewrightClient } from "../client.ts";
import { asFilewrightError, FilewrightError } from "../errors.ts";
import { acceptsFileName } from "../targets/format-names.ts";
import type { Upload } from "../uploads/upload.ts";
import { ignore, randomId } from "../waiting.ts";
import type { Place } from "../where.ts";
import type { FieldItem, FieldRules } from "./field-state.ts";
import { resultOfGivenJob } from "./given-job.ts";

/** What the parts of a field share. */
export interface FieldContext {
  client: FilewrightClient;
  rules: FieldRules;
  /** Call this after any change of an entry or a job. */
  update(): void;
}

/** A file of the field, and its upload. */
export interface Entry extends Omit<FieldItem, "result"> {
  progress: number;
  password?: string;
  /** The aspect ratio that `crop` was made for. */
  ratio?: number;
  /** The upload in progress, or the backend's copy. */
  stored?: Promise<Upload>;
  sending?: AbortController;
  /** The finished job that it stands for. Its `file` is empty until it has to be combined with others. */
  jobId?: string;
  /** `jobId`, while that job is the entry's result as it is. The entry then needs no upload. */
  keptJobId?: string;
}

export function createEntry(file: File): Entry {
  return { id: randomId(), file, upload: null, crop: null, isCropping: false, error: null, progress: 0 };
}

/** The names of the families and formats that a field accepts. Empty means all. */
export function acceptedBy({ accept, aspectRatio }: FieldRules): string[] {
  return parseFormatNames(accept ?? (aspectRatio ? "images" : []));
}

export const needsServer = ({ submit, deliverTo }: FieldRules): boolean => submit === "job" || Boolean(deliverTo);

/** Checks a file by its name, uploads it, and checks it by its content. */
async function send({ client, rules, update }: FieldContext, entry: Entry, signal: AbortSignal): Promise<Upload> {
  if (entry.jobId && !entry.file.size) {
    const { files } = await resultOfGivenJob(client, entry.jobId, signal);
    entry.file = (await files[0]?.file({ signal })) ?? entry.file;
  }
  const { name } = entry.file;
  // A result need not have a format that the user may add.
  const accepted = entry.jobId ? [] : acceptedBy(rules);
  const refusal = new FilewrightError("unsupported_conversion", `“${name}” is not accepted here.`, {
    params: { reason: "not_accepted" },
  });
  const catalogue = accepted.length ? await client.formats({ accept: accepted.join() }) : undefined;
  if (catalogue && !acceptsFileName(catalogue, accepted, name)) throw refusal;

  function onProgress(fraction: number): void {
    entry.progress = fraction;
    update();
  }
  function onPlace(place: Place): void {
    entry.place = place;
    update();
  }
  const purpose = { tool: "prepare", options: { to: rules.to }, needsJob: needsServer(rules) } as const;
  const upload = await client.upload(entry.file, { signal, onProgress, onPlace, purpose });
  const isAccepted = catalogue?.formats.some((one) => one.id === upload.format && matchesFormat(one, accepted)) ?? true;
  const problem = upload.refusals.prepare ?? (isAccepted ? undefined : (upload.problem ?? refusal));
  if (!problem && !signal.aborted) {
    entry.upload = upload;
    entry.progress = 1;
    return upload;
  }
  client.deleteUpload(upload.id).catch(ignore);
  throw problem ?? signal.reason;
}

/** Uploads the entry's file, unless the backend has it or it is on its way. */
export function store(context: FieldContext, entry: Entry): Promise<Upload> {
  if (!entry.stored) {
    entry.sending = new AbortController();
    const { signal } = entry.sending;
    entry.stored = send(context, entry, signal).catch((error) => {
      if (!signal.aborted) entry.error = asFilewrightError(error);
      throw error;
    });
  }
  return entry.stored;
}

/** Stops the entry's upload, or deletes the backend's copy. */
export function unstore({ client }: FieldContext, entry: Entry): void {
  entry.sending?.abort();
  entry.stored?.then(({ id }) => client.deleteUpload(id)).catch(ignore);
  entry.stored = undefined;
}
