import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { startServer } from "../../../apps/server/src/server.ts";
import { readSettings } from "../../../apps/server/src/settings.ts";

/** Starts the real server for the tests in the browser, on another origin than their page. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const folder = await mkdtemp(join(tmpdir(), "fw-widgets-"));
  const server = await startServer(
    readSettings({
      PORT: "0",
      FILEWRIGHT_DATA_DIR: folder,
      FILEWRIGHT_ENGINES_DIR: process.env.FILEWRIGHT_ENGINES_DIR,
      FILEWRIGHT_LOG_LEVEL: "error",
      FILEWRIGHT_RATE_LIMIT: "off",
    }),
  );
  project.provide("serverUrl", server.url);
  return async () => {
    await server.close();
    await rm(folder, { recursive: true, force: true });
  };
}
