import type { Task, TaskState } from "@filewright/sdk";
import type { MouseEvent, ReactElement, ReactNode } from "react";
import type { TasksState } from "../../hooks/useTasks.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { Download } from "../../primitives/icons.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { canRetry } from "../TaskRow/canRetry.ts";
import { optionsAreValid } from "./optionsAreValid.ts";
import { useUndoableClear } from "./useUndoableClear.ts";
import { useWorkFocus } from "./useWorkFocus.ts";

interface TaskListFooterProps {
  tool: TasksState;
  /** The text of the main button. Without one, a single row gets no footer. */
  startText?: string;
  /** Replaces starting the waiting tasks. */
  onStart?: (waiting: Task[]) => void;
  /** Replaces the count of rows. */
  status?: ReactNode;
  /** Stays in view with the buttons. */
  outcome?: ReactNode;
  children?: ReactNode;
}

const isWaiting = ({ status }: TaskState): boolean => status === "idle";
const isOutdated = ({ status, outdated }: TaskState): boolean => status === "succeeded" && outdated;
const isRetryable = (state: TaskState): boolean => ["failed", "cancelled"].includes(state.status) && canRetry(state);
const hasFiles = ({ inputs }: TaskState): boolean => inputs.every(({ status }) => status !== "missing");

/**
 * The totals of a list, and the buttons that act on all of it. The main button stays in one position, opposite the
 * buttons that cancel or remove. So none of those can move under the pointer after a click.
 */
export function TaskListFooter(props: TaskListFooterProps): ReactElement {
  const { tool, startText, onStart, status, outcome, children } = props;
  const { track } = useFilewright();
  const t = useStrings(ROW_STRINGS);
  const { list, summary } = tool;
  const { total, idle, busy, succeeded, failed, cancelled, outdated, downloadable } = summary;
  const anchor = useWorkFocus(busy);
  const { clear, undo } = useUndoableClear(list);
  const tasksThat = (...tests: ((state: TaskState) => boolean)[]): Task[] =>
    list.tasks.peek().filter(({ state }) => tests.every((test) => test(state.peek())));
  const stopped = failed + cancelled && tasksThat(isRetryable).length;
  const canStart = idle + outdated + stopped > 0;

  /** New files come first, so that adding one never redoes the finished ones. */
  function start({ currentTarget }: MouseEvent): void {
    track({ name: "button_click", category: list.tool });
    if (!optionsAreValid(currentTarget)) return;
    const waiting = tasksThat(isWaiting, hasFiles);
    const groups = [waiting, tasksThat(isOutdated), tasksThat(isRetryable, hasFiles), tasksThat(isWaiting)];
    if (waiting.length && onStart) onStart(waiting);
    else for (const task of groups.find((group) => group.length) ?? []) task.start();
  }

  function retryAll({ currentTarget }: MouseEvent): void {
    if (!optionsAreValid(currentTarget)) return;
    for (const task of tasksThat(isRetryable)) task.retry();
    // These tasks failed too, but typing a password has made them idle.
    for (const task of tasksThat(isWaiting, ({ askedPassword }) => Boolean(askedPassword))) task.start();
  }

  const undoButton = (
    <Button size="small" autoFocus onClick={undo}>
      {t("list.undo")}
    </Button>
  );
  return (
    <>
      <span ref={anchor} hidden />
      {undo && <Alert action={undoButton}>{t("list.cleared")}</Alert>}
      {total > (startText ? 0 : 1) && (
        <div className="fw-dock">
          {outcome}
          <div className="fw-cluster fw-footer">
            {startText && (
              <Button
                className="fw-start"
                variant={idle + outdated + busy ? "primary" : "secondary"}
                aria-disabled={!canStart}
                onClick={start}
              >
                {startText}
              </Button>
            )}
            <div className="fw-cluster fw-extras">
              {downloadable > 1 && (
                <Button
                  variant={idle + busy ? "secondary" : "primary"}
                  icon={Download}
                  data-save
                  onClick={() => tool.save()}
                >
                  {t("list.downloadAll")}
                </Button>
              )}
              {!busy && stopped > 1 && <Button onClick={retryAll}>{t("retry")}</Button>}
              {children}
            </div>
            <p className="fw-note fw-facts fw-totals" role="status">
              <span>
                {status ??
                  (busy || succeeded
                    ? t("list.done", { done: succeeded, count: total })
                    : t("files", { count: total }))}
              </span>
              {failed > 0 && !status && <span data-tone="error">{t("list.failed", { count: failed })}</span>}
            </p>
            {busy > 1 ? (
              <Button key="cancel" variant="ghost" onClick={list.cancelAll}>
                {t("cancel")}
              </Button>
            ) : (
              <Button variant="ghost" disabled={busy > 0} onClick={clear}>
                {t("list.clear")}
              </Button>
            )}
          </div>
        </div>
      )}
    </>
  );
}
