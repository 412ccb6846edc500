import { setFlagsFromString } from "node:v8";
import { startServer } from "../server.ts";
import { readSettings, StartError } from "../settings.ts";
import { runUntilStopped } from "./until-stopped.ts";

export async function serve({ worker }: { worker: boolean }): Promise<void> {
  const settings = readSettings();
  if (!worker && !settings.REDIS_URL) throw new StartError("--no-worker needs REDIS_URL, or no job would ever run.");
  const server = await startServer(settings, worker ? undefined : []);
  // Most of a job's code runs once for each job, so V8 would otherwise interpret it for the first hundreds of jobs.
  for (const flag of ["--always-sparkplug", "--no-lazy-feedback-allocation"]) setFlagsFromString(flag);
  await runUntilStopped(server, `Filewright is ready at ${settings.FILEWRIGHT_PUBLIC_URL ?? server.url}`);
}
