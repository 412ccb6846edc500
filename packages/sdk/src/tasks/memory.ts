import type { ReadonlySignal } from "@preact/signals-core";
import type { OptionValues, Upload } from "../types.ts";
import type { TaskSetup } from "./task.ts";
import type { Task } from "./types.ts";

interface Remembered {
  restoredJob: string;
  inputs: Upload[];
  options: OptionValues;
  position: number;
}

/** Storage can be forbidden, full or written by someone else; the list then works without it. */
function tryStorage(work: (storage: Storage) => void): void {
  try {
    work(sessionStorage);
  } catch {}
}

/** Keeps one task's record in step with its job. Returns the function that forgets it. */
function track(prefix: string, task: Task, position: number): () => void {
  let stored: string | null = null;
  function store(jobId: string | null): void {
    if (jobId === stored) return;
    const { inputs, options } = task.state.peek();
    tryStorage((storage) => {
      if (stored) storage.removeItem(prefix + stored);
      if (!jobId) return;
      const record: Remembered = {
        restoredJob: jobId,
        inputs: inputs.flatMap(({ upload }) => (upload ? { ...upload, problem: null } : [])),
        options: Object.fromEntries(Object.entries(options).filter(([name]) => !name.startsWith("password"))),
        position,
      };
      storage.setItem(prefix + jobId, JSON.stringify(record));
    });
    stored = jobId;
  }
  const unsubscribe = task.state.subscribe(({ jobId, status }) => store(status === "cancelled" ? null : jobId));
  return () => {
    unsubscribe();
    store(null);
  };
}

/** Adds the jobs that an earlier page left under `prefix`, then records the list's jobs there. */
export function remember(
  prefix: string,
  tasks: ReadonlySignal<readonly Task[]>,
  add: (setup: TaskSetup) => void,
): void {
  tryStorage((storage) => {
    const records = Object.keys(storage)
      // A further colon belongs to another list's longer key.
      .filter((key) => key.startsWith(prefix) && !key.includes(":", prefix.length))
      .map((key): Remembered => JSON.parse(storage.getItem(key) ?? ""));
    for (const record of records.sort((a, b) => a.position - b.position)) add(record);
  });

  const tracked = new Map<Task, () => void>();
  let position = 0;
  tasks.subscribe((now) => {
    const present = new Set(now);
    for (const task of now) {
      if (!tracked.has(task)) tracked.set(task, track(prefix, task, position++));
    }
    for (const [task, forget] of tracked) {
      if (present.has(task)) continue;
      forget();
      tracked.delete(task);
    }
  });
}
