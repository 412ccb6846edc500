import { spawn } from "node:child_process";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { createInterface } from "node:readline";
import { packagePath } from "../apps/server/src/paths.ts";
import { ApiClient } from "../apps/server/test/api-client.ts";
import { scratchFolder } from "../apps/server/test/programs.ts";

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
  const data = scratchFolder();
  const own = { PORT: "0", FILEWRIGHT_DATA_DIR: data, FILEWRIGHT_RATE_LIMIT: "off", FILEWRIGHT_LOG_LEVEL: "error" };
  const started = performance.now();
  const child = spawn(process.execPath, [packagePath("apps/server/dist/cli.js"), "serve"], {
    env: { ...process.env, ...own, ...settings },
    stdio: ["ignore", "inherit", "pipe"],
  });
  const ended = once(child, "exit");
  try {
    for await (const line of createInterface({ input: child.stderr })) {
      const url = /ready at (\S+)/.exec(line)?.[1];
      if (!url) continue;
      const api = new ApiClient(url);
      await api.request("GET", "/api/health");
      return await work({ api, pid: child.pid ?? 0, startMs: performance.now() - started });
    }
    throw new Error("The server did not start.");
  } finally {
    child.kill("SIGKILL");
    await ended;
    await rm(data, { recursive: true, force: true, maxRetries: 5 });
  }
}
