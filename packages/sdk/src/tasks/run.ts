import type { ToolName } from "@filewright/protocol";
import type { OptionValues, Progress, Result, RunOptions, Source } from "../types.ts";
import { isOnServer } from "../uploads/source.ts";
import type { TaskServices } from "./services.ts";
import { createTask, isBusy } from "./task.ts";

/** A task as one promise. */
export async function runTool(
  services: TaskServices,
  tool: ToolName,
  inputs: Source[],
  { signal, onProgress, keepInputs, webhookUrl, ...options }: RunOptions = {},
): Promise<Result> {
  signal?.throwIfAborted();
  const setup = { inputs: inputs.filter(Boolean), options: options as OptionValues, keepInputs, webhookUrl };
  const task = createTask(services, tool, { ...setup, impatient: true });
  signal?.addEventListener("abort", task.cancel);
  const ended = task.start();
  const unsubscribe = task.state.subscribe(({ status, progress, stage }) => {
    if (isBusy(status)) onProgress?.({ phase: status as Progress["phase"], fraction: progress, stage });
  });
  const { status, jobId, files, warnings, timings, error } = await ended;
  unsubscribe();
  signal?.removeEventListener("abort", task.cancel);
  if (status === "succeeded") return { jobId: jobId ?? "", files, warnings, timings };

  // Nobody holds the uploads that were made here, so they need not wait for their expiry.
  task.cancel();
  task.state.peek().inputs.forEach(({ id }, index) => {
    if (!isOnServer(setup.inputs[index] as Source)) task.removeInput(id);
  });
  throw error ?? signal?.reason ?? new DOMException("The job was cancelled.", "AbortError");
}
