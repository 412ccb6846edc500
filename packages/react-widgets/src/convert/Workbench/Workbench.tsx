import type { Result, Source } from "@filewright/sdk";
import type { ReactElement, ReactNode } from "react";
import type { FileToolState } from "../../hooks/useFileTool.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { useRootProps } from "../../primitives/Root/Root.tsx";
import { CORE_STRINGS } from "../../strings/core.ts";
import { formatNames } from "../../strings/formatNames.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { DropArea } from "../Dropzone/DropArea.tsx";
import { type Refusal, RefusalContext } from "./refusal.ts";
import { ServerProblem } from "./ServerProblem.tsx";

/** What a host can add to any tool. */
export interface ToolSlots {
  className?: string;
  /** A line in the empty drop zone. By default it names what `accept` asks for. */
  hint?: ReactNode;
  /** Other sources of files, such as `<AddByUrl>` and `<CloudImport>`. */
  renderSources?: (add: (sources: Source[]) => void) => ReactNode;
  /** Shown under each finished row, such as `<CloudExport>`. */
  renderResult?: (result: Result) => ReactNode;
  /** Shown under a file of the wrong kind, such as a link to the tool that takes it. */
  renderRefusal?: (refusal: Refusal) => ReactNode;
}

interface WorkbenchProps extends ToolSlots {
  tool: FileToolState;
  children: ReactNode;
}

/** The card of every tool that takes files. All of it takes drops. */
export function Workbench({
  tool,
  className,
  hint,
  renderSources,
  renderRefusal,
  children,
}: WorkbenchProps): ReactElement {
  const t = useStrings(CORE_STRINGS);
  const { refused } = tool;
  const accepted = formatNames(t, tool.accepted);
  const dropProps = tool.getRootProps();
  return (
    <div {...dropProps} {...useRootProps("fw-card fw-stack fw-tool", className, dropProps.ref)}>
      <DropArea
        dropzone={tool}
        compact={tool.tasks.length > 0}
        hint={hint ?? accepted}
        sources={renderSources?.(tool.add)}
      />
      <ServerProblem of={tool.formats} />
      {refused[0] !== undefined && (
        <Alert tone="error">{t("dropzone.refused", { count: refused.length, name: refused[0], accepted })}</Alert>
      )}
      <RefusalContext.Provider value={renderRefusal}>{children}</RefusalContext.Provider>
    </div>
  );
}
