import type { FormatsReply, TargetsReply, ToolName, Warning } from "@filewright/protocol";
import type { CommonFacts } from "@filewright/protocol/rules/common-facts";
import { SETUP_FAULT } from "@filewright/protocol/rules/errors";
import { renamed, safeName } from "@filewright/protocol/rules/output-name";
import type { Backend, Config, DeviceHost, ResultFile, RunControl, RunRequest } from "@filewright/sdk";
import { proxy } from "comlink";
import { needsServer } from "../errors.ts";
import type { Cost } from "../families/family.ts";
import { MAX_ARCHIVE_ENTRIES, MAX_MEGAPIXELS, MAX_UNPACKED_BYTES } from "../limits.ts";
import { reserveScratchFolder, sweepScratch } from "../scratch/folders.ts";
import type { Input } from "../tools/tool.ts";
import type { Forecast } from "../worker/forecast.ts";
import type { JobRequest, JobResult } from "../worker/jobs.ts";
import { bundleJob } from "./bundle.ts";
import { Files } from "./files.ts";
import { type RunnerWithJobs, withJobs } from "./local-jobs.ts";
import { openPreview, thumbnailUrl } from "./previews.ts";
import type { RunningWorker } from "./start-worker.ts";
import { workersFor } from "./workers.ts";

type Targets = TargetsReply["targets"];
type Task = Pick<RunRequest, "tool" | "inputs" | "options">;

export interface DeviceBackend extends Backend {
  loadRunner(): Promise<RunnerWithJobs>;
  /** What a run would take here, without running it. It rejects with the error that the run would give at its start. */
  estimate(request: Task, signal?: AbortSignal): Promise<Cost>;
  /** What a server would say of an input. `targetsFor` asks it about a plain file of that kind. */
  forecast(id: string, targetsFor: (facts: CommonFacts) => Promise<Targets>): Promise<Forecast & { targets: Targets }>;
  /** The bytes of an input or a result, if this backend has it. */
  contentOf(id: string): Blob | undefined;
}

function configFor({ options }: FormatsReply): Config {
  return {
    supabase: null,
    providers: [],
    cloud: {},
    tools: Object.keys(options.tools) as ToolName[],
    limits: {
      maxUploadBytes: Number.POSITIVE_INFINITY,
      maxMegapixels: MAX_MEGAPIXELS,
      maxArchiveEntries: MAX_ARCHIVE_ENTRIES,
      maxUnpackedBytes: MAX_UNPACKED_BYTES,
      retentionSeconds: Number.POSITIVE_INFINITY,
      dailyCredits: null,
    },
    access: "public",
    signup: false,
    operator: {},
  };
}

/** Runs tools in this page's Workers. It makes no request but for its own code. */
export function createDeviceBackend(host: DeviceHost): DeviceBackend {
  const workers = workersFor(host);
  const files = new Files(host, workers);
  sweepScratch();
  const listFormats = host.memoize(() => workers.inspection((api) => api.listFormats()));
  const thumbnailOf = (id: string) => async (signal?: AbortSignal) =>
    thumbnailUrl(workers, await files.get(id, signal), signal);

  const inputsOf = ({ inputs }: Task, signal?: AbortSignal): Promise<Input[]> =>
    Promise.all(inputs.map(({ id }) => files.get(id, signal)));
  const jobOf = ({ tool, options }: Task, inputs: Input[]): JobRequest => ({
    tool,
    inputs,
    options: host.toWireOptions(options),
  });
  const admit = (job: JobRequest, signal?: AbortSignal): Promise<Cost> =>
    workers.inspection((api) => api.admit(job), { signal, isBrief: true });

  async function execute(
    job: JobRequest,
    { signal, onProgress = () => {} }: RunControl,
  ): Promise<{ results: ResultFile[]; warnings: Warning[] }> {
    const { memory } = await admit(job, signal);
    const id = host.randomId();
    const release = await reserveScratchFolder(id);
    const run = (api: RunningWorker["api"]): Promise<JobResult> => {
      onProgress(null);
      return api.run(id, job, proxy(onProgress));
    };
    const { outputs, warnings, hasPaths } = await workers.job(run, { signal, memory }).catch((error: unknown) => {
      release();
      throw error;
    });
    const archive = hasPaths ? job.inputs[0]?.name : undefined;
    const results = files.addResults(outputs, { id, archive, release });
    return {
      results: results.map((result) => Object.assign(result, { loadThumbnail: thumbnailOf(result.id) })),
      warnings,
    };
  }

  const runner = withJobs(host, {
    async run(request, { signal, onProgress }) {
      if (request.deliverTo || request.webhookUrl) {
        const error = "Delivery and webhooks are unsupported on this device. They need a server.";
        throw host.toError({ code: "unsupported_conversion", error, params: { reason: "device" } });
      }
      const found = await inputsOf(request, signal);
      const { results, warnings } = await execute(jobOf(request, found), { signal, onProgress });
      if (!request.keepInputs) for (const { id } of request.inputs) files.deleteInput(id);
      return { status: "succeeded", progress: 1, files: results, warnings, error: null };
    },
    async bundle(members, { name = "", signal } = {}) {
      const { results } = await execute(await bundleJob(files, members, signal), { signal });
      return Object.assign(results[0] as ResultFile, { name: renamed(safeName(name, "files"), "zip") });
    },
    download: async (id) => (await files.get(id)).content,
    preview: async (id, options) => openPreview(workers, id, await files.get(id, options.signal), options),
    deleteUpload: async (id) => files.delete(id),
    isInputGone: async ({ id }) => !files.contentOf(id),
  });

  return {
    config: async () => configFor(await listFormats()),
    formats: async () => ({
      ...host.toFormats(await listFormats()),
      unavailable: host.toError(needsServer("This tool").toReply()),
    }),
    signInMethods: async () => ({ providers: [], signup: false }),
    async upload({ content, name }, { signal, onPlace, purpose }) {
      if (purpose?.needsJob) {
        const error = 'submit="job" and deliverTo need a server, so they cannot be used with where="device".';
        throw host.toError({ code: "invalid_request", error, params: SETUP_FAULT });
      }
      if (!(content instanceof Blob)) {
        throw host.toError({ code: "invalid_request", error: "On the device, give a File or a Blob." });
      }
      const { findings, reply } = await workers.inspection((api) => api.examine(content, name), { signal });
      const id = files.addInput({ content, name, findings });
      const upload = {
        ...host.toUpload({ ...reply, filename: id, preview: false }),
        onDevice: { targets: reply.targets },
      };
      onPlace?.("device");
      return reply.preview ? { ...upload, loadThumbnail: thumbnailOf(id) } : upload;
    },
    loadRunner: async () => runner,
    estimate: async (request, signal) => admit(jobOf(request, await inputsOf(request, signal)), signal),
    async forecast(id, targetsFor) {
      const { facts, problem } = (await files.get(id)).findings;
      if (!facts) throw host.toError(problem);
      const targets = await targetsFor(facts);
      return { targets, ...(await workers.inspection((api) => api.forecast(facts, targets))) };
    },
    contentOf: (id) => files.contentOf(id),
  };
}
