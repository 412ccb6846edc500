import type { StatsReply, ToolName } from "@filewright/protocol";
import type { Backend, Formats, FormatsQuery } from "./backends/backend.ts";
import { createBasicBackend } from "./backends/basic/backend.ts";
import { createLazyBackend } from "./backends/device/backend.ts";
import { createServerBackend } from "./backends/server/backend.ts";
import { type Camel, camelKeys } from "./casing.ts";
import type { ClientOptions } from "./client-options.ts";
import type { Cloud } from "./cloud/cloud.ts";
import type { Config } from "./config.ts";
import { type Cache, createCache } from "./http/cache.ts";
import { createHttp, type Http } from "./http/http.ts";
import type { Jobs } from "./jobs/job.ts";
import type { Platform } from "./platform.ts";
import type { Results } from "./results/results.ts";
import { runTask } from "./tasks/run.ts";
import { createServices, type Services } from "./tasks/services.ts";
import { createTask } from "./tasks/task.ts";
import type { Task, TaskInit } from "./tasks/task-core.ts";
import { createTaskList, type TaskList, type TaskListInit } from "./tasks/task-list.ts";
import { createTools, type Tools } from "./tools.ts";
import type { Content, NamedContent } from "./uploads/source.ts";
import type { Upload, UploadOptions } from "./uploads/upload.ts";
import type { Abortable } from "./waiting.ts";
import type { Where } from "./where.ts";

export type Stats = Camel<StatsReply>;

export interface FilewrightClient extends Tools, Results, Cache {
  readonly baseUrl: string;
  readonly protocol: "full" | "basic";
  readonly where: Where;
  /** The client that runs tools at another place. It shares this one's options, session and cache. */
  at(where: Where): FilewrightClient;
  readonly jobs: Jobs;
  /** Not stable. `getAuth` and `getAccount` use it. They are separate so that a page without accounts is smaller. */
  readonly http: Http;
  /** Not stable, like `http`. */
  readonly backend: Backend;
  /** Not stable, like `http`. */
  readonly taskLists: Services["taskLists"];
  /** One use of a tool as observable state, for a user interface. */
  task(tool: ToolName, init?: TaskInit): Task;
  /** A list of tasks, one for each row of a user interface. */
  taskList(tool: ToolName, init?: TaskListInit): TaskList;
  upload(source: Content | NamedContent, options?: UploadOptions): Promise<Upload>;
  /** Fetches a file to use as an input: directly, or through the server where CORS forbids that. */
  fromUrl(url: string, options?: Abortable): Promise<File | Upload>;
  /** Loads the code for Google Drive, Dropbox and OneDrive. Call it before the click that opens a sign-in window. */
  cloud(): Promise<Cloud>;
  stats(options?: Abortable): Promise<Stats>;
  /** What this server can convert, and each tool's options, named in camelCase. Cached for five minutes. */
  formats(query?: FormatsQuery): Promise<Formats>;
  /** Cached for five minutes. */
  config(): Promise<Config>;
}

export function createClientOn(platform: Platform, options: ClientOptions): FilewrightClient {
  const http = createHttp(options);
  const cache = createCache(http);
  const taskLists: Services["taskLists"] = new Set();
  const clients: Partial<Record<Where, FilewrightClient>> = {};
  // The only place that knows which backends exist.
  const server =
    options.protocol === "basic" ? createBasicBackend(http, platform) : createServerBackend(http, platform, cache);

  function at(where: Where): FilewrightClient {
    if (!/^(server|device|auto)$/.test(where)) throw new Error(`where must be server, device or auto, not "${where}".`);
    clients[where] ??= create(where, where === "server" ? server : createLazyBackend(where, http, platform, server));
    return clients[where];
  }

  function create(where: Where, backend: Backend): FilewrightClient {
    const services = createServices(backend, platform, taskLists);
    const { lazy } = services;
    return {
      ...cache,
      ...lazy("download", "bundle", "saveAll", "preview", "deleteUpload"),
      ...createTools((...given) => runTask(services, ...given)),
      http,
      backend,
      taskLists,
      where,
      at,
      baseUrl: http.baseUrl,
      protocol: options.protocol ?? "full",
      jobs: lazy("create", "get", "wait", "cancel", "delete"),
      upload: services.upload,
      formats: backend.formats,
      config: backend.config,
      task: (tool, init = {}) => createTask(services, tool, init).task,
      taskList: (tool, init = {}) => createTaskList(services, tool, init, http.baseUrl),
      fromUrl: async (url, request) =>
        (await import("./uploads/from-url.ts")).fromUrl(services.loadRunner, url, request),
      cloud: async () =>
        (await import("./cloud/cloud.ts")).cloudOf(http, await backend.config(), lazy("bundle", "readRange")),
      stats: async (request) => camelKeys(await http.json<StatsReply>("stats", request)),
    };
  }
  return at(options.where ?? "server");
}
