import type { FilewrightError, ResultFile, Task, TaskList, TaskListSummary, ToolName } from "@filewright/sdk";
import { useCallback, useEffect, useMemo } from "react";
import type { AnalyticsEvent } from "../provider/context.ts";
import { useFilewright } from "../provider/useFilewright.ts";
import { CORE_STRINGS } from "../strings/core.ts";
import { useStrings } from "../strings/useStrings.ts";
import { type Emit, type TaskEvents, watchTasks } from "./taskEvents.ts";
import { useLatest } from "./useLatest.ts";
import { useSignalValue } from "./useSignalValue.ts";

export interface TasksOptions extends TaskEvents {
  /**
   * The name under which a reloaded page finds its jobs; the page's path by default. Give two like widgets on
   * one page different names. With `false` nothing is remembered, and unmounting cancels.
   */
  storageKey?: string | false;
}

export interface TasksState {
  list: TaskList;
  /** Read each with `useJob(task)`, so that one row's progress renders only that row. */
  tasks: readonly Task[];
  summary: TaskListSummary;
  /** Saves one result as itself and several as one ZIP; all results by default. A failure shows as a toast. */
  save(files?: ResultFile[], zipName?: string): Promise<void>;
}

const ANALYTICS: Partial<Record<keyof TaskEvents, AnalyticsEvent["name"]>> = {
  onUpload: "file_upload",
  onStart: "file_conversion",
  onResult: "file_conversion_success",
  onDownload: "file_download",
  onError: "error",
};

/** The rows of one tool, with their events. */
export function useTasks(tool: ToolName, options: TasksOptions): TasksState {
  const { client, track, toast } = useFilewright("A Filewright tool");
  const latest = useLatest({ ...options, t: useStrings(CORE_STRINGS) });
  const { storageKey } = options;
  const list = useMemo(
    () => client.taskList(tool, { storageKey: (storageKey ?? globalThis.location?.pathname) || undefined }),
    [client, tool, storageKey],
  );

  const emit = useCallback<Emit>(
    (name, ...args) =>
      // Deferred, so that a host's callback can neither break nor re-enter the change that caused it.
      queueMicrotask(() => {
        const event = ANALYTICS[name];
        if (event) track({ name: event, category: tool, label: (args[0] as FilewrightError).code });
        (latest.current[name] as ((...given: unknown[]) => void) | undefined)?.(...args);
      }),
    [latest, track, tool],
  );

  useEffect(() => {
    const stop = watchTasks(list, emit);
    list.restore();
    return () => {
      stop();
      if (storageKey === false) list.cancelAll();
    };
  }, [list, emit, storageKey]);

  const save = useCallback<TasksState["save"]>(
    (files = list.tasks.peek().flatMap(({ state }) => state.peek().files), zipName = undefined) =>
      client.saveAll(files, zipName).then(
        () => emit("onDownload", files),
        (error) => toast(latest.current.t.error(error), "error"),
      ),
    [client, list, emit, toast, latest],
  );

  return { list, tasks: useSignalValue(list.tasks), summary: useSignalValue(list.summary), save };
}
