import type { Http } from "./http/http.ts";
import { createJobs, type Jobs } from "./jobs/jobs.ts";
import type { Platform } from "./platform.ts";
import { createResults, type Results } from "./results/results.ts";
import { runTask } from "./tasks/run.ts";

export type AfterUpload = Jobs & Results & { runTask: typeof runTask };

/** All that a page does not need until it has a file. It loads as one chunk. */
export function createAfterUpload(http: Http, platform: Platform): AfterUpload {
  return { ...createJobs(http, platform), ...createResults(http, platform), runTask };
}
