import { readFileSync } from "node:fs";
import type { ErrorReply, ToolName, Warning } from "@filewright/protocol";
import { type Browser, launch, type Page } from "puppeteer-core";
import { afterAll, beforeAll, describe, expect } from "vitest";
import { Refused } from "../../../apps/server/test/api-client.ts";
import { useServer } from "../../../apps/server/test/harness.ts";
import { toWireOptions } from "../../../packages/sdk/src/tool-options.ts";
import { CHROMIUM, launchFirefox } from "../../support/browser.ts";
import { startHost } from "./host.ts";

const LAUNCH = {
  chromium: () => launch({ ...CHROMIUM, args: [...(CHROMIUM.args ?? []), "--no-sandbox"], headless: "shell" }),
  firefox: () => launchFirefox(),
};

/** `PARITY_BROWSER=firefox` runs only that one. */
const BROWSERS = Object.keys(LAUNCH).filter((name) => name === (process.env.PARITY_BROWSER ?? name));

type Output = { name: string; path: string; variant?: string };

function outcome(outputs: Output[], warnings: Warning[]) {
  const all = outputs.map((output) => ({ ...output, content: readFileSync(output.path) }));
  return { ...all[0], outputs: all, warnings, codes: warnings.map(({ code }) => code).sort() };
}

/** Each job runs once on the server, however many browsers are compared with it. */
const serverJobs = new Map<string, Promise<ReturnType<typeof outcome>>>();

function useBackends(browserName: string, server: ReturnType<typeof useServer>) {
  let host: Awaited<ReturnType<typeof startHost>>;
  let browser: Browser;
  let page: Page;

  beforeAll(async () => {
    [host, browser] = await Promise.all([startHost(), LAUNCH[browserName]()]);
    page = await browser.newPage();
    if (process.env.PARITY_LOG) page.on("console", (message) => console.info(message.text()));
    await page.goto(host.url);
  });
  afterAll(async () => {
    await browser?.close();
    host?.close();
  });

  /** Options are the SDK's: in camelCase, with `to`. A failure throws `Refused`, which `refusal` reads. */
  async function onDevice(tool: ToolName, paths: string[], options = {}) {
    const reply = await page.evaluate((...given) => parity.run(...given), tool, paths.map(host.offer), options);
    if (reply.refusal?.cause) throw new Error(`The Worker failed: ${reply.refusal.cause}`);
    if (reply.refusal) throw new Refused(reply.refusal as ErrorReply);
    return outcome(reply.outputs, reply.warnings);
  }

  function onServer(tool: ToolName, paths: string[], options = {}) {
    const key = JSON.stringify([tool, paths, options]);
    if (!serverJobs.has(key)) {
      const job = server.run(tool, paths, toWireOptions(options));
      serverJobs.set(
        key,
        job.then(({ outputs, job }) => outcome(outputs, job.warnings)),
      );
    }
    return serverJobs.get(key);
  }

  /** What the server's inspection says of each output. */
  const factsOf = ({ outputs }: { outputs: Output[] }) =>
    Promise.all(
      outputs.map(async ({ name, path }) => {
        const { format, details, problem } = await server.upload(path);
        return { name, format, problem: problem?.code, ...details };
      }),
    );

  /** Runs a job on both, and expects the same names, facts and warnings. The caller compares the look. */
  async function onBoth(tool: ToolName, paths: string[], options = {}) {
    const [device, reference] = await Promise.all([onDevice(tool, paths, options), onServer(tool, paths, options)]);
    expect(device.codes).toEqual(reference.codes);
    const [found, expected] = await Promise.all([factsOf(device), factsOf(reference)]);
    // Codecs pad the ends of a recording differently.
    const near = expected.map((facts) =>
      facts.duration ? { ...facts, duration: expect.closeTo(facts.duration, 0.5) } : facts,
    );
    expect(found).toEqual(near);
    return { device, server: reference };
  }

  return {
    browserName,
    server,
    onDevice,
    onServer,
    onBoth,
    /** What the device says of a file when it is added. */
    inspect: (path: string) => page.evaluate((file) => parity.upload(file), host.offer(path)),
    /** The page has `parity.client`, `parity.fileAt(host().offer(path))` and `parity.save(blob, name)`. */
    page: () => page,
    host: () => host,
  };
}

/** Defines the tests once for Chromium and once for Firefox, each beside the same real server. */
export function inEachBrowser(define: (backends: ReturnType<typeof useBackends>) => void) {
  const server = useServer();
  describe.for(BROWSERS)("in %s", (name) => define(useBackends(name, server)));
}
