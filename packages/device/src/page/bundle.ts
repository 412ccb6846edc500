import { withArchiveFolders } from "@filewright/protocol/rules/archive/bundle-folders";
import type { ResultFile } from "@filewright/sdk";
import type { Input } from "../tools/tool.ts";
import type { JobRequest } from "../worker/jobs.ts";
import type { Files } from "./files.ts";

/** Packing needs no facts, so results are not examined for it. */
const UNEXAMINED: Input["findings"] = { mime: "", format: null, isZip: false, facts: { format: "" } };

/** The job that packs results as one ZIP. A result of another backend is read first. */
export async function bundleJob(files: Files, members: ResultFile[], signal?: AbortSignal): Promise<JobRequest> {
  const jobs = members.map(({ id }) => files.jobOf(id));
  const archives = new Map(jobs.flatMap((job) => (job?.archive ? [[job.id, job.archive]] : [])));
  const outputs = members.map((result, index) => ({ result, name: result.name, job_id: jobs[index]?.id ?? null }));
  const inputs = withArchiveFolders(outputs, archives).map(async ({ result, name }) => {
    return { content: files.contentOf(result.id) ?? (await result.file({ signal })), name, findings: UNEXAMINED };
  });
  return { tool: "archive", inputs: await Promise.all(inputs), options: {} };
}
