import { isBusy, type Source, TOOL_TRAITS, type ToolName } from "@filewright/sdk";
import type { ReactElement, ReactNode } from "react";
import { TaskRow } from "../../convert/TaskRow/TaskRow.tsx";
import { Row } from "../../convert/Workbench/Row.tsx";
import { TaskListFooter } from "../../convert/Workbench/TaskListFooter.tsx";
import { type ToolSlots, Workbench } from "../../convert/Workbench/Workbench.tsx";
import { type FileToolOptions, useFileTool } from "../../hooks/useFileTool.ts";
import { useJob } from "../../hooks/useJob.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { CORE_STRINGS } from "../../strings/core.ts";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { useToolTexts } from "../../strings/useToolTexts.ts";
import { type AdaptOption, type SettingsProps, useToolSettings } from "../useToolSettings.tsx";
import { FolderButton } from "./FolderButton.tsx";
import { InputLine, type InputListProps } from "./InputLine.tsx";
import { SortableList } from "./SortableList.tsx";

export interface CombineToolProps extends Omit<FileToolOptions, "multiple">, ToolSlots, SettingsProps {}

interface CombineSetup extends CombineToolProps {
  tool: ToolName;
  adapt?: AdaptOption;
}

function PathList({ task, inputs, busy }: InputListProps): ReactElement {
  return (
    <ul className="fw-rows">
      {inputs.map((input, index) => (
        <Row key={input.id} index={index} name={input.path}>
          <InputLine task={task} input={input} busy={busy} />
        </Row>
      ))}
    </ul>
  );
}

/** The widget of a tool that takes several files in one job. */
export function CombineTool(setup: CombineSetup): ReactElement {
  const { tool: name, renderResult } = setup;
  const { takesPaths, fixedFormat } = TOOL_TRAITS[name];
  const InputList = takesPaths ? PathList : SortableList;
  const texts = useToolTexts(name);
  const t = useStrings(CORE_STRINGS);
  const toolStrings = useStrings(TOOL_STRINGS);
  const tool = useFileTool(name, { ...setup, emptyFolders: takesPaths }, (sources, { list }) => {
    const [present] = list.tasks.peek();
    if (!present) return void list.addTask(sources);
    // The result that is being made would lack these files.
    if (isBusy(present.state.peek().status)) present.cancel();
    present.add(sources);
  });
  const { task, status, busy, inputs, files, options, offline, result, askedPassword } = useJob(tool.tasks[0] ?? name);
  const settings = useToolSettings(tool.list, { ...setup, disabled: busy });
  const size = inputs.reduce((sum, input) => sum + (input.size ?? 0), 0);
  const defaultFormat =
    fixedFormat ?? tool.formats.data?.options.tools[name]?.find((option) => option.name === "format")?.default ?? "";

  const renderSources = (add: (sources: Source[]) => void): ReactNode => (
    <>
      <FolderButton onFiles={add} disabled={setup.disabled} />
      {setup.renderSources?.(add)}
    </>
  );

  /** Drops the result and keeps the files. */
  function dismiss(): void {
    task.cancel();
    task.dismissResult();
  }

  // The reason is shown in the file's own row, which may be out of view.
  const refused = !busy && !result && inputs.find(({ upload }) => upload?.refusals[name]);
  const refusalNotice = refused && (
    <Alert tone="warning">{toolStrings("tool.removeFirst", { name: refused.name })}</Alert>
  );
  const outcome = (status !== "idle" || offline || result || askedPassword !== null) && (
    <div className="fw-row fw-outcome" tabIndex={-1}>
      <TaskRow
        {...{ task, tool, renderResult }}
        name={files[0]?.name ?? texts.result}
        onRemove={inputs.length ? dismiss : undefined}
        kind={String((files[0] ? result?.options : options)?.format ?? defaultFormat)
          .split(".")
          .pop()}
      />
    </div>
  );
  return (
    <Workbench {...setup} {...(takesPaths && { renderSources })} hint={setup.hint ?? texts.hint} tool={tool}>
      {settings.notice}
      {tool.tasks.length > 0 && (
        <>
          {settings.form}
          <InputList task={task} inputs={inputs} busy={busy} />
        </>
      )}
      <TaskListFooter
        tool={tool}
        startText={texts.start}
        outcome={refusalNotice || outcome}
        status={
          <>
            {t("files", { count: inputs.filter(({ path }) => !path.endsWith("/")).length })}, <bdi>{t.bytes(size)}</bdi>
          </>
        }
      />
    </Workbench>
  );
}
