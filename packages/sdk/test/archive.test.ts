import { expect, test } from "vitest";
import { useServer } from "../../../apps/server/test/harness.ts";
import { program, scratchPath } from "../../../apps/server/test/programs.ts";
import { createClient } from "../src/node.ts";
import { stubSessionStorage } from "./support/globals.ts";

const server = useServer();

test("an empty folder may be given as an input or as an option, and the files keep their own paths", async () => {
  const inputs = [
    { content: new Blob(), path: "trip/raw/" },
    { content: new Blob(["a"]), path: "trip/a.txt" },
    { content: new Blob(), path: "trip/empty.txt" },
  ];
  const { files } = await createClient({ baseUrl: server.url }).archive(inputs, { folders: ["trip/2027"] });
  const path = scratchPath("trip.zip");
  await files[0].save(path);
  const entries = (await program(["bsdtar", "-tf", path])).trim().split("\n");
  expect(entries.filter((entry) => entry !== "trip/").sort()).toEqual([
    "trip/2027/",
    "trip/a.txt",
    "trip/empty.txt",
    "trip/raw/",
  ]);
});

test("a reload before the job's reply gets the same job, with the files' dates", async () => {
  const storage = stubSessionStorage();
  let jobId: string | undefined;
  async function withoutJobReply(...request) {
    const response = await fetch(...request);
    if (!response.url.endsWith("/api/jobs")) return response;
    jobId = (await response.json()).id;
    return new Promise(() => {});
  }
  const before = createClient({ baseUrl: server.url, fetch: withoutJobReply }).taskList("archive", {
    storageKey: "first-page",
  });
  await before.restore();
  void before.addTask([new File(["a"], "a.txt", { lastModified: Date.UTC(2019, 5, 15) })]).start();
  await expect.poll(() => jobId).toBeDefined();
  await expect.poll(() => String(Object.values(storage))).toContain("idempotencyKey");

  // Under another key, the new list gets only the records and not the first list's files.
  for (const [key, value] of Object.entries(storage)) storage[key.replace("first-page", "second-page")] = value;
  const after = createClient({ baseUrl: server.url }).taskList("archive", { storageKey: "second-page" });
  await after.restore();
  const [task] = after.tasks.value;
  await expect.poll(() => task.state.value).toMatchObject({ status: "succeeded", jobId });
  const path = scratchPath("dated.zip");
  await task.state.value.files[0].save(path);
  expect(await program(["bsdtar", "-tvf", path])).toMatch(/ 2019 a\.txt/);
});
