import { readdir, rename, symlink } from "node:fs/promises";
import { join } from "node:path";
import type { JobReply } from "@filewright/protocol";
import { expect, onTestFinished, test } from "vitest";
import { TestServer } from "../../../test/harness.ts";
import { speech } from "../../../test/media.ts";
import { scratchFolder, scratchPath } from "../../../test/programs.ts";
import { readSettings } from "../../settings.ts";

async function serve(settings: Record<string, string>) {
  const server = await new TestServer().open(settings);
  onTestFinished(() => server.close());
  return server;
}

test("two jobs share the first fetch of a model, which then also serves from a folder", async () => {
  const engines = scratchFolder();
  await symlink(join(readSettings().FILEWRIGHT_ENGINES_DIR, "python"), join(engines, "python"));
  const fresh = await serve({
    FILEWRIGHT_ENGINES_DIR: engines,
    // The link to the Python environment leads out of the sandbox.
    FILEWRIGHT_SANDBOX: "off",
    FILEWRIGHT_CONCURRENCY: "2",
    FILEWRIGHT_WHISPER_MODEL: "openai/whisper-tiny",
  });
  const voice = await speech("Good morning. The weather is very nice today.");

  const transcribe = async () => {
    const job = await fresh.start("transcribe", [voice]);
    const events = await (await fresh.request("GET", `/api/jobs/${job.id}/events`)).text();
    expect(events).toContain('"stage":"fetching_model"');
    expect(await fresh.json<JobReply>("GET", `/api/jobs/${job.id}`)).toMatchObject({ status: "succeeded" });
  };
  await Promise.all([transcribe(), transcribe()]);
  const models = join(engines, "models");
  expect((await readdir(models)).filter((name) => !name.endsWith(".lock"))).toEqual(["openai--whisper-tiny"]);

  const folder = scratchPath("model");
  await rename(join(models, "openai--whisper-tiny"), folder);
  const offline = await serve({ FILEWRIGHT_WHISPER_MODEL: folder });
  expect((await offline.run("transcribe", [voice], { language: "en" })).content.toString()).toMatch(/good morning/i);
});
