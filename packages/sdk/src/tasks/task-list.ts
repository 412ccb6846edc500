import type { ToolName } from "@filewright/protocol";
import { batch, computed, effect, signal, untracked } from "@preact/signals-core";
import { ignore } from "../waiting.ts";
import type { TaskServices } from "./services.ts";
import { createTask, isBusy, type TaskSetup } from "./task.ts";
import type { Task, TaskList, TaskListInit, TaskState, TaskStatus } from "./types.ts";

export function createTaskList(services: TaskServices, tool: ToolName, init: TaskListInit): TaskList {
  const tasks = signal<readonly Task[]>([]);
  const listeners = new Set<(task: Task, state: TaskState) => void>();
  const counts = signal({ idle: 0, busy: 0, succeeded: 0, failed: 0, cancelled: 0 });
  const weakTasks = new WeakRef(tasks);
  let restoring = false;

  function count(status: TaskStatus, step: number): void {
    const name = isBusy(status) ? "busy" : (status as "idle");
    counts.value = { ...counts.peek(), [name]: counts.peek()[name] + step };
  }

  function append(setup: TaskSetup): Task {
    const task = createTask(services, tool, {
      ...init,
      ...setup,
      options: { ...init.options, ...setup.options },
      onRemove: () =>
        batch(() => {
          stopCounting();
          tasks.value = tasks.peek().filter((other) => other !== task);
        }),
    });
    // Counted by change, so that one task's progress costs nothing for the other 499.
    const status = computed(() => task.state.value.status);
    const stopCounting = effect(() => {
      const now = status.value;
      count(now, 1);
      untracked(() => {
        for (const listener of listeners) listener(task, task.state.value);
      });
      return (): void => count(now, -1);
    });
    services.http.taskLists.add(weakTasks);
    tasks.value = [...tasks.peek(), task];
    return task;
  }

  const withStatus = (status: TaskStatus): Task[] => tasks.peek().filter(({ state }) => state.peek().status === status);

  return {
    tool,
    tasks,
    summary: computed(() => ({ ...counts.value, total: tasks.value.length })),
    add: (sources, options) => batch(() => Array.from(sources, (source) => append({ inputs: [source], options }))),
    addTask: (sources = [], options) => batch(() => append({ inputs: [...sources], options })),
    startAll: (options) => Promise.all(batch(() => withStatus("idle").map((task) => task.start(options)))),
    cancelAll: () =>
      batch(() => {
        for (const task of tasks.peek()) task.cancel();
      }),
    async clear(): Promise<void> {
      await Promise.all(batch(() => tasks.peek().map((task) => task.remove())));
    },
    saveAll: (name) =>
      services.saveAll(
        tasks.peek().flatMap(({ state }) => state.peek().files),
        name,
      ),
    restore(): void {
      const { storageKey } = init;
      if (restoring || !storageKey) return;
      restoring = true;
      const prefix = `filewright:${services.baseUrl}:${tool}:${storageKey}:`;
      import("./memory.ts").then(({ remember }) => batch(() => remember(prefix, tasks, append)), ignore);
    },
    onStatus(listener): () => void {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
