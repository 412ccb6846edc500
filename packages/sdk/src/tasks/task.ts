import type { ToolName } from "@filewright/protocol";
import { batch, computed, signal } from "@preact/signals-core";
import { asFilewrightError, FilewrightError, isFilewrightError } from "../errors.ts";
import type { Job, OptionValues } from "../types.ts";
import { abortable, backOnline, ignore, randomId } from "../waiting.ts";
import { createInput, type Input, optionsOfInputs, patch, uploadProgress } from "./input.ts";
import type { Persist, TaskServices } from "./services.ts";
import type { Task, TaskInit, TaskState, TaskStatus } from "./types.ts";

export interface TaskSetup extends TaskInit {
  /** Fail when offline, rather than wait. */
  impatient?: boolean;
  /** A job that an earlier page started. */
  restoredJob?: string;
  onRemove?: () => void;
}

type Run = Omit<TaskState, "inputs" | "options" | "offline">;

const IDLE: Run = { status: "idle", progress: null, jobId: null, files: [], warnings: [], error: null };

export const isBusy = (status: TaskStatus): boolean => ["uploading", "queued", "running"].includes(status);

export function createTask(services: TaskServices, tool: ToolName, setup: TaskSetup): Task {
  const { jobs } = services;
  const { restoredJob, keepInputs, webhookUrl, webhookSecret } = setup;
  const inputs = signal<Input[]>([]);
  const options = signal(setup.options ?? {});
  const run = signal(IDLE);
  const stepsOffline = signal(0);
  const jobIds = new Set<string>();
  let attempt: AbortController | undefined;
  let finished: Promise<TaskState>;
  /** Kept until the server has answered, so that asking again cannot make a second job. */
  let idempotencyKey: string | undefined;
  /** A job that may still be running, though the task has lost sight of it. */
  let unfinishedJob: string | undefined;

  const state = computed((): TaskState => {
    const shown = inputs.value.map((input) => input.state.value);
    const now = { ...run.value, inputs: shown, options: options.value, offline: stepsOffline.value > 0 };
    if (now.status === "idle" || now.status === "uploading") now.progress = uploadProgress(shown);
    const error = now.status === "idle" && shown.find((input) => input.error)?.error;
    return error ? { ...now, status: "failed", error } : now;
  });
  const busy = (): boolean => isBusy(run.peek().status);

  const persist: Persist = async (step, signal) => {
    for (;;) {
      try {
        return await step();
      } catch (error) {
        if (setup.impatient || !isFilewrightError(error, "offline")) throw error;
        stepsOffline.value++;
        await backOnline(signal).finally(() => stepsOffline.value--);
      }
    }
  };

  function show({ id, tool: _tool, ...job }: Job): void {
    unfinishedJob = isBusy(job.status) ? id : undefined;
    run.value = { ...job, jobId: id || null };
  }

  async function submit(signal: AbortSignal, mayUploadAgain = true): Promise<Job> {
    const stored = await abortable(Promise.all(inputs.peek().map((input) => input.ensure())), signal);
    const shown = state.peek().inputs;
    const paths = tool === "archive" ? shown.map(({ path }) => path) : undefined;
    const all = { paths, ...optionsOfInputs(shown), ...options.peek() };
    idempotencyKey ??= randomId();
    const request = { tool, inputs: stored, options: all, keepInputs, webhookUrl, webhookSecret, idempotencyKey };
    patch(run, { status: "queued" });
    try {
      const job = await persist(() => jobs.create(request, { signal }), signal);
      idempotencyKey = undefined;
      return job;
    } catch (error) {
      if (!mayUploadAgain || !isFilewrightError(error, "not_found")) throw error;
      if (!inputs.peek().filter((input) => input.expire()).length) throw error;
      idempotencyKey = undefined;
      patch(run, { status: "uploading" });
      return submit(signal, false);
    }
  }

  async function perform(signal: AbortSignal): Promise<TaskState> {
    try {
      if (!unfinishedJob) {
        const { to, targetFormat } = options.peek();
        if (tool === "convert" && !(inputs.peek().length && (to || targetFormat))) {
          throw new FilewrightError("incomplete", "Please select both a file and target format");
        }
        const job = await submit(signal);
        if (job.id) jobIds.add(job.id);
        show(job);
      }
      const id = unfinishedJob;
      if (id && !signal.aborted) await persist(() => jobs.wait(id, { signal, onUpdate: show }), signal);
    } catch (error) {
      if (!signal.aborted) {
        if (isFilewrightError(error, "not_found")) unfinishedJob = undefined;
        patch(run, { status: "failed", error: asFilewrightError(error) });
      }
    }
    return state.peek();
  }

  function abandonJob(): void {
    if (unfinishedJob) jobs.cancel(unfinishedJob).catch(ignore);
    unfinishedJob = idempotencyKey = undefined;
  }

  function edit(change: () => void): void {
    if (busy()) return;
    abandonJob();
    attempt = undefined;
    batch(() => {
      change();
      run.value = IDLE;
    });
  }

  function start(more?: OptionValues): Promise<TaskState> {
    if (busy()) return finished;
    batch(() => {
      if (more) task.setOptions(more);
      attempt = new AbortController();
      run.value = { ...IDLE, status: unfinishedJob ? "queued" : "uploading", jobId: unfinishedJob ?? null };
      finished = perform(attempt.signal);
    });
    return finished;
  }

  function editInput(id: string, change: (input: Input, others: Input[]) => void): void {
    const input = inputs.peek().find((one) => one.state.peek().id === id);
    const others = inputs.peek().filter((one) => one !== input);
    if (input) edit(() => change(input, others));
  }

  const task: Task = {
    id: randomId(),
    tool,
    state,
    start,
    add: (sources) =>
      edit(() => {
        inputs.value = [...inputs.peek(), ...Array.from(sources, (source) => createInput(source, services, persist))];
        for (const input of inputs.peek()) input.ensure().catch(ignore);
      }),
    removeInput: (id) =>
      editInput(id, (input, others) => {
        inputs.value = others;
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
        options.value = { ...options.peek(), ...more };
      }),
    async retry(more): Promise<TaskState> {
      if (attempt) return start(more);
      task.setOptions(more ?? {});
      await Promise.allSettled(inputs.peek().map((input) => input.ensure()));
      return state.peek();
    },
    cancel(): void {
      const active = busy() || state.peek().inputs.some(({ status }) => status === "uploading");
      attempt?.abort();
      abandonJob();
      batch(() => {
        for (const input of inputs.peek()) input.stop();
        if (active) patch(run, { status: "cancelled" });
      });
    },
    dismiss(): void {
      setup.onRemove?.();
      unfinishedJob = undefined;
      task.cancel();
    },
    async remove(): Promise<void> {
      setup.onRemove?.();
      task.cancel();
      const results = [...jobIds].map((id) => services.discard(() => jobs.delete(id, { keep: "history" })));
      await Promise.all([...results, ...inputs.peek().map((input) => input.remove())]);
    },
  };

  task.add(setup.inputs ?? []);
  if (restoredJob) {
    unfinishedJob = restoredJob;
    jobIds.add(restoredJob);
    start().then(({ error }) => error?.code === "not_found" && setup.onRemove?.());
  }
  return task;
}
