import { type Task, TOOL_TRAITS } from "@filewright/sdk";
import type { ReactElement } from "react";
import { TaskRow, type TaskRowProps } from "../../convert/TaskRow/TaskRow.tsx";
import type { FileToolState } from "../../hooks/useFileTool.ts";
import { useSignalValue } from "../../hooks/useSignalValue.ts";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { FileTree } from "../../tools/BatchTool/FileTree.tsx";

interface PdfOutcomeProps extends Pick<TaskRowProps, "renderResult"> {
  task: Task;
  tool: FileToolState;
}

/** The job's row: its progress, its failure or its results. */
export function PdfOutcome({ task, tool, renderResult }: PdfOutcomeProps): ReactElement {
  const t = useStrings(ROW_STRINGS);
  const { files, inputs } = useSignalValue(task.state);
  const isMany = TOOL_TRAITS[task.tool].givesMany && files.length > 1;
  function dismiss(): void {
    task.cancel();
    task.dismissResult();
  }
  return (
    <div className="fw-row fw-outcome" tabIndex={-1}>
      <TaskRow
        {...{ task, tool, renderResult }}
        name={((!isMany && files[0]) || inputs[0])?.name}
        kind="pdf"
        downloadText={isMany ? t("list.downloadAll") : undefined}
        onRemove={dismiss}
      >
        {isMany && <FileTree files={files} onSave={(file) => tool.save([file])} />}
      </TaskRow>
    </div>
  );
}
