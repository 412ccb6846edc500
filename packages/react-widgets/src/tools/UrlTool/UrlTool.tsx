import { isBusy, type Task, type TaskState } from "@filewright/sdk";
import { type ReactElement, type ReactNode, type SyntheticEvent, useState } from "react";
import { TaskRow, type TaskRowProps } from "../../convert/TaskRow/TaskRow.tsx";
import { optionsAreValid } from "../../convert/Workbench/optionsAreValid.ts";
import { ServerProblem } from "../../convert/Workbench/ServerProblem.tsx";
import { SlotsContext } from "../../convert/Workbench/slots.ts";
import { TaskList } from "../../convert/Workbench/TaskList.tsx";
import { TaskListFooter } from "../../convert/Workbench/TaskListFooter.tsx";
import type { ToolSlots } from "../../convert/Workbench/Workbench.tsx";
import { useFormats } from "../../hooks/useFormats.ts";
import { useSignalValue } from "../../hooks/useSignalValue.ts";
import type { TasksOptions, TasksState } from "../../hooks/useTasks.ts";
import { Button } from "../../primitives/Button/Button.tsx";
import { Field } from "../../primitives/Field/Field.tsx";
import { useRootProps } from "../../primitives/Root/Root.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { useToolTexts } from "../../strings/useToolTexts.ts";
import { ApplyButton } from "../ApplyButton.tsx";
import { type AdaptOption, type SettingsProps, useToolSettings } from "../useToolSettings.tsx";
import { webAddress } from "./webAddress.ts";

export interface UrlToolProps
  extends TasksOptions,
    SettingsProps,
    Pick<ToolSlots, "className" | "renderResult" | "nextTools"> {
  /** The address that the field starts with. */
  url?: string;
  disabled?: boolean;
}

export const VIDEO_EXAMPLE = "https://www.youtube.com/watch?v=…";

interface UrlRowProps extends Pick<TaskRowProps, "task" | "tool" | "renderResult"> {
  /** What a tool shows under a row. */
  below?: (state: TaskState, task: Task) => ReactNode;
}

export function UrlRow({ task, tool, below, renderResult }: UrlRowProps): ReactElement {
  const state = useSignalValue(task.state);
  const fileName = state.files[0]?.name;
  return (
    <TaskRow
      {...{ task, tool, renderResult }}
      name={fileName ?? String(state.options.url ?? state.inputs[0]?.name).replace(/^https?:\/\/|\/$/g, "")}
      kind={fileName ? undefined : String(state.options.format ?? "www")}
      controls={<ApplyButton task={task} />}
    >
      {below?.(state, task)}
    </TaskRow>
  );
}

interface UrlSetup extends UrlToolProps, Pick<UrlRowProps, "below"> {
  tool: TasksState;
  label?: string;
  example?: string;
  help?: string;
  startText?: string;
  adapt?: AdaptOption;
  children?: ReactNode;
}

/** The widget of a tool that takes a URL. Each URL gets a row. */
export function UrlTool(setup: UrlSetup): ReactElement {
  const { tool, help, below, renderResult, disabled, className, children } = setup;
  const { track } = useFilewright();
  const t = useStrings(TOOL_STRINGS);
  const texts = useToolTexts(tool.list.tool);
  const { label = t("url.page"), example = "https://example.com", startText = texts.start } = setup;
  const formats = useFormats();
  const settings = useToolSettings(tool.list, setup);
  const [typed, setTyped] = useState(setup.url ?? "");
  const [invalid, setInvalid] = useState(false);

  function start(event: SyntheticEvent): void {
    event.preventDefault();
    track({ name: "button_click", category: tool.list.tool });
    const url = webAddress(typed);
    setInvalid(!url);
    if (!url || !optionsAreValid(event.currentTarget)) return;
    const wanted = JSON.stringify({ ...tool.list.options.peek(), url });
    // A request that is already running is not repeated, and one that failed is retried in its own row.
    const same = tool.list.tasks.peek().find(({ state }) => {
      const { status, options } = state.peek();
      return isBusy(status) ? JSON.stringify(options) === wanted : status !== "succeeded" && options.url === url;
    });
    (same ?? tool.list.addTask([], { url })).start();
  }

  return (
    <div {...useRootProps("fw-card fw-stack fw-tool", className)}>
      <Field label={label} help={help} error={invalid && t("url.notAddress", { example })}>
        {(control) => (
          <div className="fw-cluster fw-address">
            <input
              {...control}
              className="fw-input"
              form=""
              dir="ltr"
              inputMode="url"
              autoCapitalize="off"
              spellCheck={false}
              placeholder={example}
              disabled={disabled}
              value={typed}
              onChange={(event) => {
                setTyped(event.currentTarget.value);
                setInvalid(false);
              }}
              onKeyDown={(event) => event.key === "Enter" && start(event)}
            />
            <Button className="fw-start" variant="primary" disabled={disabled} onClick={start}>
              {startText}
            </Button>
          </div>
        )}
      </Field>
      {settings.form}
      {settings.notice}
      <ServerProblem of={formats} />
      <SlotsContext.Provider value={setup}>
        {tool.tasks.length > 0 && (
          <TaskList tasks={tool.tasks}>{(task) => <UrlRow {...{ task, tool, below, renderResult }} />}</TaskList>
        )}
        {children}
      </SlotsContext.Provider>
      <TaskListFooter tool={tool} />
    </div>
  );
}
