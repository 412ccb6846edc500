import type { ReactElement } from "react";
import { fixedTarget, startWaiting } from "../../hooks/targets.ts";
import { type ConverterOptions, type ConverterState, useConverter } from "../../hooks/useConverter.ts";
import { useFilewright } from "../../provider/useFilewright.ts";
import { CORE_STRINGS } from "../../strings/core.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { TaskList, TaskListFooter } from "../Workbench/TaskList.tsx";
import { type ToolSlots, Workbench } from "../Workbench/Workbench.tsx";
import { ConverterRow } from "./ConverterRow.tsx";
import { FormField } from "./FormField.tsx";
import { TargetSelect } from "./TargetSelect.tsx";

export interface ConverterProps extends ConverterOptions, ToolSlots {
  /** Lets the user set each file's options. @default true, but not in a form field */
  showOptions?: boolean;
  /**
   * Makes it a form field: the results are submitted under this name with the `<form>` around it. A field takes one
   * file unless `multiple` is set, and converts at once if `to` is one format.
   */
  name?: string;
  /** As a form field: the form cannot be submitted without a result. */
  required?: boolean;
}

/** Sets the target of every waiting row that can reach it. */
function AllTargets({ converter }: { converter: ConverterState }): ReactElement {
  const t = useStrings(CORE_STRINGS);
  const waiting = converter.tasks.filter(({ state }) => state.peek().status === "idle");
  const oneOfEachKind = new Map(waiting.map((task) => [task.state.peek().inputs[0]?.name.split(".").pop(), task]));
  return (
    <TargetSelect
      label={t("converter.allTo")}
      targets={[...new Set([...oneOfEachKind.values()].flatMap(converter.targetsOf))]}
      onChange={(to) => {
        for (const task of waiting) {
          if (converter.targetsOf(task).some(({ id }) => id === to)) converter.setTarget(task, to);
        }
      }}
    />
  );
}

/** Converts files. Each is a row with its own target, options, progress, warnings and download. */
export function Converter(props: ConverterProps): ReactElement {
  useFilewright("<Converter>");
  const t = useStrings(CORE_STRINGS);
  const { name, required, disabled, showOptions = !name, renderResult } = props;
  const fixed = Boolean(fixedTarget(props));
  const converter = useConverter({
    ...props,
    multiple: props.multiple ?? !name,
    autoStart: props.autoStart ?? Boolean(name && fixed),
    storageKey: props.storageKey ?? (name ? false : undefined),
  });

  return (
    <Workbench {...props} tool={converter}>
      {converter.tasks.length > 0 && (
        <>
          <TaskList tasks={converter.tasks}>
            {(task) => <ConverterRow {...{ task, converter, fixed, showOptions, renderResult }} />}
          </TaskList>
          <TaskListFooter
            tool={converter}
            startText={t("converter.start")}
            onStart={() => startWaiting(converter.tasks, converter.formats.data)}
          >
            {!fixed && converter.summary.idle > 1 && <AllTargets converter={converter} />}
          </TaskListFooter>
        </>
      )}
      {name && <FormField tool={converter} name={name} required={required} disabled={disabled} />}
    </Workbench>
  );
}
