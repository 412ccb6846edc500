import { batch, computed, effect, type ReadonlySignal } from "@preact/signals-core";
import type { OptionValues } from "../types.ts";
import type { TaskServices } from "./services.ts";
import type { TaskSetup } from "./task.ts";
import type { Task, TaskInput } from "./types.ts";

interface Remembered {
  jobId: string;
  inputs: TaskInput[];
  options: OptionValues;
}

function recordOf({ state }: Task): Remembered {
  const { jobId, inputs, options } = state.peek();
  return {
    jobId: jobId ?? "",
    inputs: inputs.map((input) => ({ ...input, file: null, upload: null, options: {} })),
    options: Object.fromEntries(Object.entries(options).filter(([name]) => !name.startsWith("password"))),
  };
}

/** Storage can be forbidden, full or written by someone else; the list then works without it. */
function useStorage(work: (storage: Storage) => void): void {
  try {
    work(sessionStorage);
  } catch {}
}

/** Adds the jobs that an earlier page left under `name`, then keeps the record in step with the list. */
export function remember(
  name: string,
  { baseUrl }: TaskServices,
  tasks: ReadonlySignal<readonly Task[]>,
  append: (setup: TaskSetup) => Task,
): void {
  const key = `filewright:${baseUrl}:${name}`;
  useStorage((storage) => {
    const records: Remembered[] = JSON.parse(storage.getItem(key) ?? "[]");
    const present = new Set(tasks.peek().map(({ state }) => state.peek().jobId));
    batch(() => {
      for (const { options, ...restored } of records) {
        if (restored.jobId && restored.inputs && !present.has(restored.jobId)) append({ options, restored });
      }
    });
  });

  const worthKeeping = (): Task[] =>
    tasks.value.filter(({ state: { value } }) => value.jobId && value.status !== "cancelled");
  const jobIds = computed(() => String(worthKeeping().map(({ state }) => state.value.jobId)));
  effect(() => {
    const records = jobIds.value ? tasks.peek().filter(isKept(jobIds.value)).map(recordOf) : [];
    useStorage((storage) => (records.length ? storage.setItem(key, JSON.stringify(records)) : storage.removeItem(key)));
  });
}

function isKept(jobIds: string): (task: Task) => boolean {
  const kept = new Set(jobIds.split(","));
  return ({ state }) => kept.has(state.peek().jobId ?? "");
}
