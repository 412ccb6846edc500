import type { OptionValues, Task } from "@filewright/sdk";
import { useState } from "react";
import { type TasksOptions, type TasksState, useTasks } from "../../hooks/useTasks.ts";

export interface TranscribeInstead {
  /** The sound that is still being fetched, or could not be. */
  fetches: Task[];
  downloads: TasksState;
  transcriptions: TasksState;
  /** Replaces a transcript that failed for want of captions. */
  start(failed: Task): void;
}

/** Fetches a video's sound and transcribes it, with no transfer through the browser. */
export function useTranscribeInstead(options: TasksOptions): TranscribeInstead {
  const [wishes] = useState(() => new WeakMap<Task, OptionValues>());
  const [sounds] = useState(() => new WeakMap<Task, Task>());
  const storageKey = options.storageKey !== false && `${options.storageKey ?? globalThis.location?.pathname}:instead`;

  const transcriptions = useTasks("transcribe", {
    ...options,
    storageKey,
    onRemove(task) {
      sounds.get(task)?.remove();
      options.onRemove?.(task);
    },
  });
  const downloads = useTasks("youtube-download", {
    storageKey,
    onError: options.onError,
    onResult({ files }, download) {
      const transcription = transcriptions.list.addTask(files, wishes.get(download));
      sounds.set(transcription, download);
      transcription.start();
    },
  });

  return {
    fetches: downloads.tasks.filter(({ state }) => state.peek().status !== "succeeded"),
    downloads,
    transcriptions,
    start(failed) {
      const { url, format } = failed.state.peek().options;
      const download = downloads.list.addTask([], { url, format: "m4a" });
      // The language asked for was that of captions; the speech may be in another.
      wishes.set(download, { format });
      download.start();
      failed.remove();
    },
  };
}
