import type { Task } from "@filewright/sdk";
import { Download } from "lucide-react";
import type { MouseEvent, ReactElement, ReactNode } from "react";
import type { TasksState } from "../../hooks/useTasks.ts";
import { Button } from "../../primitives/Button/Button.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { CORE_STRINGS } from "../../strings/core.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { Row } from "./Row.tsx";

export function TaskList({
  tasks,
  children,
}: {
  tasks: readonly Task[];
  children: (task: Task) => ReactNode;
}): ReactElement {
  return (
    <ul className="fw-rows">
      {tasks.map((task, index) => (
        <Row key={task.id} index={index} name={task.state.peek().inputs[0]?.name}>
          {children(task)}
        </Row>
      ))}
    </ul>
  );
}

/** Checks the controls of the tool around an element, and points at the first that is wrong. */
export function optionsAreValid(inside: Element): boolean {
  return inside.closest(".fw-tool")?.querySelector<HTMLInputElement>(".fw-input:invalid")?.reportValidity() ?? true;
}

interface TaskListFooterProps {
  tool: TasksState;
  /** The text of the button that starts the waiting tasks. */
  startText?: string;
  /** Replaces starting them all. */
  onStart?: () => void;
  /** Replaces the count of rows. */
  status?: string;
  children?: ReactNode;
}

/** The totals of a list, and the buttons that act on all of it. */
export function TaskListFooter({ tool, startText, onStart, status, children }: TaskListFooterProps): ReactElement {
  const { track } = useFilewright();
  const t = useStrings(CORE_STRINGS);
  const { list, summary } = tool;
  const { total, idle, busy, succeeded, failed } = summary;

  function start({ currentTarget }: MouseEvent): void {
    track({ name: "button_click", category: list.tool });
    if (optionsAreValid(currentTarget)) (onStart ?? list.startAll)();
  }

  function retryAll(): void {
    for (const task of tool.tasks) if (["failed", "cancelled"].includes(task.state.peek().status)) task.retry();
  }

  return (
    <div className="fw-cluster fw-footer">
      <p className="fw-note fw-facts fw-totals" role="status">
        <span>
          {status ??
            (busy || succeeded ? t("list.done", { done: succeeded, count: total }) : t("files", { count: total }))}
        </span>
        {failed > 0 && !status && <span data-tone="error">{t("list.failed", { count: failed })}</span>}
      </p>
      {busy > 1 ? (
        <Button variant="ghost" onClick={list.cancelAll}>
          {t("cancel")}
        </Button>
      ) : (
        <Button variant="ghost" disabled={busy > 0} onClick={list.clear}>
          {t("list.clear")}
        </Button>
      )}
      {!busy && failed + summary.cancelled > 1 && <Button onClick={retryAll}>{t("retry")}</Button>}
      {children}
      {succeeded > 1 && (
        <Button variant={idle || busy ? "secondary" : "primary"} icon={Download} onClick={() => tool.save()}>
          {t("list.downloadAll")}
        </Button>
      )}
      {startText && idle + busy > 0 && (
        <Button className="fw-start" variant="primary" aria-disabled={!idle} onClick={start}>
          {startText}
        </Button>
      )}
    </div>
  );
}
