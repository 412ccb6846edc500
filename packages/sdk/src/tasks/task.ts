import type { ToolName } from "@filewright/protocol";
import { batch, computed, signal } from "@preact/signals-core";
import { asFilewrightError, isFilewrightError } from "../errors.ts";
import type { OptionValues } from "../tool-options.ts";
import type { Source, StoredFile } from "../uploads/source.ts";
import { abortable, backOnline, ignore, randomId } from "../waiting.ts";
import { createInput, type Input, isMissingFile, patch, type RetryWhenOnline, uploadProgress } from "./input.ts";
import type { Services } from "./services.ts";
import type { Submission, Task, TaskCore, TaskSetup } from "./task-core.ts";
import { IDLE, isBusy, type RunState, type TaskResult, type TaskState } from "./task-state.ts";

const optionsDiffer = (one: OptionValues, other: OptionValues): boolean =>
  Object.keys({ ...one, ...other }).some((name) => `${one[name] ?? ""}` !== `${other[name] ?? ""}`);

export type TaskServices = Pick<Services, "lazy" | "upload" | "discard">;

export function createTask(services: TaskServices, tool: ToolName, setup: TaskSetup): TaskCore {
  const { attempt, cancel: cancelJob } = services.lazy("attempt", "cancel");
  const { isOneShot, listOptions } = setup;
  const inputs = signal<Input[]>([]);
  const options = signal(setup.options ?? {});
  const run = signal(IDLE);
  const result = signal<TaskResult | null>(null);
  const stepsOffline = signal(0);
  /** The input that the server refused for its password, or `true` where the password is the whole task's. */
  const locked = signal<Input | true | null>(null);
  const submission: Submission = { options: {} };
  const jobIds = new Set<string>();
  let running: AbortController | undefined;
  let finished: Promise<TaskState>;

  const state = computed((): TaskState => {
    const inputStates = inputs.value.map((input) => input.state.value);
    const { status } = run.value;
    const wanted = isBusy(status) ? submission.options : { ...listOptions?.value, ...options.value };
    const lockedNow = locked.value;
    const typed = lockedNow === true ? wanted.password : lockedNow?.state.value.options.passwords;
    const now = {
      ...run.value,
      inputs: inputStates,
      options: wanted,
      offline: stepsOffline.value > 0,
      result: result.value,
      outdated: !!result.value && (status !== "succeeded" || optionsDiffer(result.value.options, wanted)),
      optionsChanged: !!submission.isStarted && optionsDiffer(submission.options, wanted),
      askedPassword: lockedNow ? `${typed ?? ""}` : null,
    };
    if (status === "idle" || (status === "uploading" && !now.stage)) now.progress = uploadProgress(inputStates);
    const inputErrors = inputStates.map((input) =>
      input.status === "failed" ? input.error : input.upload?.refusals[tool],
    );
    const error = status === "idle" && inputErrors.find(Boolean);
    return error ? { ...now, status: "failed", error } : now;
  });
  const busy = (): boolean => isBusy(run.peek().status);

  const retryWhenOnline: RetryWhenOnline = async (step, signal) => {
    for (;;) {
      try {
        return await step();
      } catch (error) {
        if (isOneShot || !isFilewrightError(error, "offline")) throw error;
        stepsOffline.value++;
        await backOnline(signal).finally(() => stepsOffline.value--);
      }
    }
  };

  function enter(next: RunState): void {
    const { status, error, files, warnings, timings } = next;
    batch(() => {
      run.value = next;
      if (status === "succeeded") {
        locked.value = null;
        const jobId = next.jobId ?? randomId();
        result.value = { jobId, files, warnings, timings, options: submission.options, expired: false };
      } else if (error?.code.includes("password")) locked.value = inputs.peek()[error.params.input as number] ?? true;
    });
  }

  async function perform(signal: AbortSignal): Promise<TaskState> {
    try {
      await retryWhenOnline(() => abortable(attempt(core, signal), signal), signal);
    } catch (error) {
      if (!signal.aborted) enter({ ...run.peek(), status: "failed", error: asFilewrightError(error) });
    }
    return state.peek();
  }

  function abandonJob(): void {
    if (submission.unfinishedJob) cancelJob(submission.unfinishedJob).catch(ignore);
    submission.unfinishedJob = submission.idempotencyKey = undefined;
  }

  function edit(change: () => void): void {
    if (busy()) return;
    abandonJob();
    submission.isStarted = false;
    batch(() => {
      change();
      run.value = IDLE;
    });
  }

  function launch(): Promise<TaskState> {
    const { unfinishedJob: jobId = null } = submission;
    submission.isStarted = true;
    running = new AbortController();
    const { signal } = running;
    return batch(() => {
      run.value = { ...IDLE, status: jobId ? "queued" : "uploading", jobId };
      finished = perform(signal);
      return finished;
    });
  }

  function start(more?: OptionValues): Promise<TaskState> {
    if (busy()) return finished;
    return batch(() => {
      if (more) task.setOptions(more);
      const wanted = state.peek().options;
      // The list's options may have changed since the task lost track of its job.
      if (optionsDiffer(wanted, submission.options)) abandonJob();
      submission.options = wanted;
      return launch();
    });
  }

  function editInput(id: string, change: (input: Input, others: Input[]) => void): void {
    const input = inputs.peek().find((one) => one.state.peek().id === id);
    const others = inputs.peek().filter((one) => one !== input);
    if (input) edit(() => change(input, others));
  }

  const newInput = (source: Source | StoredFile): Input =>
    createInput(source, services, retryWhenOnline, { ...setup, tool });

  const task: Task = {
    id: randomId(),
    tool,
    state,
    start,
    add: (sources) =>
      edit(() => {
        const all = [...inputs.peek()];
        for (const source of sources) {
          const input = newInput(source);
          const position = inputs
            .peek()
            .findIndex((_, index) => isMissingFile((all[index] as Input).state.peek(), source));
          const { id, path, options } = (all[position] ?? input).state.peek();
          patch(input.state, { id, path, options });
          all[position < 0 ? all.length : position] = input;
        }
        inputs.value = all;
        if (locked.peek() !== true) locked.value = null;
        for (const input of all) input.ensure().catch(ignore);
      }),
    removeInput: (id) =>
      editInput(id, (input, others) => {
        inputs.value = others;
        if (locked.peek() === input) locked.value = null;
        input.remove();
      }),
    moveInput: (id, index) =>
      editInput(id, (input, others) => {
        others.splice(Math.max(0, index), 0, input);
        inputs.value = others;
      }),
    setInputOptions: (id, more) =>
      editInput(id, ({ state }) => patch(state, { options: { ...state.peek().options, ...more } })),
    setOptions: (more) =>
      edit(() => {
        const { password, ...rest } = more;
        const input = locked.peek();
        // An input's own password overrides the task's, so a new password must replace the one of the refused input.
        const isAnswer = input && input !== true && typeof password === "string";
        if (isAnswer) task.setInputOptions(input.state.peek().id, { passwords: password });
        patch(options, isAnswer ? rest : more);
      }),
    async retry(more): Promise<TaskState> {
      if (submission.isStarted) return start(more);
      task.setOptions(more ?? {});
      await Promise.allSettled(inputs.peek().map((input) => input.ensure()));
      return state.peek();
    },
    cancel(): void {
      const active = busy() || state.peek().inputs.some(({ status }) => status === "uploading");
      running?.abort();
      abandonJob();
      batch(() => {
        for (const input of inputs.peek()) input.stop();
        if (active) patch(run, { status: "cancelled" });
      });
    },
    refuse(error): void {
      if (!busy()) run.value = { ...IDLE, status: "failed", error };
    },
    dismissResult: () =>
      edit(() => {
        result.value = null;
        locked.value = null;
      }),
    dismiss(): void {
      setup.onRemove?.();
      submission.unfinishedJob = undefined;
      task.cancel();
    },
    async remove(): Promise<void> {
      setup.onRemove?.();
      task.cancel();
      const results = [...jobIds].map((id) => services.discard(({ jobs }) => jobs?.delete(id, { keep: "history" })));
      await Promise.all([...results, ...inputs.peek().map((input) => input.remove())]);
    },
  };

  const core = { task, setup, inputs, options, run, result, submission, jobIds, newInput, enter, launch };
  task.add(setup.inputs ?? []);
  return core;
}
