import { isBusy, type Task, type TaskState, type ToolName } from "@filewright/sdk";
import { type ButtonHTMLAttributes, type HTMLAttributes, useMemo } from "react";
import { useFilewright } from "../provider/useFilewright.ts";
import { useSignalValue } from "./useSignalValue.ts";

export interface JobState extends TaskState {
  /** `add`, `setOptions`, `start`, `retry`, `cancel` and `remove`. */
  task: Task;
  /** It has started and not yet ended. */
  busy: boolean;
  getStartProps(): ButtonHTMLAttributes<HTMLButtonElement>;
  getCancelProps(): ButtonHTMLAttributes<HTMLButtonElement>;
  /** Add a name of your own, with `aria-label`. */
  getProgressProps(): HTMLAttributes<HTMLElement>;
}

/** Follows one row of `useConverter`. Given a tool's name, it makes a task of its own. */
export function useJob(source: Task | ToolName): JobState {
  const { client } = useFilewright("useJob()");
  const task = useMemo(() => (typeof source === "string" ? client.task(source) : source), [client, source]);
  const state = useSignalValue(task.state);
  const busy = isBusy(state.status);
  return {
    ...state,
    task,
    busy,
    getStartProps: () => ({ type: "button", disabled: busy, onClick: () => task.start() }),
    getCancelProps: () => ({ type: "button", disabled: !busy, onClick: task.cancel }),
    getProgressProps: () => ({
      role: "progressbar",
      "aria-valuenow": state.progress === null ? undefined : Math.round(state.progress * 100),
    }),
  };
}
