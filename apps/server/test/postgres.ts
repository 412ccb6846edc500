import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import postgres from "postgres";
import { afterAll, beforeAll } from "vitest";
import which from "which";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

/** Debian keeps the server's programs off the PATH. */
function programFolder() {
  if (!existsSync(DEBIAN_VERSIONS)) return dirname(which.sync("initdb"));
  const newest = Math.max(...readdirSync(DEBIAN_VERSIONS).map(Number));
  return join(DEBIAN_VERSIONS, String(newest), "bin");
}

/** Postgres refuses to run as root. */
function unprivilegedUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync("id", [flag, "postgres"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** The system's Postgres, on loopback and a folder of its own. */
export async function startPostgres() {
  const programs = programFolder();
  const user = unprivilegedUser();
  // Not the scratch root, which only its owner may enter.
  const folder = mkdtempSync(join(tmpdir(), "fw-postgres-"));
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  const setUp = ["-D", folder, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync"];
  execFileSync(join(programs, "initdb"), setUp, options);

  const port = await freePort();
  const flags = ["-D", folder, "-h", "127.0.0.1", "-p", String(port), "-k", "", "-F"];
  const server = spawn(join(programs, "postgres"), flags, { ...options, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(server, "exit");
  await new Promise<void>((resolve, reject) => {
    let log = "";
    server.stderr.on("data", (chunk) => {
      log = (log + chunk).slice(-4000);
      if (log.includes("ready to accept connections")) resolve();
    });
    exited.then(() => reject(new Error(`Postgres did not start: ${log}`)), reject);
  });

  const urlOf = (database: string) => `postgres://postgres@127.0.0.1:${port}/${database}`;
  return {
    /** The URL of a new, empty database. */
    async newDatabase() {
      const name = `test_${randomBytes(6).toString("hex")}`;
      const sql = postgres(urlOf("postgres"));
      await sql`create database ${sql(name)}`;
      await sql.end();
      return urlOf(name);
    },
    async stop() {
      server.kill("SIGQUIT");
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** A Postgres for the calling file or `describe` block. `url` names an empty database once its tests begin. */
export function usePostgres() {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  const handle = { url: "", newDatabase: () => server.newDatabase() };
  beforeAll(async () => {
    server = await startPostgres();
    handle.url = await server.newDatabase();
  });
  afterAll(() => server?.stop());
  return handle;
}
