import type { FilewrightError, Task, TaskState } from "@filewright/sdk";
import { type ReactElement, useRef } from "react";
import { useSignalValue } from "../../hooks/useSignalValue.ts";
import { optionsAreValid } from "../Workbench/optionsAreValid.ts";
import { PasswordInput } from "./PasswordInput.tsx";

/** A task's error. Typing a password clears the task's error, but this keeps it visible until the next start. */
export function useLastingError({ status, error, askedPassword }: TaskState): FilewrightError | null {
  const last = useRef(error);
  if (status !== "idle" || askedPassword === null || !last.current?.code.includes("password")) last.current = error;
  return last.current;
}

/** The password is the task's own, so any button that starts it uses what is typed here. */
export function PasswordPrompt({ task }: { task: Task }): ReactElement {
  const { askedPassword, options } = useSignalValue(task.state);
  return (
    <PasswordInput
      value={askedPassword ?? String(options.password ?? "")}
      onChange={(password) => task.setOptions({ password })}
      onUnlock={(control) => optionsAreValid(control) && task.start()}
    />
  );
}
