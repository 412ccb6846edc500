import type { ToolName } from "@filewright/protocol";
import type { JobSettings } from "../jobs/job-settings.ts";
import type { Result } from "../results/result-file.ts";
import type { OptionValues } from "../tool-options.ts";
import type { Source } from "../uploads/source.ts";
import type { Abortable } from "../waiting.ts";
import { createTask, type TaskServices } from "./task.ts";

export interface Progress {
  phase: "uploading" | "queued" | "running";
  /** The progress of this phase, from 0 to 1, or null where that is unknown. */
  fraction: number | null;
  stage?: string;
}

export interface RunOptions extends Abortable, JobSettings {
  onProgress?: (progress: Progress) => void;
}

const PHASES = ["uploading", "queued", "running"] as const;

/** Runs a task once, as a promise. */
export async function runTask(
  services: TaskServices,
  tool: ToolName,
  inputs: Source[],
  { signal, onProgress, keepInputs, webhookUrl, webhookSecret, metadata, deliverTo, ...rest }: RunOptions = {},
): Promise<Result> {
  signal?.throwIfAborted();
  const options = rest as OptionValues;
  const { task } = createTask(services, tool, {
    inputs: inputs.filter(Boolean),
    options,
    keepInputs,
    webhookUrl,
    webhookSecret,
    metadata,
    deliverTo,
    isOneShot: true,
  });
  const uploadedHere = task.state.peek().inputs.filter(({ status }) => status === "uploading");
  signal?.addEventListener("abort", task.cancel);
  const ended = task.start();

  let last: Progress | undefined;
  const unsubscribe = task.state.subscribe(({ status, progress: fraction, stage }) => {
    const phase = PHASES.find((one) => one === status);
    if (!phase || (last?.phase === phase && last.fraction === fraction && last.stage === stage)) return;
    last = { phase, fraction, stage };
    onProgress?.(last);
  });
  const { result, error } = await ended;
  unsubscribe();
  signal?.removeEventListener("abort", task.cancel);
  if (result) {
    const { jobId, files, warnings, timings } = result;
    return { jobId, files, warnings, timings };
  }

  // The caller does not know these uploads' ids, so delete them now.
  task.cancel();
  for (const { id } of uploadedHere) task.removeInput(id);
  throw error ?? signal?.reason ?? new DOMException("The job was cancelled.", "AbortError");
}
