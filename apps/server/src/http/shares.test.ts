import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdir, readFile, rename, truncate } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import type { ActivityReply, HealthReply, JobOutput, JobReply } from "@filewright/protocol";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { newUser } from "../../test/accounts/users.ts";
import type { ApiClient } from "../../test/api-client.ts";
import { refusal, type TestServer, useServer } from "../../test/harness.ts";
import { program, scratchPath } from "../../test/programs.ts";
import { smallPicture } from "../../test/samples.ts";
import { WarmPool } from "../platform/sandbox/warm-pool.ts";

const PUBLIC = { FILEWRIGHT_RATE_LIMIT: "100000", FILEWRIGHT_TRUST_PROXY: "loopback" };
const ENDLESS = { name: "loop.eps", content: "%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 10 10\n{} loop\n" };

let addresses = 0;
function newCaller(server: TestServer) {
  const address = `192.0.2.${++addresses}`;
  return Object.assign(server.withHeaders({ "x-forwarded-for": address }), { address });
}

const inData = (server: TestServer, name: string) => join(server.running.service.settings.FILEWRIGHT_DATA_DIR, name);
const bytes = (size: number, name = "a.bin") => ({ name, content: randomBytes(size) });
const tar = (api: ApiClient, size: number) => api.run("archive", [bytes(size)], { format: "tar" });
const statusOf = async (api: ApiClient, { id }: JobReply) =>
  (await api.json<JobReply>("GET", `/api/jobs/${id}`)).status;

/** Sends these lines as the start of a request, and reads nothing. */
function sendRaw(server: TestServer, ...lines: string[]) {
  const socket = connect(Number(new URL(server.url).port), "127.0.0.1").on("error", () => {});
  onTestFinished(() => void socket.destroy());
  socket.write(lines.join("\r\n"));
  return socket;
}

async function beginResumable(api: ApiClient, content: Buffer) {
  const tus = { "tus-resumable": "1.0.0" };
  const created = await api.withHeaders({ ...tus, "upload-defer-length": "1" }).request("POST", "/api/tus");
  const path = created.headers.get("location") ?? "";
  const headers = { ...tus, "upload-offset": "0", "content-type": "application/offset+octet-stream" };
  return { path, reply: await fetch(api.url + path, { method: "PATCH", headers, body: new Uint8Array(content) }) };
}

describe("requests", () => {
  const server = useServer(PUBLIC);
  const post = (options: object) => refusal(newCaller(server).json("POST", "/api/jobs", { tool: "archive", options }));

  test("too many values, keys or lists are refused by name before they are validated", async () => {
    const keys = Object.fromEntries(Array.from({ length: 62_000 }, (_, index) => [`k${index}`, 0]));
    const refusals = [{ paths: Array(420_000).fill(0) }, keys, { paths: Array(22_000).fill([]) }].map(post);
    expect((await Promise.all(refusals)).map(({ params }) => params?.limit)).toEqual([
      "json_values",
      "json_keys",
      "json_lists",
    ]);
    expect((await refusal(server.json("POST", "/api/import", { url: "x".repeat(300_000) }))).params).toMatchObject({
      limit: "body_bytes",
      max: 262_144,
    });
  });

  test.each([
    [70, 1],
    [1, 20_000],
  ])("a form of %i fields of %i bytes is refused by name", async (count, size) => {
    const form = new FormData();
    for (let index = 0; index < count; index++) form.append(`f${index}`, "x".repeat(size));
    form.append("file", new Blob(["text"]), "a.txt");
    expect((await refusal(server.json("POST", "/api/upload", form))).params?.limit).toBe("form_fields");
  });

  test("a user's metadata, name and address, and the queries that read them, are bounded", async () => {
    const { supabase } = await newUser(server);
    const update = async (fields: object) => (await supabase.auth.updateUser(fields)).error?.message;
    expect(await update({ data: { one: "a".repeat(3000) } })).toBeUndefined();
    expect(await update({ data: { two: "a".repeat(3000) } })).toContain("4,096 bytes");
    expect(await update({ data: { displayName: "a".repeat(501) } })).toContain("500 characters");
    const login = { email: `${"a".repeat(300)}@example.com`, password: "correct horse 9" };
    expect((await supabase.auth.signUp(login)).error?.message).toContain("254 characters");

    const profiles = () => supabase.from("profiles");
    expect((await profiles().select(Array(300).fill("email").join())).status).toBe(413);
    expect((await profiles().select().ilike("email", "a".repeat(5000))).status).toBe(413);
    expect((await profiles().select().or(Array(5).fill("email.ilike.*a*").join())).status).toBe(413);
    expect((await profiles().select().ilike("email", "語".repeat(400))).status).toBe(200);
  });

  test("the largest real request gets through to its tool", async () => {
    const paths = Array.from({ length: 100_000 }, (_, index) => `photos/2024/summer/IMG_${index}.jpg`);
    const request = { tool: "archive", inputs: Array(100_000).fill("0".repeat(32)), options: { paths } };
    expect((await refusal(newCaller(server).json("POST", "/api/jobs", request))).code).toBe("not_found");
  });

  test("stalled bodies use up their own address's share, until they close", async () => {
    const [staller, other] = [newCaller(server), newCaller(server)];
    const head = ["POST /api/jobs HTTP/1.1", "Host: x", `X-Forwarded-For: ${staller.address}`];
    const sockets = Array.from({ length: 3 }, () =>
      sendRaw(server, ...head, "Content-Type: application/json", "Content-Length: 16777216", "", "{"),
    );
    const large = (api: ApiClient) => refusal(api.json("POST", "/api/jobs", { tool: " ".repeat(16_770_000) }));
    expect(await large(staller)).toMatchObject({ status: 429, params: { limit: "open_requests" } });
    expect((await large(other)).code).toBe("invalid_request");
    for (const socket of sockets) socket.destroy();
    await expect.poll(async () => (await large(staller)).code).toBe("invalid_request");
  });

  test("a flood of pipelined requests loses its connection", async () => {
    const requests = Array(200).fill(["GET /api/stats HTTP/1.1", "Host: x", ""]).flat();
    await once(sendRaw(server, ...requests, "").resume(), "close");
    expect((await server.request("GET", "/api/stats")).ok).toBe(true);
  });

  test("without its work folder the server is not ready, and does not blame the file", async () => {
    const work = inData(server, "work");
    await rename(work, `${work}-away`);
    onTestFinished(() => rename(`${work}-away`, work));
    const ready = await fetch(`${server.url}/api/health/ready`);
    expect([ready.status, ((await ready.json()) as HealthReply).unreachable]).toEqual([
      503,
      expect.arrayContaining(["disk"]),
    ]);
    expect((await refusal(server.upload(bytes(10)))).status).toBe(500);
  });
});

describe("time", () => {
  const server = useServer({
    ...PUBLIC,
    FILEWRIGHT_CONCURRENCY: "1",
    FILEWRIGHT_IDLE_TIMEOUT: "1s",
    FILEWRIGHT_MAX_QUEUED: "4",
  });

  test("a client that neither sends nor reads is dropped, and one that waits for its job is not", async () => {
    const caller = newCaller(server);
    const { file } = await tar(caller, 20 * 2 ** 20);
    const job = await caller.start("convert", [ENDLESS], { target_format: "pdf" });
    const events = (await caller.request("GET", `/api/jobs/${job.id}/events`)).text();
    const reader = sendRaw(server, `GET /api/download/${file} HTTP/1.1`, "Host: x", "", "");
    const body = ["POST /api/jobs HTTP/1.1", "Host: x", "Content-Type: application/json", "Content-Length: 9", "", "{"];
    // Each takes the idle time, which gives the reader's connection enough to be dropped too.
    for (const lines of [[], body, body, body]) await once(sendRaw(server, ...lines).resume(), "close");
    await once(reader.resume(), "close");
    expect(reader.bytesRead).toBeLessThan(20 * 2 ** 20);

    await caller.request("POST", `/api/jobs/${job.id}/cancel`);
    expect(await events).toContain('"cancelled"');
  });

  test("endless work holds only its caller's share of the slots and the queue, and is charged", async () => {
    const [{ api: hog }, other] = [await newUser(server), newCaller(server)];
    const start = () => hog.start("convert", [ENDLESS], { target_format: "pdf" });
    const [running, waiting] = [await start(), await start()];
    expect((await refusal(start())).params).toEqual({ limit: "own_queued_jobs", max: 2 });
    const leaving = new AbortController();
    const { filename } = await hog.upload(ENDLESS);
    fetch(`${server.url}/api/upload/${filename}/preview`, { signal: leaving.signal }).catch(() => {});

    const picture = await other.upload(await smallPicture());
    expect((await other.request("GET", `/api/upload/${picture.filename}/preview`)).ok).toBe(true);
    expect((await other.convert(await smallPicture(), "webp")).name).toBe("photo.webp");
    expect([await statusOf(hog, running), await statusOf(hog, waiting)]).toEqual(["running", "queued"]);

    leaving.abort();
    expect(
      (await server.request("GET", `/api/upload/${(await other.upload(await smallPicture())).filename}/preview`)).ok,
    ).toBe(true);
    for (const { id } of [waiting, running]) await hog.request("DELETE", `/api/jobs/${id}`);
    expect(await hog.json("GET", "/api/account/usage")).toMatchObject({ used: 1 });
  });

  test("a small video that would take days to encode is refused at the start", async () => {
    const path = scratchPath("long.mp4");
    await program([
      "ffmpeg",
      "-v",
      "error",
      "-f",
      "lavfi",
      "-i",
      "color=red:s=64x64:r=1/3600:d=36000",
      "-pix_fmt",
      "yuv420p",
      path,
    ]);
    const refused = await refusal(
      server.start("convert", [path], { target_format: "webm", frame_rate: 240, width: 1920 }),
    );
    expect(refused).toMatchObject({ status: 413, params: { limit: "job_seconds", max: 21_600 } });
  });
});

describe("short limits", () => {
  const server = useServer({ ...PUBLIC, FILEWRIGHT_MAX_JOB_TIME: "1s" });

  test("a job and a preview that run out of time name their limit, and the job is charged", async () => {
    const { api } = await newUser(server);
    const { filename } = await api.upload(ENDLESS);
    expect(await refusal(api.convert(ENDLESS, "pdf"))).toMatchObject({ code: "timeout", params: { max: 1 } });
    expect(await api.json("GET", "/api/account/usage")).toMatchObject({ used: 1 });

    server.running.service.settings.FILEWRIGHT_MAX_INSPECTION_TIME = 100;
    const preview = await refusal(api.request("GET", `/api/upload/${filename}/preview`));
    expect(preview).toMatchObject({ code: "timeout", params: { limit: "inspection_seconds", max: 0 } });
    // Converting the whole file gets longer.
    const opening = await refusal(api.json("POST", "/api/previews", { file: filename }));
    expect(opening).toMatchObject({ code: "timeout", params: { limit: "inspection_seconds", max: 1 } });
  });
});

describe("engines", () => {
  const server = useServer(PUBLIC);

  test("each embed token has warm engines of its own, and a preview uses those of the file's sender", async () => {
    const { api } = await newUser(server);
    const { key } = await api.json<{ key: string }>("POST", "/api/account/keys", { name: "host" });
    const host = server.withHeaders({ authorization: `Bearer ${key}` });
    const tokens = await Promise.all(
      [1, 2].map(() => host.json<{ token: string }>("POST", "/api/tokens", { tools: ["convert"] })),
    );
    const customers = tokens.map(({ token }) => server.withHeaders({ authorization: `Bearer ${token}` }));
    const serve = vi.spyOn(WarmPool.prototype, "serve");
    onTestFinished(() => serve.mockRestore());
    const tenants = () => new Set(serve.mock.calls.map(([tenant]) => tenant)).size;

    for (const [index, customer] of customers.entries()) {
      const { filename } = await customer.upload(await smallPicture());
      await server.request("GET", `/api/upload/${filename}/preview`);
      await customer.convert(await smallPicture(), "webp");
      expect(tenants()).toBe(index + 1);
    }
  });

  test("a history keeps every job that was charged, and the latest of the free ones", async () => {
    const [{ api }, { jobStore }] = [await newUser(server), server.running.service];
    const { job, content } = await api.run("archive", [bytes(10)], { format: "7z", password: "right" });
    const fail = async () => api.finish(await api.start("extract", [{ name: "a.7z", content }], { password: "no" }));
    const [, latest] = [await fail(), await fail()];
    await jobStore.trimHistories(Date.now() + 1, 1);
    const { entries } = await api.json<ActivityReply>("GET", "/api/account/activity");
    expect(entries.map(({ id }) => id)).toEqual([latest.id, job.id]);
  });

  test("an upload that a power cut left short is gone at the next start, and a whole one stays", async () => {
    const [short, whole] = [await server.upload(bytes(100)), await server.upload(bytes(100))];
    await truncate(inData(server, `files/${short.filename}`), 50);
    await server.running.service.files.recover();
    const stored = await readdir(inData(server, "files"));
    expect([short, whole].map(({ filename }) => stored.includes(filename))).toEqual([false, true]);
  });
});

describe("room that no row lists", () => {
  const server = useServer({ ...PUBLIC, FILEWRIGHT_MAX_CALLER_BYTES: "45000000" });

  test("a deleted result counts for as long as a download holds it open", async () => {
    const caller = newCaller(server);
    const { job, file } = await tar(caller, 20_000_000);
    const reader = sendRaw(server, `GET /api/download/${file} HTTP/1.1`, "Host: x", "", "");
    await once(reader, "readable");
    await caller.request("DELETE", `/api/jobs/${job.id}`);
    const announce = () =>
      caller.withHeaders({ "tus-resumable": "1.0.0", "upload-length": "30000000" }).request("POST", "/api/tus");
    expect((await refusal(announce())).params?.limit).toBe("storage");
    reader.destroy();
    await vi.waitFor(announce, 10_000);
  });

  test("what a preview writes is held to the quota", async () => {
    const postScript = "/f (/tmp/a) (w) file def /s 60000 string def 2000 { f s writestring } repeat {} loop";
    const caller = newCaller(server);
    const { filename } = await caller.upload({ ...ENDLESS, content: ENDLESS.content.replace("{} loop", postScript) });
    expect((await refusal(caller.request("GET", `/api/upload/${filename}/preview`))).params?.limit).toBe("storage");
  });
});

describe("storage", () => {
  const server = useServer({ ...PUBLIC, FILEWRIGHT_MAX_CALLER_BYTES: "1000000" });
  const OVER = { code: "limit_exceeded", params: { limit: "storage", max: 1_000_000 } };

  test("uploads, unfinished uploads and results count against their own caller, until they are deleted", async () => {
    const [caller, other] = [newCaller(server), newCaller(server)];
    const { job } = await tar(caller, 400_000);
    expect(await refusal(caller.upload(bytes(600_000)))).toMatchObject(OVER);
    expect(await refusal(tar(caller, 300_000))).toMatchObject(OVER);
    const { path, reply } = await beginResumable(caller, randomBytes(400_000));
    expect([reply.status, await reply.json()]).toMatchObject([413, OVER]);
    await other.upload(bytes(900_000));

    await caller.withHeaders({ "tus-resumable": "1.0.0" }).request("DELETE", path);
    await caller.request("DELETE", `/api/jobs/${job.id}`);
    await caller.upload(bytes(600_000));
  });

  test("a bundle is packed as it is read, can be resumed and used, and goes with any of its jobs", async () => {
    const caller = newCaller(server);
    const results = [await tar(caller, 100_000), await tar(caller, 100_000)];
    const before = await readdir(inData(server, "files"));
    const bundle = await caller.json<JobOutput>("POST", "/api/bundles", { files: results.map(({ file }) => file) });
    expect(await readdir(inData(server, "files"))).not.toContain(bundle.file);
    expect(before).toEqual(expect.arrayContaining(await readdir(inData(server, "files"))));

    const { content } = await caller.download(bundle);
    expect(content.length).toBe(bundle.size);
    for (const [start, end] of [
      [0, 0],
      [70_000, 150_000],
      [bundle.size - 30, bundle.size - 1],
    ] as const) {
      const part = await caller.withHeaders({ range: `bytes=${start}-${end}` }).download(bundle);
      expect(part.content.equals(content.subarray(start, end + 1))).toBe(true);
    }
    const { outputs } = await caller.finish(
      await caller.json("POST", "/api/jobs", { tool: "extract", inputs: [bundle.file] }),
    );
    expect(outputs.map(({ name }) => name).sort()).toEqual(["a (2).tar", "a.tar"]);

    await caller.request("DELETE", `/api/jobs/${results[1]?.job.id}`);
    expect((await refusal(caller.download(bundle))).code).toBe("not_found");
  });

  test("a deleted job that failed leaves neither its upload nor its name, and an account no unfinished upload", async () => {
    const { api } = await newUser(server);
    const { content } = await api.run("archive", [bytes(10)], { format: "7z", password: "right" });
    const job = await api.finish(await api.start("extract", [{ name: "divorce.7z", content }], { password: "wrong" }));
    expect(job.status).toBe("failed");
    await api.request("DELETE", `/api/jobs/${job.id}`);
    for (const name of ["filewright.db", "filewright.db-wal"]) {
      // Another process reads, because closing the database's file here would drop SQLite's lock on it.
      expect((await program(["cat", inData(server, name)])).includes("divorce")).toBe(false);
    }

    const { path } = await beginResumable(api, Buffer.from("half a diary"));
    const partial = inData(server, `partial/${path.split("/").at(-1)}`);
    expect(await readFile(partial, "utf8")).toBe("half a diary");
    await api.request("DELETE", "/api/delete-account");
    await expect(readFile(partial)).rejects.toThrow("ENOENT");
  });
});
