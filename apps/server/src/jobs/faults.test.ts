import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { JobReply, StatsReply } from "@filewright/protocol";
import { afterEach, beforeAll, expect, test } from "vitest";
import { refusal } from "../../test/api-client.ts";
import { enginesOf, killIfAlive, sandboxesIn } from "../../test/processes.ts";
import { BRIEF_OPTIONS, longVideo, SLOW_OPTIONS, secondsOf, smallPicture } from "../../test/samples.ts";
import { FILEWRIGHT, ServerProcess } from "../../test/server-process.ts";

let video: string;
let server: ServerProcess;

beforeAll(async () => {
  video = await longVideo();
});
afterEach(() => server.stop());

async function open(settings: Record<string, string> = {}, command?: string[]) {
  server = new ServerProcess(settings, command);
  await server.open();
}

/** Starts the server with a mount that only it sees. */
function serveAfter(mount: string) {
  return ["unshare", "--map-root-user", "--mount", "sh", "-c", `${mount} && exec "$@"`, "sh", ...FILEWRIGHT, "serve"];
}

const inData = (folder: string) => join(server.settings.FILEWRIGHT_DATA_DIR, folder);
const encoders = () => enginesOf(server.pid, /^ffmpeg /);
const untilEncoding = () => expect.poll(() => encoders().length, { interval: 10 }).toBeGreaterThan(0);

test("after kill -9, running and queued jobs finish once, and what was left behind is swept", async () => {
  await open({ FILEWRIGHT_CONCURRENCY: "1" });
  const running = await server.start("convert", [video], BRIEF_OPTIONS);
  await untilEncoding();
  for (const pid of encoders()) killIfAlive(pid, "SIGSTOP");
  const queued = await server.start("convert", [video], { ...BRIEF_OPTIONS, trim_end: 2, password: "open sesame" });
  await server.stop();
  await expect.poll(() => sandboxesIn(server.settings.FILEWRIGHT_DATA_DIR)).toEqual([]);
  expect(await readFile(inData("filewright.db-wal"), "latin1")).not.toContain("open sesame");
  await writeFile(inData("files/orphan"), "half a result");

  await server.open();
  const lengths = [];
  for (const job of [running, queued]) {
    const { outputs } = await server.finish(job);
    for (const output of outputs) lengths.push(Math.round(await secondsOf((await server.download(output)).path)));
  }
  expect(lengths).toEqual([20, 2]);
  expect((await server.json<StatsReply>("GET", "/api/stats")).total_conversions).toBe(2);
  await expect.poll(async () => (await readdir(inData("files"))).length).toBe(2);
});

test("a job that keeps killing its engine fails after three attempts, and a dead warm engine is replaced", async () => {
  await open();
  const job = await server.start("convert", [video], SLOW_OPTIONS);
  const killed = new Set<number>();
  const killer = setInterval(() => {
    for (const pid of encoders()) killIfAlive(pid, killed.add(pid) && "SIGKILL");
  }, 50);
  const { status, code } = await server.finish(job).finally(() => clearInterval(killer));
  expect([status, code, killed.size]).toEqual(["failed", "conversion_failed", 3]);
  expect(await (await server.request("GET", "/api/metrics")).text()).toContain(
    'filewright_job_failures_total{tool="convert",engine="ffmpeg",code="conversion_failed"} 1',
  );

  await server.convert(await smallPicture(), "webp");
  const warm = enginesOf(server.pid, /\.worker\.js/);
  expect(warm).not.toEqual([]);
  for (const pid of warm) killIfAlive(pid);
  expect((await server.convert(await smallPicture(), "webp")).name).toBe("photo.webp");
});

test("SIGTERM lets a running job finish", async () => {
  await open();
  const { id } = await server.start("convert", [video], { ...BRIEF_OPTIONS, trim_end: 5 });
  const events = await server.request("GET", `/api/jobs/${id}/events`);
  await expect.poll(async () => (await server.json<JobReply>("GET", `/api/jobs/${id}`)).status).not.toBe("queued");
  const [stream, status] = await Promise.all([events.text(), server.stop("SIGTERM")]);
  expect(stream.trim().split("\n").at(-1)).toContain('"status":"succeeded"');
  expect([status, await readdir(inData("work"))]).toEqual([0, []]);
});

test("the log names jobs, but no file and no password", async () => {
  await open();
  const { job } = await server.convert(await smallPicture("confidential.png"), "webp", { password: "open sesame" });
  await refusal(server.convert({ name: "confidential.png", content: "" }, "webp"));
  await expect.poll(() => server.output).toContain(`"job":"${job.id.slice(0, 8)}"`);
  expect(server.output).not.toContain(job.id);
  expect(server.output).not.toMatch(/confidential|sesame/);
});

test("a full disk fails the upload or the job, leaves nothing behind, and the server goes on", async () => {
  await open({}, serveAfter('mount -t tmpfs -o size=12m none "$FILEWRIGHT_DATA_DIR"'));
  const seen = (folder: string) => readdir(`/proc/${server.pid}/root${inData(folder)}`);

  const lossless = { target_format: "bmp", width: 4000, height: 4000, fit: "fill" };
  const failure = await refusal(server.run("convert", [await smallPicture()], lossless));
  expect(failure).toMatchObject({ code: "limit_exceeded", params: { limit: "disk" } });
  const tooLarge = await refusal(server.upload({ name: "large.bin", content: Buffer.alloc(13 * 2 ** 20) }));
  expect(tooLarge.code).toBe("limit_exceeded");

  await expect.poll(async () => (await seen("work")).filter((name) => /^(job|upload)-/.test(name))).toEqual([]);
  expect(await seen("files")).toHaveLength(1);
  expect((await server.convert(await smallPicture(), "webp")).name).toBe("photo.webp");
});

test("a disk that another program has filled lets the server start, and it is ready once there is room", async () => {
  const data = '"$FILEWRIGHT_DATA_DIR"';
  const first = `{ "$@" >/dev/null 2>&1 & } && until [ -s ${data}/ballast ]; do sleep 0.1; done; kill $! && wait`;
  await open({}, serveAfter(`mount -t tmpfs -o size=16m none ${data} && ${first}; cat /dev/zero >${data}/other; true`));
  const ready = async () => (await fetch(`${server.url}/api/health/ready`)).status;
  expect(await ready()).toBe(503);
  expect(await refusal(server.upload(await smallPicture()))).toMatchObject({ params: { limit: "disk" } });

  await rm(`/proc/${server.pid}/root${inData("other")}`);
  expect(await ready()).toBe(200);
  expect((await server.convert(await smallPicture(), "webp")).name).toBe("photo.webp");
});

test("a bad setting stops the start with its name", async () => {
  await expect(open({ FILEWRIGHT_RETENTION: "soon" })).rejects.toThrow("FILEWRIGHT_RETENTION is not valid");
});

test("without a working sandbox it says so, and serves its own machine only", async () => {
  const broken = serveAfter('mount --bind /bin/false "$(command -v bwrap)"');
  const exposures: Record<string, string>[] = [
    { HOST: "0.0.0.0" },
    { FILEWRIGHT_TRUST_PROXY: "127.0.0.1" },
    { FILEWRIGHT_PUBLIC_URL: "https://convert.example" },
  ];
  for (const settings of exposures) await expect(open(settings, broken)).rejects.toThrow("FILEWRIGHT_SANDBOX=off");
  await open({ FILEWRIGHT_CORS_ORIGINS: "*,https://named.example" }, broken);
  const proxied = server.withHeaders({ "x-forwarded-for": "203.0.113.9" });
  expect(await refusal(proxied.upload(await smallPicture()))).toMatchObject({ code: "forbidden" });
  const statusFor = async (origin: string) => (await fetch(`${server.url}/api/config`, { headers: { origin } })).status;
  const origins = ["https://site.example", "null", "https://named.example", "http://localhost:3000"];
  expect(await Promise.all(origins.map(statusFor))).toEqual([403, 403, 200, 200]);
  expect(server.output).toContain("without a sandbox");
  expect((await server.convert(await smallPicture(), "webp")).name).toBe("photo.webp");
});
