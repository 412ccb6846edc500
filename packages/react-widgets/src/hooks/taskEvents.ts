import {
  type FilewrightError,
  isBusy,
  type Progress,
  type Result,
  type ResultFile,
  type Task,
  type TaskList,
  type Upload,
} from "@filewright/sdk";

/** A task is one row: its files, options and results. `task.state.value` has all of them. */
export interface TaskEvents {
  onAdd?: (task: Task) => void;
  /** The server has a file, and has found its format. */
  onUpload?: (upload: Upload, task: Task) => void;
  onStart?: (task: Task) => void;
  onProgress?: (progress: Progress, task: Task) => void;
  /** Once for each job, even if the page reloads. */
  onResult?: (result: Result, task: Task) => void;
  onError?: (error: FilewrightError, task: Task) => void;
  onCancel?: (task: Task) => void;
  onRemove?: (task: Task) => void;
  onDownload?: (files: ResultFile[]) => void;
}

export type Emit = <Name extends keyof TaskEvents>(
  name: Name,
  ...args: Parameters<NonNullable<TaskEvents[Name]>>
) => void;

function isFirstDelivery(jobId: string | null): boolean {
  const key = `filewright:delivered:${jobId}`;
  try {
    if (jobId && sessionStorage.getItem(key)) return false;
    sessionStorage.setItem(key, "1");
  } catch {
    // Without storage no job outlives the page, so none is delivered twice.
  }
  return true;
}

function watchTask(task: Task, emit: Emit): () => void {
  const uploads = new Set<Upload>();
  let before = task.state.peek();
  emit("onAdd", task);
  return task.state.subscribe((now) => {
    const { status, progress, stage, jobId, files, warnings, timings, error } = now;
    for (const { upload } of now.inputs) {
      if (upload && !uploads.has(upload)) emit("onUpload", upload, task);
      if (upload) uploads.add(upload);
    }
    if (isBusy(status)) {
      if (!isBusy(before.status)) emit("onStart", task);
      emit("onProgress", { phase: status as Progress["phase"], fraction: progress, stage }, task);
    } else if (status !== before.status) {
      if (error) emit("onError", error, task);
      if (status === "cancelled") emit("onCancel", task);
      if (status === "succeeded" && isFirstDelivery(jobId)) {
        emit("onResult", { jobId: jobId ?? "", files, warnings, timings }, task);
      }
    }
    before = now;
  });
}

/** Turns the changes of a list into events, until the returned function is called. */
export function watchTasks(list: TaskList, emit: Emit): () => void {
  const watched = new Map<Task, () => void>();
  const stop = list.tasks.subscribe((tasks) => {
    const present = new Set(tasks);
    for (const [task, unwatch] of watched) {
      if (present.has(task)) continue;
      unwatch();
      watched.delete(task);
      emit("onRemove", task);
    }
    for (const task of tasks) if (!watched.has(task)) watched.set(task, watchTask(task, emit));
  });
  return () => {
    for (const unwatch of [stop, ...watched.values()]) unwatch();
  };
}
