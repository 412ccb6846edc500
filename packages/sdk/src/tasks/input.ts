import { type Signal, signal } from "@preact/signals-core";
import type { Runner } from "../backends/backend.ts";
import { asFilewrightError, FilewrightError } from "../errors.ts";
import { askBeforeLeaving } from "../leaving.ts";
import {
  type Content,
  describeSource,
  isStored,
  type NamedContent,
  type Source,
  type StoredFile,
} from "../uploads/source.ts";
import type { Upload, UploadOptions, UploadPurpose } from "../uploads/upload.ts";
import { ignore, randomId } from "../waiting.ts";
import type { Place } from "../where.ts";

export interface TaskInput {
  /** Stable for as long as the input is in its task. */
  id: string;
  name: string;
  /** Its path in a dropped folder, or its name. */
  path: string;
  /** Null for a path or a stream that has not been uploaded yet. */
  size: number | null;
  /** The local bytes, for a thumbnail. Null for anything but a File or Blob. */
  file: Blob | null;
  /** When a File was last changed, in milliseconds since 1970. It outlasts a reload, which `file` does not. */
  lastModified?: number;
  /**
   * `stopped`: the upload was cancelled, and the next start or retry sends it again.
   * `missing`: neither the page nor the server has the file. Adding the file again replaces this input.
   */
  status: "uploading" | "ready" | "failed" | "stopped" | "missing";
  /** Of the upload, from 0 to 1. */
  progress: number;
  /** What the backend found. Null until the upload has ended, and for an earlier result. */
  upload: Upload | null;
  /** The id of an input that the backend already had, such as an earlier result. */
  storedId?: string;
  /** Whether the file has stayed on the device. Undefined until that is known, and for a new file with `where: "server"`. */
  place?: Place;
  error: FilewrightError | null;
  /** This input's entry in each option that has one for every input, such as `pages` of `merge`. */
  options: Record<string, string>;
}

/** How files get to the backend, and are removed from it. */
export interface Uploader {
  upload(source: Content | NamedContent, options?: UploadOptions): Promise<Upload>;
  /** Runs deletions one at a time and never rejects: a file that it fails to delete expires later. */
  discard(deletion: (runner: Runner) => unknown): Promise<unknown>;
}

/** Runs a step. If it fails because the browser is offline, runs it again when the network is back. */
export type RetryWhenOnline = <Value>(step: () => Promise<Value>, signal: AbortSignal) => Promise<Value>;

/** One input of a task, and its upload. */
export interface Input {
  state: Signal<TaskInput>;
  /** The backend's copy, if the page has no content that it could upload again. */
  onlyCopy(): StoredFile | null;
  /**
   * Uploads unless that is done or under way. Rejects if the upload fails or the file is missing. Null for a folder.
   */
  ensure(): Promise<StoredFile | null>;
  stop(): void;
  /** Forgets the backend's copy. The next `ensure` uploads again; with nothing to upload, the input is `missing`. */
  expire(): void;
  remove(): Promise<unknown>;
}

export function patch<State>(state: Signal<State>, change: Partial<State>): void {
  state.value = { ...state.peek(), ...change };
}

/** An empty folder is listed like a file, but there is nothing to upload. */
export const isEmptyFolder = ({ path, size }: Pick<TaskInput, "path" | "size">): boolean =>
  size === 0 && path.endsWith("/");

export function createInput(
  source: Source | StoredFile,
  uploader: Uploader,
  retryWhenOnline: RetryWhenOnline,
  purpose: UploadPurpose & { isOneShot?: boolean },
): Input {
  let remote: StoredFile | null = isStored(source) ? source : null;
  const local = remote ? null : describeSource(source as Content | NamedContent);
  const file = local?.content instanceof Blob ? local.content : null;
  // A stream can be read only once.
  const canUploadAgain = file || typeof local?.content === "string";
  const name = local?.name ?? remote?.name ?? "";
  const state = signal<TaskInput>({
    id: randomId(),
    name,
    path: local?.path ?? name,
    size: (file ?? remote)?.size ?? null,
    file,
    lastModified: (file as File | null)?.lastModified,
    status: "ready",
    progress: 1,
    upload: remote && "targets" in remote ? (remote as Upload) : null,
    storedId: remote?.id,
    error: null,
    options: {},
  });
  let stored: Promise<StoredFile> | null = remote && Promise.resolve(remote);
  let sending: AbortController | undefined;

  async function send(content: NamedContent): Promise<Upload> {
    sending = new AbortController();
    const { signal } = sending;
    const onProgress = (progress: number): void => patch(state, { progress });
    const onPlace = (place: Place): void => patch(state, { place });
    const stopAsking = purpose.isOneShot ? ignore : askBeforeLeaving();
    patch(state, { status: "uploading", progress: 0, error: null });
    try {
      const upload = await retryWhenOnline(
        () => uploader.upload(content, { signal, onProgress, onPlace, purpose }),
        signal,
      );
      signal.throwIfAborted();
      remote = upload;
      patch(state, { status: "ready", progress: 1, size: upload.size, upload });
      return upload;
    } catch (error) {
      if (!signal.aborted) {
        stored = null;
        patch(state, { status: "failed", error: asFilewrightError(error) });
      }
      throw error;
    } finally {
      stopAsking();
    }
  }

  function stop(): void {
    if (state.peek().status !== "uploading") return;
    sending?.abort();
    stored = null;
    patch(state, { status: "stopped", progress: 0 });
  }

  async function discard(): Promise<unknown> {
    const { upload } = state.peek();
    return upload && uploader.discard((runner) => runner.deleteUpload?.(upload.id));
  }

  return {
    state,
    onlyCopy: () => (canUploadAgain ? null : remote),
    ensure(): ReturnType<Input["ensure"]> {
      if (isEmptyFolder(state.peek())) return Promise.resolve(null);
      stored ??= send(local as NamedContent);
      return stored;
    },
    stop,
    expire(): void {
      stored = remote = null;
      if (canUploadAgain) return void discard();
      const error = new FilewrightError("file_missing", `“${name}” must be added again.`, { params: { name } });
      stored = Promise.reject(error);
      stored.catch(ignore);
      patch(state, { status: "missing", error });
    },
    remove(): Promise<unknown> {
      stop();
      return discard();
    },
  };
}

/**
 * Whether `source` is the file that an input lacks. A file that is chosen in a dialog has no folder path, so its name
 * is enough.
 */
export function isMissingFile({ status, name, path, size }: TaskInput, source: Source): boolean {
  if (status !== "missing") return false;
  const found = isStored(source) ? { content: source, path: source.name } : describeSource(source);
  return (found.content as Partial<Blob>).size === size && [path, name].includes(found.path);
}

export function uploadProgress(inputs: TaskInput[]): number {
  let [sent, total] = [0, 0];
  for (const { size, progress } of inputs) {
    sent += (size || 1) * progress;
    total += size || 1;
  }
  return total ? sent / total : 0;
}
