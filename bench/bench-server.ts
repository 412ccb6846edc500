import { rm } from "node:fs/promises";
import type { ApiClient } from "../apps/server/test/api-client.ts";
import { ServerProcess } from "../apps/server/test/server-process.ts";

export interface BenchServer {
  api: ApiClient;
  pid: number;
  /** From the command's start to its first answer. */
  startMs: number;
}

/** Runs `work` against the built `filewright serve`, in a process of its own so that its memory can be read. */
export async function withServer<Result>(
  work: (server: BenchServer) => Promise<Result>,
  settings: Record<string, string> = {},
): Promise<Result> {
  const server = new ServerProcess(settings);
  const started = performance.now();
  try {
    await server.open();
    await server.request("GET", "/api/health");
    return await work({ api: server, pid: server.pid, startMs: performance.now() - started });
  } finally {
    await server.stop();
    await rm(server.settings.FILEWRIGHT_DATA_DIR, { recursive: true, force: true, maxRetries: 5 });
  }
}
