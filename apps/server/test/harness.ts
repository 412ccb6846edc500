import { afterAll, beforeAll } from "vitest";
import { type RunningServer, startServer } from "../src/server.ts";
import { readSettings } from "../src/settings.ts";
import { ApiClient } from "./api-client.ts";
import { scratchFolder } from "./programs.ts";

export { refusal, type TestFile } from "./api-client.ts";

/** Settings for a server of a test's own. FILEWRIGHT_LOG_LEVEL=debug shows what failing engines print. */
export function testEnvironment(settings: Record<string, string> = {}) {
  return {
    PORT: "0",
    FILEWRIGHT_DATA_DIR: scratchFolder(),
    FILEWRIGHT_ENGINES_DIR: process.env.FILEWRIGHT_ENGINES_DIR,
    FILEWRIGHT_LOG_LEVEL: process.env.FILEWRIGHT_LOG_LEVEL ?? "error",
    FILEWRIGHT_RATE_LIMIT: "off",
    ...settings,
  };
}

/** The real server, in the test's process, with a client for it. */
export class TestServer extends ApiClient {
  running!: RunningServer;

  constructor() {
    super("");
  }

  async open(settings: Record<string, string> = {}) {
    this.running = await startServer(readSettings(testEnvironment(settings)));
    this.url = this.running.url;
    return this;
  }

  close() {
    return this.running.close();
  }
}

/** A server for the tests of the calling file or `describe` block. */
export function useServer(settings: Record<string, string> | (() => Record<string, string>) = {}) {
  const server = new TestServer();
  beforeAll(async () => {
    await server.open(typeof settings === "function" ? settings() : settings);
  });
  afterAll(() => server.close());
  return server;
}
