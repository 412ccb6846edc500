import { goneFile } from "@filewright/protocol/rules/errors";
import type { DeviceHost, Job, ResultFile, Runner } from "@filewright/sdk";

/** Inputs and jobs on the device have such ids. A server's ids have no dash. */
export const isDeviceId = (id: string): boolean => id.startsWith("device-");

interface LocalJob extends Omit<Job, "files"> {
  /** Weak, so that a result which the page has dropped is freed. */
  results: { id: string; file: WeakRef<ResultFile> }[];
}

export type RunnerWithJobs = Runner & Required<Pick<Runner, "jobs">>;

/** Gives each finished run an id. Deleting that job frees its results' storage, as it does on a server. */
export function withJobs(host: DeviceHost, runner: Runner): RunnerWithJobs {
  const finished = new Map<string, LocalJob>();

  async function get(id: string): Promise<Job> {
    const found = finished.get(id);
    if (!found) throw host.toError(goneFile().toReply());
    const { results, ...job } = found;
    return { ...job, files: results.flatMap(({ file }) => file.deref() ?? []) };
  }

  return {
    ...runner,
    async run(request, control) {
      const { files, ...run } = await runner.run(request, control);
      const job = { ...run, id: `device-${host.randomId()}`, tool: request.tool, metadata: request.metadata };
      const results = files.flatMap((file) => ("id" in file ? { id: file.id, file: new WeakRef(file) } : []));
      finished.set(job.id, { ...job, results });
      return { ...job, files };
    },
    jobs: {
      get,
      wait: get,
      cancel: get,
      async delete(id) {
        for (const result of finished.get(id)?.results ?? []) await runner.deleteUpload?.(result.id);
        finished.delete(id);
      },
    },
  };
}
