import { type Task, type TaskState, type TaskList as Tasks, TOOL_TRAITS, type ToolName } from "@filewright/sdk";
import type { ComponentType, ReactElement, ReactNode } from "react";
import { TaskRow, type TaskRowProps } from "../../convert/TaskRow/TaskRow.tsx";
import { TaskList } from "../../convert/Workbench/TaskList.tsx";
import { TaskListFooter } from "../../convert/Workbench/TaskListFooter.tsx";
import { type ToolSlots, Workbench } from "../../convert/Workbench/Workbench.tsx";
import { type FileToolOptions, useFileTool } from "../../hooks/useFileTool.ts";
import { useSignalValue } from "../../hooks/useSignalValue.ts";
import type { TasksState } from "../../hooks/useTasks.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { useToolTexts } from "../../strings/useToolTexts.ts";
import { ApplyButton } from "../ApplyButton.tsx";
import { type AdaptOption, type SettingsProps, useToolSettings } from "../useToolSettings.tsx";
import { FileTree } from "./FileTree.tsx";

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
  adapt?: AdaptOption;
  parts?: RowParts;
  /** Replaces the form that is built from the options, which it gets as its children. */
  form?: ComponentType<{ list: Tasks; children: ReactNode }>;
}

interface BatchRowProps extends Pick<TaskRowProps, "renderResult"> {
  task: Task;
  tool: TasksState;
  parts?: RowParts;
}

function BatchRow({ task, tool, parts, renderResult }: BatchRowProps): ReactElement {
  const state = useSignalValue(task.state);
  return (
    <TaskRow
      task={task}
      tool={tool}
      controls={<ApplyButton task={task} />}
      renderResult={renderResult}
      {...parts?.(state, tool)}
    />
  );
}

/** The widget of a tool that takes one file. Each added file gets a row, and all rows share one set of options. */
export function BatchTool({ tool: name, adapt, parts: ownParts, form: Form, ...props }: BatchSetup): ReactElement {
  const t = useStrings(ROW_STRINGS);
  const texts = useToolTexts(name);
  const tool = useFileTool(name, props, (sources, { list }) => {
    for (const task of list.add(sources)) if (props.autoStart) task.start();
  });
  const settings = useToolSettings(tool.list, { ...props, adapt });

  const treeParts: RowParts = ({ status, files }, { save }) => ({
    downloadText: files.length > 1 ? t("list.downloadAll") : undefined,
    children:
      status === "succeeded" &&
      (files.length ? (
        <FileTree files={files} onSave={(file) => save([file])} />
      ) : (
        texts.empty && <Alert>{texts.empty}</Alert>
      )),
  });
  const parts = ownParts ?? (TOOL_TRAITS[name].givesMany && treeParts);

  return (
    <Workbench {...props} hint={props.hint ?? texts.hint} tool={tool}>
      {settings.notice}
      {tool.tasks.length > 0 && (
        <>
          <TaskList tasks={tool.tasks}>
            {(task) => <BatchRow {...{ task, tool, parts }} renderResult={props.renderResult} />}
          </TaskList>
          {settings.form && (Form ? <Form list={tool.list}>{settings.form}</Form> : settings.form)}
        </>
      )}
      <TaskListFooter tool={tool} startText={texts.start} />
    </Workbench>
  );
}
