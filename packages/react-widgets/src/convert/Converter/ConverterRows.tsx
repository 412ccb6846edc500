import { isBusy, startWithTargets, type TargetOptions, type Task } from "@filewright/sdk";
import { type ReactElement, useState } from "react";
import { useWarmUp } from "../../hooks/useWarmUp.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { TaskList } from "../Workbench/TaskList.tsx";
import { TaskListFooter } from "../Workbench/TaskListFooter.tsx";
import { ConverterRow, type ConverterRowProps } from "./ConverterRow.tsx";
import { TargetSelect } from "./TargetSelect.tsx";

/** The converter's rows and their footer. */
export function ConverterRows({
  to,
  ...props
}: Omit<ConverterRowProps, "task"> & Pick<TargetOptions, "to">): ReactElement {
  const t = useStrings(ROW_STRINGS);
  const { converter, fixed } = props;
  const { tasks, summary } = converter;
  useWarmUp(converter.accepted.join(), to?.toString());
  const [last, setLast] = useState<{ to: string; skipped: Task[] }>();
  const skipped = last?.skipped.filter((task) => tasks.includes(task)) ?? [];
  const kindOf = ({ state }: Task): unknown => {
    const [input] = state.peek().inputs;
    return input?.upload?.format ?? input?.name.split(".").pop();
  };

  function setAllTargets(to: string): void {
    const others = tasks.filter(({ state }) => state.peek().options.to !== to);
    const canChange = (task: Task): boolean =>
      !isBusy(task.state.peek().status) && converter.targetsOf(task).some(({ id }) => id === to);
    setLast({ to, skipped: others.filter((task) => !canChange(task)) });
    for (const task of others.filter(canChange)) converter.setTarget(task, to);
  }

  const notice = last && skipped[0] && (
    <Alert tone="warning">
      {t("converter.skipped", {
        count: skipped.length,
        name: skipped[0].state.peek().inputs[0]?.name ?? "",
        format: last.to.toUpperCase(),
      })}
    </Alert>
  );
  return (
    <>
      {tasks.length > 0 && <TaskList tasks={tasks}>{(task) => <ConverterRow {...props} task={task} />}</TaskList>}
      <TaskListFooter
        tool={converter}
        startText={t("converter.start")}
        outcome={notice}
        onStart={(waiting) => {
          setLast(undefined);
          startWithTargets(waiting, converter.formats.data);
        }}
      >
        {!fixed && summary.total > 1 && !summary.busy && (
          <TargetSelect
            label={t("converter.allTo")}
            targets={[
              ...new Set([...new Map(tasks.map((one) => [kindOf(one), one])).values()].flatMap(converter.targetsOf)),
            ]}
            onChange={setAllTargets}
          />
        )}
      </TaskListFooter>
    </>
  );
}
