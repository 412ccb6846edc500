import { type Task, type TaskInput, TOOL_TRAITS } from "@filewright/sdk";
import { Folder } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Alternatives } from "../../convert/TaskRow/Alternatives.tsx";
import { FileLine } from "../../convert/TaskRow/FileLine.tsx";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Progress } from "../../primitives/Progress/Progress.tsx";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";

export interface InputProps {
  task: Task;
  input: TaskInput;
  busy: boolean;
}

export interface InputListProps extends Omit<InputProps, "input"> {
  inputs: TaskInput[];
}

interface InputLineProps extends InputProps {
  /** Replaces removing the file from its task. */
  onRemove?: () => void;
  children?: ReactNode;
}

/** One of the files that go into a single result. */
export function InputLine({ task, input, busy, onRemove, children }: InputLineProps): ReactElement {
  const t = useStrings(ROW_STRINGS);
  const toolStrings = useStrings(TOOL_STRINGS);
  const { upload } = input;
  const name = TOOL_TRAITS[task.tool].takesPaths ? input.path : input.name;
  const { inputs, status, result, error: jobError } = task.state.peek();
  const isMissing = input.status === "missing";
  const error = input.error ?? upload?.refusals[task.tool];
  // Damage inside a page shows only when the job reads it.
  const damage = jobError?.code === "damaged_file" && inputs[Number(jobError.params.input ?? 0)]?.id === input.id;
  const cause = error ?? (damage && jobError);
  const isFolder = name.endsWith("/");
  const remove = (): unknown => (inputs.length > 1 || result ? task.removeInput(input.id) : task.remove());
  return (
    <>
      <FileLine
        name={name}
        input={input}
        thumbnail={
          isFolder && (
            <span className="fw-thumbnail">
              <Folder className="fw-icon" />
            </span>
          )
        }
        onRemove={busy ? undefined : (onRemove ?? remove)}
        facts={
          <>
            <bdi>{isFolder ? toolStrings("archive.emptyFolder") : t.bytes(input.size ?? 0)}</bdi>
            {upload?.details.pages !== undefined && <span>{t("pages", { count: upload.details.pages })}</span>}
          </>
        }
      >
        {children}
      </FileLine>
      {input.status === "uploading" && <Progress value={input.progress} label={name} />}
      {error && status !== "succeeded" && <Alert tone={isMissing ? "warning" : "error"}>{t.error(error)}</Alert>}
      {cause && <Alternatives task={task} input={input} error={cause} />}
    </>
  );
}
