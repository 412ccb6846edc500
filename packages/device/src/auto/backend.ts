import type { Backend, DeviceHost, DeviceHostServer, Runner } from "@filewright/sdk";
import type { DeviceBackend } from "../page/backend.ts";
import { isDeviceId } from "../page/local-jobs.ts";
import type { Context } from "./context.ts";
import { Copies } from "./copies.ts";
import { required } from "./failures.ts";
import { openPreview } from "./preview.ts";
import { createRun } from "./run.ts";
import { ServerInfo } from "./server-info.ts";
import { LineMeter } from "./speed.ts";
import { createUpload } from "./upload.ts";

/** Sends each call to the place that has its file or its job. */
function createRunner(context: Context): Runner {
  const { host, device, server, copies } = context;
  const { run, onSuccess } = createRun(context);
  const runnerOf = (id: string): Promise<Runner> => (copies.isLocal(id) ? device : server).loadRunner();

  const jobsOf = async (id: string): Promise<NonNullable<Runner["jobs"]>> =>
    required(host, (await (isDeviceId(id) ? device : server).loadRunner()).jobs);

  return {
    run,
    jobs: {
      get: async (id, options) => (await jobsOf(id)).get(id, options),
      cancel: async (id) => (await jobsOf(id)).cancel(id),
      delete: async (id, options) => (await jobsOf(id)).delete(id, options),
      async wait(id, options) {
        const job = await (await jobsOf(id)).wait(id, options);
        if (job.status === "succeeded") onSuccess(id);
        return job;
      },
    },
    preview: (id, options) => openPreview(context, id, options),
    download: async (id, options) => required(host, (await runnerOf(id)).download)(id, options),
    async readRange(file, start, end, signal) {
      const { readRange } = "content" in file ? ({} as Partial<Runner>) : await server.loadRunner();
      if (readRange) return readRange(file, start, end, signal);
      const whole = await file.file({ signal });
      return whole.slice(start, end, whole.type);
    },
    async bundle(files, options) {
      const remote = files.some((file) => "content" in file) ? undefined : (await server.loadRunner()).bundle;
      return required(host, remote ?? (await device.loadRunner()).bundle)(files, options);
    },
    deleteUpload: async (id) =>
      copies.isLocal(id) ? copies.delete(id) : (await server.loadRunner()).deleteUpload?.(id),
    isResultGone: async (file) => !("content" in file) && isGone("isResultGone", file, false),
    isInputGone: (file) => isGone("isInputGone", file, true),
    importUrl: async (url, signal) => required(host, (await server.loadRunner()).importUrl)(url, signal),
    nameFetchedFile: async (...given) => required(host, (await server.loadRunner()).nameFetchedFile)(...given),
  };

  async function isGone(
    check: "isResultGone" | "isInputGone",
    file: Parameters<Required<Runner>[typeof check]>[0],
    otherwise: boolean,
  ): Promise<boolean> {
    const runner = await runnerOf(file.id).catch(() => undefined);
    return runner ? ((await runner[check]?.(file)) ?? otherwise) : false;
  }
}

/** Works on the device where that is as right and sooner done, and otherwise on the server. */
export function createAutoBackend(host: DeviceHost, device: DeviceBackend, lent: DeviceHostServer): Backend {
  const server = { ...lent, loadRunner: host.memoize(lent.loadRunner) };
  const meter = new LineMeter();
  const copies = new Copies(host, device, server, meter);
  const context: Context = { host, device, server, meter, copies, info: new ServerInfo(server) };
  const runner = createRunner(context);
  return {
    config: server.config,
    // The SDK asks for these only when the server has not answered.
    formats: device.formats,
    upload: createUpload(context),
    async loadRunner() {
      // Loaded early, so that a job can be followed after the connection is lost.
      if (navigator.onLine) server.loadRunner().catch(() => {});
      return runner;
    },
  };
}
