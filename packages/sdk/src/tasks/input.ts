import { type Signal, signal } from "@preact/signals-core";
import { asFilewrightError } from "../errors.ts";
import type { Content, NamedContent, Source } from "../types.ts";
import { describeSource, isOnServer } from "../uploads/source.ts";
import { randomId } from "../waiting.ts";
import type { Persist, TaskServices } from "./services.ts";
import type { TaskInput } from "./types.ts";

/** One input of a task, and its upload. */
export interface Input {
  state: Signal<TaskInput>;
  /** Uploads unless that is done or under way. Rejects if the upload fails. */
  ensure(): Promise<{ id: string; name: string }>;
  stop(): void;
  /** Drops the server's copy, so that `ensure` uploads anew. False if there is nothing to upload from. */
  expire(): boolean;
  remove(): Promise<unknown>;
}

export function patch<State>(state: Signal<State>, change: Partial<State>): void {
  state.value = { ...state.peek(), ...change };
}

export function createInput(source: Source, services: TaskServices, persist: Persist): Input {
  const remote = isOnServer(source) ? source : null;
  const local = remote ? null : describeSource(source as Content | NamedContent);
  const file = local?.content instanceof Blob ? local.content : null;
  const name = local?.name ?? remote?.name ?? "";
  const state = signal<TaskInput>({
    id: randomId(),
    name,
    path: local?.path ?? name,
    size: (file ?? remote)?.size ?? null,
    file,
    status: "ready",
    progress: 1,
    upload: remote && "targets" in remote ? remote : null,
    error: null,
    options: {},
  });
  let stored: ReturnType<Input["ensure"]> | null = remote && Promise.resolve(remote);
  let sending: AbortController | undefined;

  async function send(content: NamedContent): ReturnType<Input["ensure"]> {
    sending = new AbortController();
    const { signal } = sending;
    const onProgress = (progress: number): void => patch(state, { progress });
    patch(state, { status: "uploading", progress: 0, error: null });
    try {
      const upload = await persist(() => services.upload(content, { signal, onProgress }), signal);
      signal.throwIfAborted();
      patch(state, { status: "ready", progress: 1, size: upload.size, upload });
      return upload;
    } catch (error) {
      if (!signal.aborted) {
        stored = null;
        patch(state, { status: "failed", error: asFilewrightError(error) });
      }
      throw error;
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
    return upload && services.discard(() => services.deleteUpload(upload.id));
  }

  return {
    state,
    ensure: () => (stored ??= send(local as NamedContent)),
    stop,
    expire(): boolean {
      // A stream can be read only once.
      if (!file && typeof local?.content !== "string") return false;
      discard();
      stored = null;
      return true;
    },
    remove(): Promise<unknown> {
      stop();
      return discard();
    },
  };
}

/** Gathers the inputs' own options into lists in input order. */
export function optionsOfInputs(inputs: TaskInput[]): Record<string, string[]> {
  const names = inputs.flatMap(({ options }) => Object.keys(options).filter((name) => options[name]));
  return Object.fromEntries(
    [...new Set(names)].map((name) => [name, inputs.map(({ options }) => options[name] ?? "")]),
  );
}

export function uploadProgress(inputs: TaskInput[]): number {
  let [sent, total] = [0, 0];
  for (const { size, progress } of inputs) {
    sent += (size || 1) * progress;
    total += size || 1;
  }
  return total ? sent / total : 0;
}
