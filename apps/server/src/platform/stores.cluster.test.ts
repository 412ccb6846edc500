import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, request as httpRequest } from "node:http";
import type { HealthReply, JobOutput, JobReply, StatsReply, UploadReply } from "@filewright/protocol";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { refusal } from "../../test/api-client.ts";
import { startStores } from "../../test/cluster.ts";
import { encrypted, pdfOfWords } from "../../test/pdf.ts";
import { freePort } from "../../test/postgres.ts";
import { enginesOf, killIfAlive } from "../../test/processes.ts";
import { BRIEF_OPTIONS, longVideo, SLOW_OPTIONS, secondsOf, smallPicture } from "../../test/samples.ts";
import { FILEWRIGHT, ServerProcess } from "../../test/server-process.ts";
import { expectSignInAnswers } from "../../test/sign-in-answers.ts";
import { ALLOWED, answer, startSite } from "../../test/site.ts";
import { testStores } from "../../test/store-contract.ts";
import { TestServer } from "../../test/test-server.ts";

const MIB = 2 ** 20;

let stores: Awaited<ReturnType<typeof startStores>>;
let video: string;
const nodes: ServerProcess[] = [];

beforeAll(async () => {
  [stores, video] = await Promise.all([startStores(), longVideo()]);
});
afterEach(() => Promise.all(nodes.splice(0).map((node) => node.stop())));
afterAll(() => stores?.stop());

function open(settings: Record<string, string>, ...command: string[]) {
  const node = new ServerProcess(settings, [...FILEWRIGHT, ...command]);
  nodes.push(node);
  return node.open();
}

const twoApiNodes = (settings: Record<string, string>) =>
  Promise.all([open(settings, "serve", "--no-worker"), open(settings, "serve", "--no-worker")]);
const encodersOf = ({ pid }: ServerProcess) => enginesOf(pid, /^ffmpeg /);
const read = (api: ServerProcess, { id }: JobReply) => api.json<JobReply>("GET", `/api/jobs/${id}`);

describe("Postgres, S3 and BullMQ", () => testStores(() => stores.newCluster()));

test("a drive's sign-in is left on one node and collected on another, and the oldest gives way", async () => {
  const [one, other] = await twoApiNodes(await stores.newCluster());
  await expectSignInAnswers(one, other);
});

test("a retry that races on another node makes no second job, and one node sends the webhook", async () => {
  const settings = { ...(await stores.newCluster()), FILEWRIGHT_ALLOWED_HOSTS: ALLOWED };
  const [apis] = await Promise.all([twoApiNodes(settings), open(settings, "worker")]);
  const receiver = await startSite(ALLOWED, { "/": answer(204) });
  const inputs = [(await apis[0].upload(await smallPicture())).filename];
  const request = { tool: "convert", inputs, options: { target_format: "gif" }, webhook_url: receiver.origin };
  const create = (api: ServerProcess) =>
    api.withHeaders({ "idempotency-key": "k" }).json<JobReply>("POST", "/api/jobs", request);

  const jobs = await Promise.all([...apis, ...apis].map(create));
  expect(new Set(jobs.map(({ id }) => id)).size).toBe(1);
  await expect.poll(() => receiver.asked).not.toEqual([]);
  expect((await apis[1].json<StatsReply>("GET", "/api/stats")).total_conversions).toBe(1);
  await Promise.all(nodes.map((node) => node.stop("SIGTERM")));
  expect(receiver.asked).toEqual(["/"]);
});

test("a result is delivered to a presigned URL of a real S3 server, which checks its signature", async () => {
  const settings = { ...(await stores.newCluster()), FILEWRIGHT_ALLOWED_HOSTS: "127.0.0.1" };
  const api = await new TestServer().open(settings);
  onTestFinished(() => api.close());
  const inputs = [(await api.upload(await smallPicture())).filename];
  async function deliverAs(type: string) {
    const deliver_to = await stores.presign("probe", "avatar.gif", type);
    const request = { tool: "convert", inputs, options: { target_format: "gif" }, deliver_to };
    return api.finish(await api.json<JobReply>("POST", "/api/jobs", request));
  }
  expect((await deliverAs("image/png")).params).toMatchObject({ status: 403, storage_code: "SignatureDoesNotMatch" });
  const [output] = (await deliverAs("image/gif")).outputs;
  expect(Buffer.from(await stores.read("probe", "avatar.gif"))).toEqual((await api.download(output)).content);
});

test("no job is lost or charged twice when a worker, an API node and Redis die", async () => {
  const settings = { ...(await stores.newCluster()), FILEWRIGHT_CONCURRENCY: "1" };
  const [[doomedApi, api], workers] = await Promise.all([
    twoApiNodes(settings),
    Promise.all([open(settings, "worker"), open(settings, "worker")]),
  ]);
  const jobs = [];
  for (const node of [doomedApi, api, doomedApi, api]) jobs.push(await node.start("convert", [video], BRIEF_OPTIONS));

  await expect.poll(() => encodersOf(workers[0]).length, { interval: 10 }).toBeGreaterThan(0);
  await workers[0].stop();
  await doomedApi.stop();
  await stores.restartRedis(async () => {
    await expect.poll(async () => (await api.json<HealthReply>("GET", "/api/health")).unreachable).toEqual(["queue"]);
    expect((await fetch(`${api.url}/api/health/ready`)).status).toBe(503);
    jobs.push(await api.start("convert", [video], BRIEF_OPTIONS));
  });

  const lengths = [];
  for (const job of jobs) {
    const { outputs } = await api.finish(job);
    for (const output of outputs) lengths.push(Math.round(await secondsOf((await api.download(output)).path)));
  }
  expect(lengths).toEqual([20, 20, 20, 20, 20]);
  expect((await api.json<StatsReply>("GET", "/api/stats")).total_conversions).toBe(5);
  for (const { id } of jobs) await api.request("DELETE", `/api/jobs/${id}`);
  await expect.poll(() => stores.objectsIn(settings.S3_BUCKET)).toEqual([]);
});

test("a limited worker takes only its own jobs, and a dead worker's job goes to the next", async () => {
  const settings = await stores.newCluster();
  const [api, doomed] = await Promise.all([
    open(settings, "serve", "--no-worker"),
    open(settings, "worker", "--only", "media"),
  ]);
  const picture = await api.start("convert", [await smallPicture()], { target_format: "webp" });
  const film = await api.start("convert", [video], BRIEF_OPTIONS);
  await expect.poll(() => encodersOf(doomed).length, { interval: 10 }).toBeGreaterThan(0);
  for (const pid of encodersOf(doomed)) killIfAlive(pid, "SIGSTOP");
  expect((await read(api, picture)).status).toBe("queued");

  await doomed.stop();
  const port = await freePort();
  const next = await open(settings, "worker", "--port", String(port));
  expect(await (await fetch(`http://127.0.0.1:${port}/api/health`)).json()).toMatchObject({ ready: true });
  expect([(await api.finish(picture)).status, (await api.finish(film)).status]).toEqual(["succeeded", "succeeded"]);
  expect(await next.stop("SIGTERM")).toBe(0);
});

test("progress, cancelling and expiry work across nodes", async () => {
  const settings = { ...(await stores.newCluster()), FILEWRIGHT_RETENTION: "8s" };
  const [[one, other], worker] = await Promise.all([twoApiNodes(settings), open(settings, "worker")]);
  const job = await one.start("convert", [video], SLOW_OPTIONS);
  const events = (await other.request("GET", `/api/jobs/${job.id}/events`)).text();
  await expect.poll(async () => (await read(other, job)).progress ?? 0).toBeGreaterThan(0);
  await one.request("POST", `/api/jobs/${job.id}/cancel`);
  expect(await events).toMatch(/"running".*"cancelled"/s);
  await expect.poll(() => encodersOf(worker)).toEqual([]);
  await expect.poll(() => stores.objectsIn(settings.S3_BUCKET)).toEqual([]);
});

test("an upload resumes on another node, and the rate limit is shared", async () => {
  const settings = { ...(await stores.newCluster()), FILEWRIGHT_RATE_LIMIT: "20" };
  const [one, other] = await Promise.all([open(settings, "serve"), open(settings, "serve")]);
  const content = randomBytes(11 * 2 ** 20);
  const tus = (node: ServerProcess, method: string, path: string, headers: object, body?: Buffer) =>
    fetch(node.url + path, { method, headers: { "tus-resumable": "1.0.0", ...headers }, body });
  const created = await tus(one, "POST", "/api/tus", { "upload-length": content.length });
  const path = created.headers.get("location") ?? "";
  const send = (node: ServerProcess, start: number, end?: number) =>
    tus(
      node,
      "PATCH",
      path,
      { "upload-offset": start, "content-type": "application/offset+octet-stream" },
      content.subarray(start, end),
    );

  await send(one, 0, 3_000_000);
  await send(other, Number((await tus(other, "HEAD", path, {})).headers.get("upload-offset")));
  const { filename } = await one.json<UploadReply>("GET", `/api/upload/${path.split("/").at(-1)}`);
  expect(await stores.objectsIn(settings.S3_BUCKET)).toEqual([`files/${filename}`]);
  const { outputs } = await other.finish(
    await one.json("POST", "/api/jobs", { tool: "archive", inputs: [filename], options: { format: "tar" } }),
  );
  const tar = await other.download(outputs[0] ?? expect.fail("no output"));
  expect(tar.content.includes(content)).toBe(true);

  const exhaust = async () => {
    for (let round = 0; round < 11; round++) for (const node of [one, other]) await node.request("GET", "/api/stats");
  };
  expect((await refusal(exhaust())).code).toBe("rate_limited");
  await stores.restartRedis(async () => {
    for (const node of [one, other])
      await expect.poll(async () => (await fetch(`${node.url}/api/stats`)).status, { interval: 1 }).toBe(429);
  });
});

// Cloudflare R2 refuses a file whose parts differ in size, other than a shorter last one.
test.each([
  { known: "at once", maxBytes: 20 * 2 ** 30, partBytes: 8 * MIB },
  { known: "at the end", maxBytes: 100_000 * MIB, partBytes: 10 * MIB },
])("a cut upload whose size is known $known is stored in equal parts", async ({ known, maxBytes, partBytes }) => {
  const settings = await stores.newCluster();
  const parts: Record<string, number[]> = { resumable: [], stored: [] };
  const recorder = createServer((request, response) => {
    const { method, headers, url = "" } = request;
    const number = Number(/partNumber=(\d+)/.exec(url)?.[1]);
    const sizes = parts[url.includes("/files/") ? "stored" : "resumable"] ?? [];
    if (number) sizes[number - 1] = Number(headers["content-length"]);
    const onward = httpRequest(settings.S3_ENDPOINT + url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    request.pipe(onward.on("error", () => response.destroy()));
  });
  const port = await freePort();
  await once(recorder.listen(port, "127.0.0.1"), "listening");
  onTestFinished(() => recorder.close().closeAllConnections());
  const through = { S3_ENDPOINT: `http://127.0.0.1:${port}`, FILEWRIGHT_MAX_UPLOAD_BYTES: String(maxBytes) };
  const { url } = await open({ ...settings, ...through }, "serve", "--no-worker");

  const content = randomBytes(27 * MIB);
  const tus = { "tus-resumable": "1.0.0", "content-type": "application/offset+octet-stream" };
  const send = (method: string, path: string, headers: object, body?: Buffer) =>
    fetch(url + path, { method, headers: { ...tus, ...headers }, body });
  const length = { "upload-length": content.length };
  const created = await send("POST", "/api/tus", known === "at once" ? length : { "upload-defer-length": 1 });
  const path = created.headers.get("location") ?? "";
  const offset = async () => Number((await send("HEAD", path, {})).headers.get("upload-offset"));

  const cut = httpRequest(url + path, { method: "PATCH", headers: { ...tus, "upload-offset": 0 } }).on(
    "error",
    () => {},
  );
  await new Promise((sent) => cut.write(content.subarray(0, partBytes + 6 * MIB), sent));
  await expect.poll(() => parts.resumable).not.toEqual([]);
  cut.destroy();
  let start = await offset();
  await send("PATCH", path, { "upload-offset": start }, content.subarray(start, 2 * partBytes + 6 * MIB));
  start = await offset();
  const last = { "upload-offset": start, ...(known === "at the end" && length) };
  expect((await send("PATCH", path, last, content.subarray(start))).status).toBe(204);

  const inPartsOf = (size: number) => [...Array(Math.floor(content.length / size)).fill(size), content.length % size];
  expect(parts).toEqual({ resumable: inPartsOf(partBytes), stored: inPartsOf(5 * MIB) });
  expect(content.equals(await stores.read(settings.S3_BUCKET, `files/${path.split("/").at(-1)}`))).toBe(true);
});

test("a caller with nothing running gets a worker's spare slot, and stores only their quota", async () => {
  const limits = {
    FILEWRIGHT_CONCURRENCY: "1",
    FILEWRIGHT_TRUST_PROXY: "loopback",
    FILEWRIGHT_MAX_CALLER_BYTES: "500000",
  };
  const settings = { ...(await stores.newCluster()), ...limits };
  const [api] = await Promise.all([open(settings, "serve", "--no-worker"), open(settings, "worker")]);
  const endless = () =>
    api.start("convert", [{ name: "loop.ps", content: "%!PS\n{} loop\n" }], { target_format: "pdf" });
  const held = [await endless(), await endless()];

  const other = api.withHeaders({ "x-forwarded-for": "192.0.2.1" });
  const pack = () => other.run("archive", [{ name: "a.bin", content: randomBytes(100_000) }], { format: "tar" });
  const results = await Promise.all([pack(), pack()]);
  expect(await Promise.all(held.map(async (job) => (await read(api, job)).status))).toEqual(["running", "queued"]);

  const bundle = await other.json<JobOutput>("POST", "/api/bundles", { files: results.map(({ file }) => file) });
  expect((await other.download(bundle)).content.length).toBe(bundle.size);
  expect((await refusal(other.upload({ name: "a.bin", content: randomBytes(400_000) }))).params?.limit).toBe("storage");
  for (const { id } of [...held, ...results.map(({ job }) => job)]) await api.request("DELETE", `/api/jobs/${id}`);
  expect((await refusal(other.download(bundle))).code).toBe("not_found");
  expect(await stores.objectsIn(settings.S3_BUCKET)).toEqual([]);
});

test("an account made on one node works on the other", async () => {
  const settings = await stores.newCluster();
  const [one, other] = await twoApiNodes(settings);
  const { supabase } = await one.json<{ supabase: { anon_key: string } }>("GET", "/api/config");
  const { access_token } = await one
    .withHeaders({ apikey: supabase.anon_key })
    .json<{ access_token: string }>("POST", "/auth/v1/signup", { email: "ada@example.com", password: "long enough" });
  const account = other.withHeaders({ authorization: `Bearer ${access_token}` });
  const job = await account.start("archive", [await smallPicture()]);
  expect((await refusal(read(one, job))).code).toBe("not_found");
  const headers = {
    "tus-resumable": "1.0.0",
    "upload-length": "99",
    "content-type": "application/offset+octet-stream",
  };
  const begun = await fetch(`${one.url}/api/tus`, {
    method: "POST",
    headers: { ...headers, authorization: `Bearer ${access_token}` },
    body: "half a diary",
  });
  expect(begun.headers.get("upload-offset")).toBe("12");
  expect((await account.request("DELETE", "/api/delete-account")).ok).toBe(true);
  expect(await stores.objectsIn(settings.S3_BUCKET)).toEqual([]);
});

test("two nodes that open a file at once store one preview, which both serve and which goes with the file", async () => {
  const settings = await stores.newCluster();
  const apis = await twoApiNodes(settings);
  const { filename } = await apis[0].upload(await encrypted(await pdfOfWords(["One", "Two"]), "secret"));
  const request = { file: filename, password: "secret" };
  const [preview, same] = await Promise.all(apis.map((api) => api.json("POST", "/api/previews", request)));
  expect(same).toEqual(preview);
  expect((await stores.objectsIn(settings.S3_BUCKET)).sort()).toEqual(
    [`files/${filename}`, `files/${preview.id}`].sort(),
  );
  const page = (api: ServerProcess) => api.request("GET", `/api/previews/${preview.id}/pages/2?width=100`);
  for (const api of apis) expect((await page(api)).headers.get("content-type")).toBe("image/jpeg");

  await apis[1].request("DELETE", `/api/upload/${filename}`);
  expect(await stores.objectsIn(settings.S3_BUCKET)).toEqual([]);
  expect((await refusal(page(apis[0]))).code).toBe("not_found");
});
