import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { request } from "undici";
import { freePort } from "../apps/server/test/postgres.ts";
import { scratchFolder, scratchPath } from "../apps/server/test/programs.ts";
import { rivalCommand } from "./rivals.ts";

type ToPdf = (path: string) => Promise<void>;

async function call(port: number, method: string, values: (string | undefined)[] = []): Promise<void> {
  const params = values.map(
    (value) => `<param><value>${value ? `<string>${value}</string>` : "<nil/>"}</value></param>`,
  );
  const body = `<methodCall><methodName>${method}</methodName><params>${params.join("")}</params></methodCall>`;
  const reply = await (await request(`http://127.0.0.1:${port}`, { method: "POST", body })).body.text();
  if (reply.includes("<fault>")) throw new Error(reply);
}

/**
 * Runs `work` beside a warm unoserver, which is used in its quickest way: one XML-RPC call that names both files by
 * their paths. So its time includes neither the start of its client nor a transfer.
 */
export async function withUnoserver<Result>(work: (toPdf: ToPdf) => Promise<Result>): Promise<Result> {
  const [port, unoPort] = [await freePort(), await freePort()];
  const flags = ["--port", `${port}`, "--uno-port", `${unoPort}`, "--user-installation", scratchFolder(), "--quiet"];
  const server = spawn(await rivalCommand("unoserver"), flags, { stdio: "ignore", detached: true });
  const ended = once(server, "close");
  try {
    while (await call(port, "system.listMethods").catch(() => true)) {
      if (server.exitCode !== null) throw new Error("unoserver ended while starting.");
      await sleep(200);
    }
    // It converts one file at a time, and drops connections when more than a few are waiting.
    const calls = new PQueue({ concurrency: 1 });
    return await work((path) => calls.add(() => call(port, "convert", [path, undefined, scratchPath("out.pdf")])));
  } finally {
    // It can wait for ever for its LibreOffice to end, so the whole group is killed.
    if (server.pid && server.exitCode === null) process.kill(-server.pid, "SIGKILL");
    await ended;
  }
}
