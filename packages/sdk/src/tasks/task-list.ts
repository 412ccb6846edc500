import type { ToolName } from "@filewright/protocol";
import { batch, computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals-core";
import type { JobSettings } from "../jobs/job-settings.ts";
import type { ResultFile } from "../results/result-file.ts";
import type { OptionValues } from "../tool-options.ts";
import type { Source } from "../uploads/source.ts";
import { ignore, isOffline } from "../waiting.ts";
import { isMissingFile, patch } from "./input.ts";
import type { ListCore } from "./list-core.ts";
import type { Saved } from "./save-unexpired.ts";
import type { Services } from "./services.ts";
import { createTask } from "./task.ts";
import type { Task, TaskCore, TaskSetup } from "./task-core.ts";
import { isBusy, type TaskState, type TaskStatus } from "./task-state.ts";

const loadResults = (): Promise<typeof import("./list-results.ts")> => import("./list-results.ts");

export interface TaskListInit extends JobSettings {
  /** The list's first presets. */
  options?: OptionValues;
  /**
   * Remembers the list in `sessionStorage` under this name, for `restore`. `keepInputs` is then on by default, so that
   * a row can be run again after a reload.
   */
  storageKey?: string;
}

export interface TaskListSummary {
  total: number;
  /** Tasks that `startAll` would start. */
  idle: number;
  busy: number;
  succeeded: number;
  failed: number;
  cancelled: number;
  /** Tasks with a result that has not expired. */
  downloadable: number;
  /** Succeeded tasks whose list's options have changed since. */
  outdated: number;
}

/** Tasks that were taken off their list. Call one of the two methods. */
export interface SetAside {
  undo(): void;
  /** Deletes them from the server. */
  remove(): Promise<void>;
}

/** The rows of one tool. Making a list has no side effects. */
export interface TaskList {
  readonly tool: ToolName;
  /** Changes only when tasks come or go; each task has its own `state`. */
  readonly tasks: ReadonlySignal<readonly Task[]>;
  /** Changes when a status does, not with progress. */
  readonly summary: ReadonlySignal<TaskListSummary>;
  /** The options of all its tasks: the presets, overridden by those that were set. A task's own override both. */
  readonly options: ReadonlySignal<OptionValues>;
  /** Merges into the options. A task that failed or was cancelled with its files waits for a start again. */
  setOptions(options: OptionValues): void;
  /** Replaces the presets. Unlike options, they are not remembered. */
  setPresets(presets: OptionValues): void;
  /** Adds a task for each source, or gives the source to the task in which it is `missing`. */
  add(sources: Iterable<Source>, options?: OptionValues): Task[];
  /** Adds one task with any number of inputs. */
  addTask(sources?: Iterable<Source>, options?: OptionValues): Task;
  startAll(options?: OptionValues): Promise<TaskState[]>;
  cancelAll(): void;
  /** Removes every task. A task's own `remove` takes it off the list too. */
  clear(): Promise<void>;
  /** A `clear` that can be undone. */
  setAside(): SetAside;
  /** Saves all results, or those given: one as itself, several as one ZIP. It rejects if all have expired. */
  saveAll(name?: string, files?: ResultFile[]): Promise<Saved>;
  /**
   * Brings back the tasks remembered under `storageKey`, and starts remembering. Later calls do nothing,
   * unless another list has taken the tasks over meanwhile.
   */
  restore(): Promise<void>;
  /** Marks each result as expired when the server removes it. Returns the function that stops it. */
  watchExpiry(): () => void;
  /** Calls the listener whenever a task's status changes. Returns the function that stops it. */
  onStatus(listener: (task: Task, state: TaskState) => void): () => void;
}

/** `scope` separates the stored lists of different servers. */
export function createTaskList(services: Services, tool: ToolName, init: TaskListInit, scope: string): TaskList {
  const rows = signal<readonly TaskCore[]>([]);
  const tasks = computed(() => rows.value.map(({ task }) => task));
  const presets = signal(init.options);
  const chosen = signal<OptionValues>({});
  const options = computed(() => ({ ...presets.value, ...chosen.value }));
  const listeners = new Set<(task: Task, state: TaskState) => void>();
  const counts = signal({ idle: 0, busy: 0, succeeded: 0, failed: 0, cancelled: 0, downloadable: 0, outdated: 0 });
  const unsubscribers = new Map<TaskCore, () => void>();
  const core: ListCore = { backend: services, tool, rows, chosen, signOuts: 0, create, append };
  const weakCore = new WeakRef(core);

  function count(names: string, step: number): void {
    for (const name of names.match(/\w+/g) as "idle"[]) patch(counts, { [name]: counts.peek()[name] + step });
  }

  function detach(row: TaskCore): void {
    batch(() => {
      unsubscribers.get(row)?.();
      unsubscribers.delete(row);
      rows.value = rows.peek().filter((other) => other !== row);
    });
  }

  function create(setup: TaskSetup = {}): TaskCore {
    // Loaded early, so that results can be saved after the connection is lost.
    if (!isOffline()) loadResults().catch(ignore);
    const row = createTask(services, tool, {
      ...init,
      keepInputs: init.keepInputs ?? (init.storageKey ? true : undefined),
      options: {},
      ...setup,
      listOptions: options,
      onRemove: () => detach(row),
    });
    return row;
  }

  function append(row: TaskCore): Task {
    const { task } = row;
    let reported: TaskStatus;
    // Each task updates the counts itself, so that its progress does not make the list read all other tasks.
    const counted = computed(() => {
      const { status, result, outdated } = task.state.value;
      const names = [
        isBusy(status) ? "busy" : status,
        result?.expired === false ? "downloadable" : "",
        outdated && status === "succeeded" ? "outdated" : "",
      ];
      return `${status}:${names}`;
    });
    const stop = effect(() => {
      const [status, names] = counted.value.split(":") as [TaskStatus, string];
      count(names, 1);
      untracked(() => {
        if (reported !== status) for (const listener of listeners) listener(task, task.state.value);
      });
      reported = status;
      return (): void => count(names, -1);
    });
    unsubscribers.set(row, stop);
    services.taskLists.add(weakCore);
    rows.value = [...rows.peek(), row];
    return task;
  }

  const withStatus = (...statuses: TaskStatus[]): Task[] =>
    tasks.peek().filter(({ state }) => statuses.includes(state.peek().status));

  const list: TaskList = {
    tool,
    tasks,
    options,
    summary: computed(() => ({ ...counts.value, total: rows.value.length })),
    setOptions: (more) =>
      batch(() => {
        patch(chosen, more);
        for (const task of withStatus("failed", "cancelled")) if (task.state.peek().inputs[0]) task.setOptions({});
      }),
    setPresets(next): void {
      presets.value = next;
    },
    add(sources, options): Task[] {
      const lacking = withStatus("idle", "failed", "cancelled", "succeeded").filter(({ state }) =>
        state.peek().inputs.some(({ status }) => status === "missing"),
      );
      return batch(() =>
        Array.from(sources, (source) => {
          const task = lacking.find(({ state }) => state.peek().inputs.some((input) => isMissingFile(input, source)));
          task?.add([source]);
          return task ?? list.addTask([source], options);
        }),
      );
    },
    addTask: (sources = [], options) => batch(() => append(create({ inputs: [...sources], options }))),
    startAll: (options) => Promise.all(batch(() => withStatus("idle").map((task) => task.start(options)))),
    cancelAll: () =>
      batch(() => {
        for (const task of tasks.peek()) task.cancel();
      }),
    clear: () => list.setAside().remove(),
    setAside() {
      const { signOuts } = core;
      let aside = rows.peek();
      batch(() => aside.forEach(detach));
      function settle<Value>(act: (row: TaskCore) => Value): Value[] {
        const waiting = aside;
        aside = [];
        return batch(() => waiting.map(act));
      }
      return {
        undo: () => void (signOuts === core.signOuts && settle(append)),
        remove: () => Promise.all(settle(({ task }) => task.remove())).then(ignore),
      };
    },
    async saveAll(name, files) {
      const saved = rows.peek();
      const runner = await services.loadRunner();
      return (await loadResults()).saveUnexpired(runner, saved, name, files);
    },
    async restore() {
      const prefix = `filewright:${scope}:${tool}:${init.storageKey}:`;
      if (init.storageKey)
        await import("./list-storage.ts").then(({ remember }) => remember(prefix, core)).catch(ignore);
    },
    watchExpiry() {
      const watching = loadResults().then(({ watchExpiry }) => watchExpiry(core), ignore);
      return () => void watching.then((stop) => stop?.());
    },
    onStatus(listener): () => void {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
  return list;
}
