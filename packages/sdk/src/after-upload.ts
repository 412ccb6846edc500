import type { Runner } from "./backends/backend.ts";
import type { Jobs } from "./jobs/job.ts";
import { createJobs } from "./jobs/jobs.ts";
import type { Platform } from "./platform.ts";
import { createResults, type Results } from "./results/results.ts";
import { attempt } from "./tasks/attempt.ts";
import type { TaskCore } from "./tasks/task-core.ts";

export interface AfterUpload extends Jobs, Results, Required<Pick<Runner, "readRange">> {
  runner: Runner;
  attempt(task: TaskCore, signal: AbortSignal): Promise<void>;
}

/** The backend-independent code that a page does not need before it has a file. It loads as one chunk. */
export function createAfterUpload(runner: Runner, platform: Platform): AfterUpload {
  return {
    ...createJobs(runner, platform),
    ...createResults(runner),
    runner,
    readRange:
      runner.readRange ??
      (async (result, start, end) => {
        const file = await result.file();
        return file.slice(start, end, file.type);
      }),
    attempt: (task, signal) => attempt(runner, platform, task, signal),
  };
}
