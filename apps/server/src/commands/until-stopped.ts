import type { Service } from "../service.ts";
import { unknownSettings } from "../settings.ts";

/** How long running jobs get to finish. It is under the 30 s after which Kubernetes kills a process. */
const DRAIN_MS = 25_000;

export function warnIfUnsandboxed({ sandbox }: Service): void {
  if (!sandbox.isolated) console.error("Engines run without a sandbox here. Convert only files that you trust.");
  if (sandbox.fault) console.error(sandbox.fault);
}

/** Prints the start-up warnings, waits for a signal, and lets running jobs finish. A second signal ends the process at once. */
export async function runUntilStopped(
  { service, close }: { service: Service; close(graceMs: number): Promise<void> },
  announcement: string,
): Promise<void> {
  const signalled = new Promise((resolve) => process.once("SIGTERM", resolve).once("SIGINT", resolve));
  for (const name of unknownSettings()) console.error(`${name} is not a setting, and is ignored. Check its spelling.`);
  warnIfUnsandboxed(service);
  const missing = Object.entries(service.installation.health).filter(([, { available }]) => !available);
  if (missing.length > 0) {
    console.error(`Not installed: ${missing.map(([id]) => id).join(", ")}. “filewright doctor” says how to get them.`);
  }
  console.error(announcement);
  await signalled;
  await close(DRAIN_MS);
}
