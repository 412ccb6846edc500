import { isBusy, isFilewrightError, type Result, type Task, type TaskState } from "@filewright/sdk";
import { type MouseEvent, type ReactElement, type ReactNode, useState } from "react";
import { useSignalValue } from "../../hooks/useSignalValue.ts";
import type { TasksState } from "../../hooks/useTasks.ts";
import { PreviewButton } from "../../preview/PreviewButton.tsx";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button, type ButtonProps } from "../../primitives/Button/Button.tsx";
import { Download } from "../../primitives/icons.tsx";
import { Progress } from "../../primitives/Progress/Progress.tsx";
import type { Tone } from "../../provider/context.ts";
import { useFilewright } from "../../provider/useFilewright.ts";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { NextToolsButton } from "../NextTools/NextToolsButton.tsx";
import { optionsAreValid } from "../Workbench/optionsAreValid.ts";
import { Alternatives } from "./Alternatives.tsx";
import { canRetry } from "./canRetry.ts";
import { EarlierResult } from "./EarlierResult.tsx";
import { FileLine } from "./FileLine.tsx";
import { PasswordPrompt, useLastingError } from "./PasswordPrompt.tsx";
import { Warnings } from "./Warnings.tsx";

export interface TaskRowProps {
  task: Task;
  /** `open` shows the file dialog. */
  tool: Pick<TasksState, "save" | "summary"> & { open?(): void };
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
const MAX_ANNOUNCED_ROWS = 3;

/** These errors are not the user's mistake, so they do not look like errors. */
const TONES: Record<string, Tone> = { password_required: "info", file_missing: "warning", expired: "warning" };

type Phase = Exclude<TaskState["status"], "idle"> | "offline" | "fetching_model" | "expired";

function phaseOf({ status, stage, offline, inputs, result, error }: TaskState): Phase | undefined {
  if (offline) return "offline";
  if (error?.code === "expired") return "expired";
  if (status !== "idle") return status === "running" && stage === "fetching_model" ? stage : status;
  if (inputs.some((input) => input.status === "uploading")) return "uploading";
  return result?.expired ? "expired" : undefined;
}

/** One task of any tool: progress, cancel, retry, password, warnings, error and download. */
export function TaskRow(props: TaskRowProps): ReactElement {
  const { task, tool, kind, downloadText, facts, controls, renderResult, children } = props;
  const t = useStrings(ROW_STRINGS);
  const state = useSignalValue(task.state);
  const [saving, setSaving] = useState(false);
  const { status, progress, files, warnings, result, askedPassword } = state;
  const input = props.name ? undefined : state.inputs[0];
  const name = props.name ?? input?.name ?? "";
  const busy = isBusy(status);
  const done = status === "succeeded";
  const missing = !done && !busy && state.inputs.find((one) => one.status === "missing");
  const failure = useLastingError(state);
  const error = missing ? (input || status === "failed") && missing.error : failure;
  const isWrongKind = isFilewrightError(error, "unsupported_conversion");
  const locked = isFilewrightError(error, "password_required", "wrong_password");
  const phase = phaseOf(state);
  const working = busy || phase === "uploading";
  const isReading = useFilewright().client.where !== "server" && state.inputs.every(({ place }) => place !== "server");
  const phaseText = phase ? t(`status.${phase === "uploading" && isReading ? "reading" : phase}`) : "";
  const percent = (step: number): string =>
    working && progress && !state.offline
      ? ` ${(Math.floor(progress / step) * step).toLocaleString(t.locale, { style: "percent" })}`
      : "";

  // A size of 0 can mean that the backend does not report sizes.
  const sizes = [input?.size, files.reduce((sum, { size }) => sum + size, 0) || null]
    .filter((size) => typeof size === "number")
    .map(t.bytes);

  function save(): void {
    if (saving) return;
    setSaving(true);
    tool.save(result?.files, `${name.replace(/(\.tar)?\.\w+$/, "")}.zip`).then(() => setSaving(false));
  }

  // One button that changes, so that it keeps the focus from Cancel to Download.
  let action: ButtonProps | undefined;
  if (busy) action = { children: t("cancel"), className: "fw-cancel", onClick: task.cancel };
  else if (files.length) {
    action = { children: downloadText ?? t("row.download"), variant: "primary", icon: Download, onClick: save };
  } else if (missing) action = tool.open && { children: t("row.addAgain"), onClick: tool.open };
  else if (phase === "expired" || (!done && status !== "idle" && !locked && canRetry(state))) {
    const again = status === "idle" ? task.start : task.retry;
    const onClick = ({ currentTarget }: MouseEvent): unknown => optionsAreValid(currentTarget) && again();
    action = { children: t("retry"), onClick };
  }

  return (
    <>
      <FileLine
        name={name}
        input={input}
        kind={kind}
        results={done ? files : undefined}
        state={state}
        onRemove={props.onRemove ?? task.remove}
        facts={
          <>
            {sizes.length > 0 && <bdi dir="ltr">{sizes.join(" → ")}</bdi>}
            {phase && (
              <span data-tone={done ? "success" : phase === "failed" ? "error" : undefined}>
                {phaseText + percent(0.01)}
              </span>
            )}
            {files.length > 1 && <span>{t("files", { count: files.length })}</span>}
            {done && state.outdated && state.inputs[0] && <span data-tone="warning">{t("row.outdated")}</span>}
            {facts}
          </>
        }
      >
        {controls}
        {done && <PreviewButton name={name} files={files} />}
        {action && (
          <Button
            {...action}
            aria-label={`${action.children}: ${name}`}
            aria-disabled={saving}
            data-save={files[0] && ""}
          />
        )}
      </FileLine>
      <span className="fw-hidden" aria-live="polite" data-busy={busy || undefined}>
        {phase && tool.summary.total <= MAX_ANNOUNCED_ROWS && `${name}: ${phaseText}${percent(0.25)}`}
      </span>
      {working && <Progress value={status === "queued" ? null : progress} label={name} />}
      {error && <Alert tone={TONES[error.code] ?? "error"}>{t.error(error)}</Alert>}
      {error && input && <Alternatives {...{ task, input, error }} />}
      {!busy && !done && !missing && !isWrongKind && (askedPassword !== null || input?.upload?.details.locked) && (
        <PasswordPrompt task={task} />
      )}
      {result && !done && <EarlierResult result={result} onSave={save} />}
      <Warnings warnings={warnings} />
      {done && <NextToolsButton name={name} files={files} />}
      {children}
      {done && result && renderResult?.({ jobId: result.jobId, files, warnings })}
    </>
  );
}
