import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { S3 } from "@aws-sdk/client-s3";
import { Redis } from "ioredis";
import { condaProgram } from "./conda.ts";
import { freePort, startPostgres } from "./postgres.ts";
import { scratchFolder } from "./programs.ts";

const START_LIMIT_MS = 120_000;
const KEYS = { S3_ACCESS_KEY_ID: "test-access", S3_SECRET_ACCESS_KEY: "test-secret" };

/** Starts a server and waits until `probe` succeeds. Returns a function that kills it. */
async function startService([name = "", ...args]: string[], probe: () => Promise<unknown>, env = {}) {
  const child = spawn(name, args, { cwd: scratchFolder(), env: { ...process.env, ...env }, stdio: "ignore" });
  const ended = once(child, "exit");
  const stop = () => (child.kill("SIGKILL") ? ended : undefined);
  for (const deadline = Date.now() + START_LIMIT_MS; ; await sleep(200)) {
    const [outcome] = await Promise.allSettled([probe()]);
    if (outcome.status === "fulfilled") return stop;
    if (child.exitCode === null && Date.now() < deadline) continue;
    await stop();
    throw new Error(`${name} did not start.`, { cause: outcome.reason });
  }
}

function startRedis(port: number) {
  return startService(["redis-server", "--bind", "127.0.0.1", "--port", String(port), "--save", ""], async () => {
    const client = new Redis(port, "127.0.0.1", { lazyConnect: true }).on("error", () => {});
    await client.connect().finally(() => client.disconnect());
  });
}

async function startS3() {
  const ports: Record<string, number> = {};
  for (const part of ["master", "volume", "filer", "s3"]) {
    ports[`-${part}.port`] = await freePort();
    ports[`-${part}.port.grpc`] = await freePort();
  }
  const endpoint = `http://127.0.0.1:${ports["-s3.port"]}`;
  const credentials = { accessKeyId: KEYS.S3_ACCESS_KEY_ID, secretAccessKey: KEYS.S3_SECRET_ACCESS_KEY };
  const client = new S3({ endpoint, credentials, region: "us-east-1", forcePathStyle: true, maxAttempts: 1 });
  const flags = ["-dir=.", "-ip=127.0.0.1", "-s3", "-s3.port.iceberg=0", "-master.telemetry=false"];
  const room = ["-volume.max=200", "-volume.minFreeSpace=0", "-master.volumeSizeLimitMB=256"];
  const stop = await startService(
    [
      await condaProgram("weed", "seaweedfs=4.18"),
      "server",
      ...flags,
      ...room,
      ...Object.entries(ports).map((entry) => entry.join("=")),
    ],
    async () => {
      await client.headBucket({ Bucket: "probe" }).catch(() => client.createBucket({ Bucket: "probe" }));
      await client.putObject({ Bucket: "probe", Key: "probe", Body: Buffer.alloc(4096) });
    },
    { AWS_ACCESS_KEY_ID: credentials.accessKeyId, AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey },
  );
  return { endpoint, client, stop };
}

/** Real Postgres behind PgBouncer, Redis and S3 on loopback. */
export async function startStores() {
  const redisPort = await freePort();
  const s3 = await startS3();
  const postgres = await startPostgres();
  let stopRedis = await startRedis(redisPort);
  let clusters = 0;
  return {
    /** The settings of a new, empty cluster on these stores. */
    async newCluster() {
      const S3_BUCKET = `cluster-${++clusters}`;
      await s3.client.createBucket({ Bucket: S3_BUCKET });
      return {
        ...KEYS,
        S3_BUCKET,
        S3_ENDPOINT: s3.endpoint,
        REDIS_URL: `redis://127.0.0.1:${redisPort}/${clusters}`,
        DATABASE_URL: await postgres.pooled(await postgres.newDatabase()),
        FILEWRIGHT_SECRET: randomBytes(32).toString("hex"),
      };
    },
    /** A URL that allows one kind of PUT for a minute. */
    async presign(bucket: string, key: string, type: string) {
      const { host, hostname, protocol } = new URL(s3.endpoint);
      const path = `/${bucket}/${key}`;
      const headers = { host, "content-type": type, "X-Amz-Content-Sha256": "UNSIGNED-PAYLOAD" };
      const signer = await s3.client.config.signer();
      const { query } = await signer.presign({ method: "PUT", protocol, hostname, path, headers }, { expiresIn: 60 });
      return `${s3.endpoint}${path}?${new URLSearchParams(query)}`;
    },
    async objectsIn(Bucket: string) {
      return ((await s3.client.listObjectsV2({ Bucket })).Contents ?? []).map(({ Key }) => Key);
    },
    async read(Bucket: string, Key: string) {
      return (await (await s3.client.getObject({ Bucket, Key })).Body?.transformToByteArray()) ?? new Uint8Array();
    },
    /** Redis has no data after the restart. */
    async restartRedis(meanwhile: () => Promise<unknown>) {
      await stopRedis();
      await meanwhile();
      stopRedis = await startRedis(redisPort);
    },
    stop: () => Promise.all([stopRedis(), s3.stop(), postgres.stop()]),
  };
}
