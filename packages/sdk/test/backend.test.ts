import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../apps/server/test/programs.ts";
import { save } from "../src/node/save.ts";
import { runTask } from "../src/tasks/run.ts";
import { stubGlobal, stubSessionStorage } from "./support/globals.ts";
import { memoryBackend } from "./support/memory-backend.ts";
import { uploaded } from "./support/tasks.ts";

const folder = scratchFolder();
const note = (name = "note.txt") => new File(["txt hello"], name);

test("a tool runs offline on a backend without a server, and its Files become results", async () => {
  stubGlobal("navigator", { onLine: false });
  const progress = [];
  const onProgress = ({ phase, fraction }) => progress.push([phase, fraction]);
  const { services } = memoryBackend({ platform: { save } });
  const { files, jobId } = await runTask(services, "convert", [note()], { to: "md", onProgress });

  const [result] = files;
  expect(progress).toContainEqual(["running", 0.5]);
  expect([result.name, result.size, jobId]).toEqual(["note.md", 9, expect.stringMatching(/./)]);
  expect(await (await result.file()).text()).toBe("TXT HELLO");
  expect(await text(await result.stream())).toBe("TXT HELLO");
  expect(result.url).toMatch(/^blob:/);
  expect(await (await fetch(result.url)).text()).toBe("TXT HELLO");
  await result.save(folder);
  expect(await readFile(join(folder, "note.md"), "utf8")).toBe("TXT HELLO");
});

test("such a result is the input of another tool", async () => {
  const { services } = memoryBackend();
  const first = await runTask(services, "convert", [note()], { to: "md" });
  const [second] = (await runTask(services, "convert", first.files, { to: "pdf" })).files;
  expect([second.name, await (await second.file()).text()]).toEqual(["note.pdf", "TXT HELLO"]);
});

test("a list's tasks have no job, their results have different ids, and clearing discards the inputs", async () => {
  const { newList, files } = memoryBackend();
  const list = newList({ options: { to: "md" } });
  list.add([note("a.txt"), note("b.txt")]);
  const states = await list.startAll();
  expect(list.summary.value).toMatchObject({ succeeded: 2, downloadable: 2 });
  expect(states.map(({ jobId }) => jobId)).toEqual([null, null]);
  expect(new Set(states.map(({ result }) => result.jobId)).size).toBe(2);
  expect(files.size).toBe(2);
  await list.clear();
  expect(files.size).toBe(0);
});

test("a cancel reaches the backend, a late result is ignored, and a retry runs again", async () => {
  const signals = [];
  const beforeEnd = async (signal) => signals.push(signal) === 1 && once(signal, "abort");
  const [task] = memoryBackend({ beforeEnd }).newList().add([note()]);
  const ended = task.start({ to: "md" });
  await expect.poll(() => task.state.value).toMatchObject({ status: "running", progress: 0.5 });
  task.cancel();
  expect([(await ended).status, signals[0].aborted]).toEqual(["cancelled", true]);
  await new Promise((resolve) => setTimeout(resolve));
  expect(task.state.value).toMatchObject({ status: "cancelled", result: null });
  expect((await task.retry()).status).toBe("succeeded");
});

test("an input that the backend has lost is given to it again", async () => {
  const { newList, files } = memoryBackend();
  const [task] = newList().add([note()]);
  await uploaded(task);
  files.clear();
  expect((await task.start({ to: "md" })).status).toBe("succeeded");
});

test("after a reload the row is back, without its result, and asks for its file", async () => {
  const storage = stubSessionStorage();
  const before = memoryBackend().newList({ storageKey: "before" });
  await before.restore();
  await before.addTask([note()]).start({ to: "md" });
  await expect
    .poll(() => String(Object.values(storage)))
    .toContain('"status":"idle","error":null,"submitted":{"to":"md"}');

  // Under another key, the new list gets only the records and not the first list's tasks.
  for (const [key, value] of Object.entries(storage)) storage[key.replace("before", "after")] = value;
  const after = memoryBackend().newList({ storageKey: "after" });
  await after.restore();
  const [task] = after.tasks.value;
  await expect
    .poll(() => task.state.value)
    .toMatchObject({ status: "idle", result: null, inputs: [{ name: "note.txt", status: "missing" }] });
  expect(after.add([note()])).toEqual([task]);
  expect((await task.start()).files[0].name).toBe("note.md");
});

test.each([false, true])("a cancel works between any two steps of a run (lost input: %s)", async (isLost) => {
  for (let steps = 0; steps < 80; steps++) {
    const { newList, files, services } = memoryBackend();
    const [task] = newList().add([note()]);
    await Promise.all([uploaded(task), services.loadRunner()]);
    if (isLost) files.clear();
    task.start({ to: "md" });
    for (let step = 0; step < steps; step++) await Promise.resolve();
    task.cancel();
    const { status } = task.state.value;
    await new Promise((resolve) => setTimeout(resolve));
    expect(task.state.value.status, `after ${steps} steps`).toBe(status);
  }
});

test("a job whose id arrives after the cancel is cancelled too", async () => {
  const { newList, runner } = memoryBackend();
  const cancelled = [];
  runner.jobs = { cancel: async (id) => cancelled.push(id) };
  runner.run = async (_request, { signal }) => {
    await once(signal, "abort");
    return { id: "late", status: "queued", progress: null, files: [], warnings: [], error: null };
  };
  const [task] = newList().add([note()]);
  task.start({ to: "md" });
  await expect.poll(() => task.state.value.status).toBe("queued");
  task.cancel();
  await new Promise((resolve) => setTimeout(resolve));
  expect([task.state.value.status, cancelled]).toEqual(["cancelled", ["late"]]);
});
