import type { Result, Source } from "@filewright/sdk";
import { type ReactElement, type ReactNode, useEffect } from "react";
import type { FileToolState } from "../../hooks/useFileTool.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { useRootProps } from "../../primitives/Root/Root.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { CORE_STRINGS } from "../../strings/core.ts";
import { formatNames } from "../../strings/formatNames.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { DropArea } from "../Dropzone/DropArea.tsx";
import { NeverUpload } from "./NeverUpload.tsx";
import { ServerProblem } from "./ServerProblem.tsx";
import { type HandedFile, type RowSlots, SlotsContext } from "./slots.ts";

/** What a host can add to any tool. */
export interface ToolSlots extends RowSlots {
  className?: string;
  /** A line in the empty drop zone. By default it names what `accept` asks for. */
  hint?: ReactNode;
  /** Other sources of files, such as `<AddByUrl>` and `<CloudImport>`. */
  renderSources?: (add: (sources: Source[]) => void) => ReactNode;
  /** Shown under each finished row, such as `<CloudExport>`. */
  renderResult?: (result: Result) => ReactNode;
  /** Files to add, such as those that `nextTools` of another widget has handed on. Each is added once. */
  files?: HandedFile[];
}

interface WorkbenchProps extends ToolSlots {
  tool: FileToolState;
  children: ReactNode;
}

/** Rows outlive their widget, so a widget that mounts again must not add its `files` again. */
const added = new WeakSet<HandedFile>();

/** The card of every tool that takes files. All of it takes drops. */
export function Workbench(props: WorkbenchProps): ReactElement {
  const { tool, className, hint, renderSources, children } = props;
  const t = useStrings(CORE_STRINGS);
  const { refused } = tool;
  const accepted = formatNames(t, tool.accepted);
  const dropProps = tool.getRootProps();
  useEffect(() => {
    const files = props.files?.filter((file) => !added.has(file) && added.add(file));
    if (files?.length) tool.add(files);
  });
  return (
    <div {...dropProps} {...useRootProps("fw-card fw-stack fw-tool", className, dropProps.ref)}>
      <DropArea
        dropzone={tool}
        compact={tool.tasks.length > 0}
        hint={hint ?? accepted}
        sources={renderSources?.(tool.add)}
      />
      {useFilewright().client.where === "auto" && <NeverUpload />}
      <ServerProblem of={tool.formats} />
      {refused[0] !== undefined && (
        <Alert tone="error">{t("dropzone.refused", { count: refused.length, name: refused[0], accepted })}</Alert>
      )}
      <SlotsContext.Provider value={props}>{children}</SlotsContext.Provider>
    </div>
  );
}
