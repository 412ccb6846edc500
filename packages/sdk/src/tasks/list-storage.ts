import { batch, computed, effect } from "@preact/signals-core";
import type { ResultRestorer } from "../backends/backend.ts";
import { askBeforeLeaving, unsavedResults } from "../leaving.ts";
import { patch } from "./input.ts";
import type { ListCore } from "./list-core.ts";
import { recordOf, restoreTask, storable, type TaskRecord } from "./record.ts";
import type { Task, TaskCore } from "./task-core.ts";

/** Writes are delayed because progress changes a task many times a second. Leaving the page writes at once. */
const WRITE_DELAY_MS = 100;
const OPTIONS_KEY = ":options";

/** The list that writes under each prefix in this page. `handOver` stops its writes, and returns its tasks by key. */
const owners = new Map<string, { list: ListCore; flush(): void; handOver(): Map<string, Task> }>();

/** Storage can be forbidden, full or written by someone else; the list then works without it. */
function tryStorage<Value>(work: (storage: Storage) => Value): Value | undefined {
  try {
    return work(sessionStorage);
  } catch {
    return undefined;
  }
}

function write(key: string, value: unknown): void {
  tryStorage((storage) => {
    // A record that no longer fits must not leave an older one behind.
    storage.removeItem(key);
    if (value) storage.setItem(key, JSON.stringify(value));
  });
}

const read = <Value>(key: string): Value | undefined =>
  tryStorage((storage) => JSON.parse(storage.getItem(key) ?? "") as Value);

function readRecords(prefix: string): { key: string; record: TaskRecord }[] {
  return (
    (tryStorage(Object.keys) ?? [])
      // A further colon belongs to another list's longer name.
      .filter((key) => key.startsWith(prefix) && !key.includes(":", prefix.length))
      .flatMap((key) => {
        const record = read<TaskRecord>(key);
        return Array.isArray(record?.inputs) ? [{ key, record }] : [];
      })
      .sort((a, b) => a.record.position - b.record.position)
  );
}

/** A result that was made on the device is not recorded, so the browser asks before it leaves one that nobody has saved. */
function guardResults({ rows }: ListCore): () => void {
  const hasUnsaved = (): boolean =>
    rows.value.some(({ result }) => result.value?.files.some((file) => unsavedResults.has(file)));
  // Only such pages get a listener, since one keeps a page out of Firefox's back/forward cache.
  const hadUnsaved = computed(hasUnsaved);
  return effect(() => (hadUnsaved.value ? askBeforeLeaving(hasUnsaved) : undefined));
}

/** Stores each task and the list's options whenever they change. */
function keepStored(prefix: string, list: ListCore, keys: Map<TaskCore, string>): void {
  const { tool, rows, chosen } = list;
  const tracked = new Map<TaskCore, { key: string; position: number; stop(): void }>();
  const changed = new Set<TaskCore>();
  let positions = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function flush(): void {
    clearTimeout(timer);
    timer = undefined;
    for (const row of changed) {
      const entry = tracked.get(row);
      if (entry) write(entry.key, recordOf(row, entry.position));
    }
    changed.clear();
  }

  function track(row: TaskCore): void {
    const stop = row.task.state.subscribe(() => {
      changed.add(row);
      timer ??= setTimeout(flush, WRITE_DELAY_MS);
    });
    tracked.set(row, { key: keys.get(row) ?? prefix + row.task.id, position: positions++, stop });
  }

  const stopRows = rows.subscribe((now) => {
    const present = new Set(now);
    for (const row of now) if (!tracked.has(row)) track(row);
    for (const [row, { key, stop }] of tracked) {
      if (present.has(row)) continue;
      stop();
      tracked.delete(row);
      write(key, undefined);
    }
  });
  const stopOptions = chosen.subscribe((options) => {
    write(prefix + OPTIONS_KEY, Object.keys(options).length > 0 && storable(options, tool));
  });
  const stopGuard = guardResults(list);
  globalThis.addEventListener?.("pagehide", flush);

  function handOver(): Map<string, Task> {
    flush();
    globalThis.removeEventListener?.("pagehide", flush);
    for (const stop of [stopRows, stopOptions, stopGuard, ...[...tracked.values()].map((entry) => entry.stop)]) stop();
    // If this list is restored again, the stored options are newer than its own.
    chosen.value = {};
    return new Map([...tracked].map(([{ task }, { key }]) => [key, task]));
  }
  owners.set(prefix, { list, flush, handOver });
}

/** Adds the tasks that an earlier page or list left under `prefix`, then records the list there. */
export async function remember(prefix: string, list: ListCore, toResult?: ResultRestorer): Promise<void> {
  const owner = owners.get(prefix);
  if (owner?.list === list) return;
  owner?.flush();
  const records = readRecords(prefix);
  const { loadResultRestorer } = list.backend;
  // Start again after loading, because the records may change meanwhile.
  if (!toResult && loadResultRestorer && records.some(({ record }) => record.result)) {
    return remember(prefix, list, await loadResultRestorer());
  }
  const earlier = owner?.handOver();
  const keys = new Map<TaskCore, string>();
  batch(() => {
    patch(list.chosen, { ...read<object>(prefix + OPTIONS_KEY), ...list.chosen.peek() });
    for (const { key, record } of records) {
      const row = restoreTask(list, record, toResult, earlier?.get(key));
      keys.set(row, key);
      list.append(row);
    }
  });
  for (const task of earlier?.values() ?? []) task.dismiss();
  keepStored(prefix, list, keys);
}
