import { randomBytes } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { PassThrough, Readable } from "node:stream";
import { buffer, text } from "node:stream/consumers";
import { Upload } from "@tus/server";
import { afterAll, beforeAll, expect, test } from "vitest";
import { jobReply, jobReplyText } from "../src/jobs/job-reply.ts";
import { removeJob } from "../src/jobs/remove-job.ts";
import { submitJob } from "../src/jobs/submit-job.ts";
import { readStats } from "../src/jobs/usage.ts";
import type { Token } from "../src/platform/caller.ts";
import type { JobRow } from "../src/platform/database/tables.ts";
import { newId } from "../src/platform/ids.ts";
import { openService, type Service } from "../src/service.ts";
import { readSettings } from "../src/settings.ts";
import { testEnvironment } from "./harness.ts";
import { scratchPath } from "./programs.ts";

const SUCCESS = { outputs: [], expiresAt: 0, warnings: [], timings: { queue: 0, engine: 61_000, verify: 0 } };

/** The tests that every implementation of the storage, the database and the queue must pass. */
export function testStores(settings: () => Promise<Record<string, string>>) {
  let service: Service;
  beforeAll(async () => {
    service = await openService(readSettings(testEnvironment({ ...(await settings()), FILEWRIGHT_CONCURRENCY: "1" })));
  });
  afterAll(() => service.close());

  async function newJob(key: string, token?: Token) {
    const { id } = await service.uploads.store(randomBytes(8).toString("hex"), "a.bin", { key }, (path) =>
      writeFile(path, ""),
    );
    return submitJob(
      service,
      { tool: "archive", inputs: [id], options: { password: "open sesame" } },
      { key, token },
      new AbortController().signal,
    );
  }

  test("a token's quota holds for parallel requests, and deleting its jobs frees nothing", async () => {
    const token = { id: newId(), expiresAt: Date.now(), tools: ["archive" as const], subject: "ann", max_jobs: 2 };
    const outcomes = await Promise.allSettled(Array.from({ length: 6 }, () => newJob("quota", token)));
    const jobs = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value : []));
    expect(jobs).toMatchObject([{ subject: "ann" }, { subject: "ann" }]);
    for (const { id } of jobs) await removeJob(service, id);
    await expect(newJob("quota", token)).rejects.toMatchObject({ code: "out_of_credits" });
  });

  test.each([0, 1000, 12 * 2 ** 20])("storage keeps %i bytes, and forgets them", async (size) => {
    const { storage } = service.files;
    const [id, content, path, staged] = [`id${size}`, randomBytes(size), scratchPath("in"), scratchPath("out")];
    await writeFile(path, content);
    await storage.put(id, path);
    await storage.stage(id, staged);
    expect(content.equals(await readFile(staged))).toBe(true);
    if (size > 0) expect(await buffer(await storage.read(id, { start: 5, end: 9 }))).toEqual(content.subarray(5, 10));

    await service.files.removeOrphans(Date.now() - 60_000);
    expect((await buffer(await storage.read(id))).length).toBe(size);
    await service.files.removeOrphans(Number.POSITIVE_INFINITY);
    await expect(storage.read(id)).rejects.toMatchObject({ code: "not_found" });
    await expect(storage.stage(id, scratchPath("gone"))).rejects.toMatchObject({ code: "not_found" });
  });

  test("an unfinished upload is removed once it is idle, but not during a long write", async () => {
    const { resumable, database } = service;
    const upload = new Upload({ id: newId(), size: 99, offset: 0 });
    await resumable.admit(upload, { key: "ip:slow" });
    await resumable.create(upload);
    await database.updateTable("partial_uploads").set({ touched_at: 0 }).execute();
    const touchedAt = async () => (await database.selectFrom("partial_uploads").selectAll().execute())[0]?.touched_at;
    const content = new PassThrough();
    const written = resumable.write(content, upload.id, 0);
    content.write("half");
    await expect.poll(touchedAt).toBeGreaterThan(0);
    await resumable.removeAbandoned(1);
    content.end();
    expect(await written).toBe(4);
    expect((await resumable.getUpload(upload.id)).offset).toBe(4);

    await resumable.removeAbandoned(Date.now() + 1);
    expect(await touchedAt()).toBeUndefined();
    await resumable.admit(upload, { key: "ip:slow" });
    await expect(resumable.getUpload(upload.id)).rejects.toMatchObject({ status_code: 404 });
  });

  test("of two attempts only the later can finish, and the job is charged once", async () => {
    const { jobStore, database } = service;
    const { id, secrets } = await newJob("user:twice");
    const attempts = [await jobStore.claim(id), await jobStore.claim(id)].flatMap((job) => job ?? []);
    const outcomes = await Promise.all([...attempts, ...attempts].map((attempt) => jobStore.succeed(attempt, SUCCESS)));
    expect([outcomes[0], outcomes[2], outcomes.filter(Boolean).length]).toEqual([false, false, 1]);

    expect(await database.selectFrom("usage").select(["jobs", "credits"]).execute()).toEqual([{ jobs: 1, credits: 2 }]);
    expect(await readStats(database)).toEqual({ total_conversions: 1, total_tb: 0 });
    expect([typeof secrets, (await jobStore.find(id))?.secrets]).toEqual(["string", null]);
    expect(await jobStore.claim(id)).toBeUndefined();
  });

  test.each([0, 500, 1001])("a job's %i outputs are listed whole and in order", async (count) => {
    const { id } = await newJob(`user:lists-${count}`);
    await service.jobStore.claim(id);
    const outputs = Array.from({ length: count }, (_, size) => ({ id: newId(), name: `"${size}"`, size, mime: "" }));
    await service.jobStore.succeed({ id, attempts: 1 }, { ...SUCCESS, outputs });
    const job = (await service.jobStore.find(id)) as JobRow;
    const reply = JSON.parse(await text(Readable.from(jobReplyText(service.jobStore, job))));
    expect(reply.outputs).toEqual(outputs.map(({ id, name, size }) => ({ file: id, name, size })));
    expect(reply).toEqual(await jobReply(service.jobStore, job));
  });

  test("of the options of a job that has ended, only the format is kept", async () => {
    const { id } = await newJob("user:fills");
    const options = JSON.stringify({ fields: { name: "Ada" }, text: "Private", paths: ["a.bin"], format: "zip" });
    await service.database.updateTable("jobs").set({ options }).where("id", "=", id).execute();
    await service.jobStore.cancel(id);
    expect((await service.jobStore.find(id))?.options).toBe('{"format":"zip"}');
  });

  test("a cancelled job cannot succeed, and its listeners hear of it", async () => {
    const { id } = await newJob("user:cancels");
    const heard: string[] = [];
    service.events.subscribe(id, (status) => heard.push(status));
    await service.jobStore.claim(id);
    await service.jobStore.cancel(id);
    expect(await service.jobStore.succeed({ id, attempts: 1 }, SUCCESS)).toBe(false);
    expect(heard).toEqual(["running", "cancelled"]);
  });

  test("the queue runs each job once, lets callers take turns, and a busy lane does not hold up the other", async () => {
    const ran: string[] = [];
    let release = () => {};
    const blocked = new Promise<void>((resolve) => {
      release = resolve;
    });
    const add = (id: string, priority: number, cost: "light" | "heavy") =>
      service.queue.add({ id, caller: id.slice(0, 3), priority, cost, topic: "test" });
    await add("t-long", 0, "heavy");
    for (const id of ["t-a0", "t-a1", "t-a2", "t-a1", "t-b0"]) await add(id, Number(id.at(-1)), "light");
    service.queue.work(
      async (id) => {
        if (id === "t-long") await blocked;
        if (id.startsWith("t-")) ran.push(id);
      },
      ["test"],
    );
    await expect.poll(() => ran).toEqual(["t-a0", "t-b0", "t-a1", "t-a2"]);
    release();
    await expect.poll(() => ran.at(-1)).toBe("t-long");
  });
}
