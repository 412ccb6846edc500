import type { ConfigReply, FormatsReply, JobOutput, StatsReply, ToolName } from "@filewright/protocol";
import { camelKeys } from "./casing.ts";
import { configFromReply, formatsFromReply } from "./catalogue.ts";
import { type Cache, createCache } from "./http/cache.ts";
import { createHttp } from "./http/http.ts";
import { createJobs, type Jobs } from "./jobs/jobs.ts";
import type { Platform } from "./platform.ts";
import { createResultFile } from "./results/result-file.ts";
import { runTool } from "./tasks/run.ts";
import type { TaskServices } from "./tasks/services.ts";
import { createTask } from "./tasks/task.ts";
import { createTaskList } from "./tasks/task-list.ts";
import type { Task, TaskInit, TaskList, TaskListInit } from "./tasks/types.ts";
import { createTools, type Tools } from "./tools.ts";
import type {
  Abortable,
  ClientOptions,
  Config,
  Content,
  NamedContent,
  ResultFile,
  Stats,
  Upload,
  UploadOptions,
} from "./types.ts";
import { createUploader, uploadPath } from "./uploads/uploads.ts";
import { createLane, ignore } from "./waiting.ts";

export interface FilewrightClient extends Tools, Cache {
  readonly baseUrl: string;
  readonly protocol: "full" | "basic";
  readonly jobs: Jobs;
  /** One use of a tool as observable state, for a user interface. */
  task(tool: ToolName, init?: TaskInit): Task;
  /** A list of tasks, one for each row of a user interface. */
  taskList(tool: ToolName, init?: TaskListInit): TaskList;
  upload(source: Content | NamedContent, options?: UploadOptions): Promise<Upload>;
  deleteUpload(id: string): Promise<void>;
  /** Fetches a file to use as an input: directly, or through the server where CORS forbids that. */
  fromUrl(url: string, options?: Abortable): Promise<File | Upload>;
  /** Reads a result into memory by its id. */
  download(id: string, options?: Abortable): Promise<Blob>;
  /** Packs results as one ZIP on the server. */
  bundle(files: ResultFile[], options?: Abortable & { name?: string }): Promise<ResultFile>;
  /** Saves one result as itself, and several as one ZIP. */
  saveAll(files: ResultFile[], name?: string): Promise<void>;
  stats(options?: Abortable): Promise<Stats>;
  /** What this server can convert, and each tool's options, named in camelCase. Cached for five minutes. */
  formats(): Promise<FormatsReply>;
  /** Cached for five minutes. */
  config(): Promise<Config>;
}

export function createClientOn(platform: Platform, options: ClientOptions): FilewrightClient {
  const http = createHttp(options);
  const cache = createCache(http);
  const deletions = createLane(1);
  const resultFile = (output: JobOutput): ResultFile => createResultFile(http, platform, output);

  const shared = {
    baseUrl: http.baseUrl,
    jobs: createJobs(http, platform),
    upload: createUploader(http, platform),
    async saveAll(files: ResultFile[], name?: string): Promise<void> {
      const separate = http.basic || files.length < 2;
      for (const file of separate ? files : [await client.bundle(files, { name })]) await file.save();
    },
  };
  const services: TaskServices = {
    ...shared,
    discard: async (path) => http.basic || deletions(() => http.request(path, { method: "delete" })).catch(ignore),
  };

  const client: FilewrightClient = {
    ...shared,
    ...cache,
    ...createTools((tool, inputs, toolOptions) => runTool(services, tool, inputs, toolOptions)),
    protocol: options.protocol ?? "full",
    task: (tool, init = {}) => createTask(services, tool, init),
    taskList: (tool, init = {}) => createTaskList(services, tool, init),
    async deleteUpload(id): Promise<void> {
      if (!http.basic) await http.request(uploadPath(id), { method: "delete" });
    },
    fromUrl: async (url, request) => (await import("./uploads/from-url.ts")).fromUrl(http, url, request),
    download: (id, request) => resultFile({ file: id, name: id, size: 0 }).file(request),
    async bundle(files, { name, signal } = {}): Promise<ResultFile> {
      const json = { files: files.map(({ id }) => id), name };
      return resultFile(await http.json("bundles", { method: "post", json, signal }));
    },
    stats: async (request) => camelKeys(await http.json<StatsReply>("stats", request)),
    formats: async () =>
      http.basic ? (await import("./basic.ts")).formats : formatsFromReply(await cache.get<FormatsReply>("formats")),
    config: async () =>
      http.basic ? (await import("./basic.ts")).config(http) : configFromReply(await cache.get<ConfigReply>("config")),
  };
  return client;
}
