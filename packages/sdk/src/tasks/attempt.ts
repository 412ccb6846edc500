import { TOOL_TRAITS } from "@filewright/protocol";
import { batch } from "@preact/signals-core";
import type { Run, Runner, RunRequest } from "../backends/backend.ts";
import { requireFeature } from "../backends/require-feature.ts";
import { FilewrightError, isFilewrightError } from "../errors.ts";
import { askBeforeLeaving } from "../leaving.ts";
import type { Platform } from "../platform.ts";
import { toResultFile } from "../results/local-result.ts";
import type { OptionValues } from "../tool-options.ts";
import { abortable, ignore, randomId } from "../waiting.ts";
import { type Input, isEmptyFolder, patch, type TaskInput } from "./input.ts";
import type { TaskCore } from "./task-core.ts";
import { isBusy } from "./task-state.ts";

/** Gathers the inputs' own options into lists in input order. */
function optionsOfInputs(inputs: TaskInput[]): Record<string, string[]> {
  const names = inputs.flatMap(({ options }) => Object.keys(options).filter((name) => options[name]));
  return Object.fromEntries(
    [...new Set(names)].map((name) => [name, inputs.map(({ options }) => options[name] ?? "")]),
  );
}

/** Adds each input's path and date, and the empty folders to the options. */
function withPaths(inputs: TaskInput[], options: OptionValues): OptionValues {
  const files = inputs.filter((input) => !isEmptyFolder(input));
  const paths = files.map(({ path }) => path);
  const dates = files.map(({ lastModified }) => (lastModified ? new Date(lastModified).toJSON() : ""));
  const folders = [inputs.filter(isEmptyFolder).map(({ path }) => path), options.folders ?? []].flat();
  return { paths, dates, ...options, folders: folders.length ? folders : undefined };
}

function checkComplete({ task, inputs, submission: { options } }: TaskCore): void {
  const { needsTarget, passwordOption } = TOOL_TRAITS[task.tool] ?? {};
  if (needsTarget && !(inputs.peek().length && (options.to || options.targetFormat))) {
    throw new FilewrightError("incomplete", "Please select both a file and target format");
  }
  // A stored task has `true` in place of its password.
  if (passwordOption && options[passwordOption] === true) {
    throw new FilewrightError("incomplete", "The archive's password was not kept. Set it again, or clear it.");
  }
}

/** Waits for the uploads, then describes the run. */
async function buildRequest(core: TaskCore, signal: AbortSignal): Promise<RunRequest> {
  const { task, setup, submission } = core;
  const inputs = core.inputs.peek();
  const stored = await abortable(Promise.all(inputs.map((input) => input.ensure())), signal);
  const states = task.state.peek().inputs;
  submission.idempotencyKey ??= randomId();
  return {
    tool: task.tool,
    inputs: stored.filter((file) => file !== null),
    options: {
      ...optionsOfInputs(states),
      ...(TOOL_TRAITS[task.tool]?.takesPaths ? withPaths(states, submission.options) : submission.options),
    },
    // A row of a list can be run again, so keep an input that the page cannot upload again.
    keepInputs: setup.keepInputs ?? (setup.listOptions && inputs.some((input) => input.onlyCopy())),
    webhookUrl: setup.webhookUrl,
    webhookSecret: setup.webhookSecret,
    metadata: setup.metadata,
    deliverTo: setup.deliverTo,
    idempotencyKey: submission.idempotencyKey,
  };
}

/** Call this after the backend has reported that an input is gone. It does not say which one. */
async function expireInputs({ isInputGone }: Runner, inputs: Input[], signal: AbortSignal): Promise<void> {
  const expired = await Promise.all(
    inputs.map((input) => {
      const copy = input.onlyCopy();
      // An input that the page can upload again needs no check.
      return !copy || !isInputGone || isInputGone(copy);
    }),
  );
  signal.throwIfAborted();
  batch(() => {
    for (const [index, input] of inputs.entries()) if (expired[index]) input.expire();
  });
}

/** Runs a task's tool and follows it to the end. After a failure, a new call continues where the last one stopped. */
export async function attempt(runner: Runner, platform: Platform, core: TaskCore, signal: AbortSignal): Promise<void> {
  const { run, submission } = core;

  function show({ id, status, progress, stage, files: outputs, warnings, timings, error }: Run): void {
    const files = outputs.map((output) => toResultFile(platform, output));
    submission.unfinishedJob = isBusy(status) ? id : undefined;
    core.enter({ jobId: id ?? null, status, progress, stage, files, warnings, timings, error });
  }

  function onProgress(progress: number | null, stage?: string): void {
    const status = stage === "uploading" ? stage : "running";
    if (!signal.aborted && isBusy(run.peek().status)) patch(run, { status, progress, stage });
  }

  /** A cancel can come during any `await`, so the signal is checked before each change of status. */
  async function submit(isFirst: boolean): Promise<Run> {
    const request = await buildRequest(core, signal);
    signal.throwIfAborted();
    patch(run, { status: "queued" });
    // Until there is a job on a server, the work would end with the page.
    const stopAsking = core.setup.isOneShot || !core.task.state.peek().inputs[0]?.place ? ignore : askBeforeLeaving();
    try {
      return await runner.run(request, { signal, onProgress }).finally(stopAsking);
    } catch (error) {
      if (!isFirst || !isFilewrightError(error, "not_found")) throw error;
      await expireInputs(runner, core.inputs.peek(), signal);
      signal.throwIfAborted();
      submission.idempotencyKey = undefined;
      patch(run, { status: "uploading" });
      return submit(false);
    }
  }

  signal.throwIfAborted();
  if (!submission.unfinishedJob) {
    checkComplete(core);
    const started = await submit(true);
    if (started.id) core.jobIds.add(started.id);
    if (signal.aborted) {
      // The cancel came before the task knew the job's id.
      if (started.id) await runner.jobs?.cancel(started.id);
      return;
    }
    submission.idempotencyKey = undefined;
    show(started);
  }
  const id = submission.unfinishedJob;
  if (!id || signal.aborted) return;
  await requireFeature(runner.jobs, "jobs")
    .wait(id, { signal, onUpdate: show })
    .catch((cause) => {
      if (!isFilewrightError(cause, "not_found")) throw cause;
      submission.unfinishedJob = undefined;
      throw new FilewrightError("expired", "The result has expired.", { cause });
    });
}
