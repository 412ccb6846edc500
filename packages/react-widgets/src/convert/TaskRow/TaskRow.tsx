import { isBusy, isFilewrightError, type Result, type Task, type TaskState } from "@filewright/sdk";
import { Download } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { useSignalValue } from "../../hooks/useSignalValue.ts";
import type { TasksState } from "../../hooks/useTasks.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button, type ButtonProps } from "../../primitives/Button/Button.tsx";
import { Progress } from "../../primitives/Progress/Progress.tsx";
import { CORE_STRINGS } from "../../strings/core.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { FileLine } from "./FileLine.tsx";
import { PasswordPrompt } from "./PasswordPrompt.tsx";
import { Warnings } from "./Warnings.tsx";

export interface TaskRowProps {
  task: Task;
  tool: Pick<TasksState, "save" | "summary">;
  /** For a task that is not about one file. */
  name?: string;
  kind?: string;
  /** Replaces the download button's text. */
  downloadText?: string;
  /** Added to the line under the name. */
  facts?: ReactNode;
  controls?: ReactNode;
  /** Replaces removing the task. */
  onRemove?: () => void;
  renderResult?: (result: Result) => ReactNode;
  /** Shown under the line. */
  children?: ReactNode;
}

/** With more rows than this, screen readers hear only the list's totals. */
const MOST_ROWS_ANNOUNCED = 3;

function phaseOf({
  status,
  stage,
  offline,
  inputs,
}: TaskState): Exclude<TaskState["status"], "idle"> | "offline" | "fetching_model" | undefined {
  if (offline) return "offline";
  if (status === "idle") return inputs.some((input) => input.status === "uploading") ? "uploading" : undefined;
  return status === "running" && stage === "fetching_model" ? stage : status;
}

/** One task of any tool: progress, cancel, retry, password, warnings, error and download. */
export function TaskRow(props: TaskRowProps): ReactElement {
  const { task, tool, kind, downloadText, facts, controls, renderResult, children } = props;
  const t = useStrings(CORE_STRINGS);
  const state = useSignalValue(task.state);
  const [saving, setSaving] = useState(false);
  const { status, progress, files, warnings, jobId } = state;
  const input = props.name ? undefined : state.inputs[0];
  const name = props.name ?? input?.name ?? "";
  const busy = isBusy(status);
  const done = status === "succeeded";
  const problem = !done && input?.upload?.problem;
  const error = problem || state.error;
  const locked = isFilewrightError(error, "password_required", "wrong_password");
  const phase = phaseOf(state);
  const working = busy || phase === "uploading";
  const phaseText = phase ? t(`status.${phase}`) : "";
  const percent = (step: number): string =>
    working && progress
      ? ` ${(Math.floor(progress / step) * step).toLocaleString(t.locale, { style: "percent" })}`
      : "";

  const sizes = [input?.size, files[0] && files.reduce((sum, { size }) => sum + size, 0)]
    .filter((size) => typeof size === "number")
    .map(t.bytes);

  function save(): void {
    if (saving) return;
    setSaving(true);
    tool.save(files, `${name.replace(/(\.tar)?\.\w+$/, "")}.zip`).then(() => setSaving(false));
  }

  // One button that changes, so that it keeps the focus from Cancel to Download.
  let action: ButtonProps | undefined;
  if (busy) action = { children: t("cancel"), onClick: task.cancel };
  else if (files.length) {
    action = { children: downloadText ?? t("row.download"), variant: "primary", icon: Download, onClick: save };
  } else if (!done && status !== "idle" && !locked && !problem) {
    action = { children: t("retry"), onClick: () => task.retry() };
  }

  return (
    <>
      <FileLine
        name={name}
        input={input}
        kind={kind}
        spent={done}
        onRemove={props.onRemove ?? task.remove}
        facts={
          <>
            {sizes.length > 0 && <bdi dir="ltr">{sizes.join(" → ")}</bdi>}
            {phase && (
              <span data-tone={done ? "success" : status === "failed" ? "error" : undefined}>
                {phaseText + percent(0.01)}
              </span>
            )}
            {files.length > 1 && <span>{t("files", { count: files.length })}</span>}
            {facts}
          </>
        }
      >
        {controls}
        {action && <Button {...action} aria-label={`${action.children}: ${name}`} aria-disabled={saving} />}
      </FileLine>
      <span className="fw-hidden" aria-live="polite">
        {phase && tool.summary.total <= MOST_ROWS_ANNOUNCED && `${name}: ${phaseText}${percent(0.25)}`}
      </span>
      {working && <Progress value={status === "queued" ? null : progress} label={name} />}
      {error && <Alert tone={error.code === "password_required" ? "info" : "error"}>{t.error(error)}</Alert>}
      {!busy && !done && (locked || input?.upload?.details.locked) && <PasswordPrompt task={task} />}
      <Warnings warnings={warnings} />
      {children}
      {done && renderResult?.({ jobId: jobId ?? "", files, warnings })}
    </>
  );
}
