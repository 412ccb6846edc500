import { once } from "node:events";
import { startServer } from "../server.ts";
import { readSettings } from "../settings.ts";

const DRAIN_MS = 25_000;

export async function serve(): Promise<void> {
  const settings = readSettings();
  const server = await startServer(settings);
  const { sandbox, installation } = server.service;

  if (!sandbox.isolated) console.error("Engines run without a sandbox here. Convert only files that you trust.");
  const missing = Object.entries(installation.health).filter(([, { available }]) => !available);
  if (missing.length > 0) {
    console.error(`Not installed: ${missing.map(([id]) => id).join(", ")}. “filewright setup” installs them.`);
  }
  console.error(`Filewright is ready at ${settings.FILEWRIGHT_PUBLIC_URL ?? server.url}`);

  await Promise.race([once(process, "SIGTERM"), once(process, "SIGINT")]);
  await server.close(DRAIN_MS);
}
