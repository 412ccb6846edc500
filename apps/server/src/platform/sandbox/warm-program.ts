import { join } from "node:path";
import type { ErrorReply } from "@filewright/protocol";
import { SERVER_ROOT, sourcePath } from "../../paths.ts";
import type { LaunchOptions } from "./launcher.ts";

/**
 * A program that stays running between jobs and serves one request at a time. It calls `serveRequests`
 * (Node) or `serve` (Python), and finds each request's files in its working folder.
 */
export interface WarmProgram extends LaunchOptions {
  id: string;
  command: string[];
  /** How many one caller may have. By default one more than a lane's jobs, so that long jobs never use them all. */
  instances?: number;
  /** It is replaced after this many requests; 200 by default. */
  requestsPerProcess?: number;
  /**
   * Requests without files that load what a first job would. A new process gets them one by one, for as long as nobody
   * is waiting for it.
   */
  rehearsals?: object[];
}

/** One JSON line from a warm program. */
export type WorkerMessage =
  | { type: "ready" }
  | { type: "progress"; fraction: number }
  | { type: "result"; value: unknown }
  | { type: "refusal"; reply: ErrorReply }
  | { type: "failure"; detail: string };

/** The command for a `*.worker.ts` file, by its path from `src`. */
export function nodeCommand(path: `${string}.worker.ts`): string[] {
  return [process.execPath, join(SERVER_ROOT, "dist/workers", path.replace(/\.ts$/, ".js"))];
}

/** The command for Python glue, by its path from `src`. */
export function pythonCommand(path: `${string}.py`): string[] {
  return ["python3", sourcePath(path)];
}
