import type { OptionValues, Task, TaskState, ToolName } from "@filewright/sdk";
import type { ReactElement, ReactNode } from "react";
import { TaskRow, type TaskRowProps } from "../../convert/TaskRow/TaskRow.tsx";
import { TaskList, TaskListFooter } from "../../convert/Workbench/TaskList.tsx";
import { type ToolSlots, Workbench } from "../../convert/Workbench/Workbench.tsx";
import { type FileToolOptions, type FileToolState, useFileTool } from "../../hooks/useFileTool.ts";
import { useSignalValue } from "../../hooks/useSignalValue.ts";
import type { TasksState } from "../../hooks/useTasks.ts";
import { Button } from "../../primitives/Button/Button.tsx";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { type AdaptOption, type SettingsProps, useToolSettings } from "../useToolSettings.tsx";

export interface BatchToolProps extends FileToolOptions, ToolSlots, SettingsProps {
  /** Starts on each file as soon as it is added. */
  autoStart?: boolean;
}

/** What a tool adds to a row. */
export type RowParts = (
  state: TaskState,
  tool: TasksState,
) => Pick<TaskRowProps, "facts" | "children" | "downloadText">;

interface BatchSetup extends BatchToolProps {
  tool: ToolName;
  startText: string;
  adapt?: AdaptOption;
  parts?: RowParts;
}

interface BatchRowProps extends Pick<TaskRowProps, "renderResult"> {
  task: Task;
  tool: TasksState;
  values: OptionValues;
  parts?: RowParts;
}

function BatchRow({ task, tool, values, parts, renderResult }: BatchRowProps): ReactElement {
  const t = useStrings(TOOL_STRINGS);
  const state = useSignalValue(task.state);
  const outdated = Object.entries(values).some(([name, value]) => String(value) !== String(state.options[name]));
  const again: ReactNode = state.status === "succeeded" && outdated && state.inputs[0]?.file && (
    <Button onClick={() => task.start(values)}>{t("tool.again")}</Button>
  );
  return <TaskRow task={task} tool={tool} controls={again} renderResult={renderResult} {...parts?.(state, tool)} />;
}

/** A tool that works on each file by itself, with one set of options for all. */
export function BatchTool({ tool: name, startText, adapt, parts, ...props }: BatchSetup): ReactElement {
  const tool: FileToolState = useFileTool(name, props, (sources, { list }) => {
    for (const task of list.add(sources, settings.values)) if (props.autoStart) task.start();
  });
  const settings = useToolSettings(name, {
    ...props,
    adapt,
    onChange(values) {
      // Results stay until the user asks for them to be made again.
      for (const task of tool.tasks) if (task.state.peek().status !== "succeeded") task.setOptions(values);
    },
  });

  return (
    <Workbench {...props} tool={tool}>
      {settings.notice}
      {tool.tasks.length > 0 && (
        <>
          <TaskList tasks={tool.tasks}>
            {(task) => (
              <BatchRow {...{ task, tool, parts }} values={settings.values} renderResult={props.renderResult} />
            )}
          </TaskList>
          {settings.form}
          <TaskListFooter tool={tool} startText={startText} />
        </>
      )}
    </Workbench>
  );
}
