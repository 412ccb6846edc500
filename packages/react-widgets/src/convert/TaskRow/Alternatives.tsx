import type { FilewrightError, Source, Task, TaskInput } from "@filewright/sdk";
import { type ReactNode, useContext } from "react";
import { useLoaded } from "../../hooks/useLoaded.ts";
import { SlotsContext } from "../Workbench/slots.ts";

interface AlternativesProps {
  task: Task;
  input: TaskInput;
  error: FilewrightError;
}

const loadRepair = (): Promise<typeof import("./RepairOffer.tsx")> => import("./RepairOffer.tsx");

function LazyRepair({ task, input }: Omit<AlternativesProps, "error">): ReactNode {
  const { data } = useLoaded(loadRepair);
  const { upload } = input;
  return (
    data &&
    upload &&
    (upload.onDevice?.uploaded ?? upload).tools?.includes("repair") && <data.RepairOffer {...{ task, input, upload }} />
  );
}

/** A repair for a damaged file, or what the host offers for a file that this tool does not accept. */
export function Alternatives({ task, input, error }: AlternativesProps): ReactNode {
  const { id, file, name, upload } = input;
  const render = useContext(SlotsContext).renderRefusal;
  if (error.params.reason === "repairable") return <LazyRepair key={id} task={task} input={input} />;
  if (!upload || error.code !== "unsupported_conversion") return null;

  // Removing deletes the upload. If the page no longer has the file, the upload must be kept.
  const take = (): Source => {
    const { inputs, result } = task.state.peek();
    if (inputs.length > 1 || result) {
      if (file && inputs.length > 1) task.removeInput(id);
    } else if (file) task.remove();
    else task.dismiss();
    return file ? { content: file, name } : upload;
  };
  return render?.({ tool: task.tool, upload, take });
}
