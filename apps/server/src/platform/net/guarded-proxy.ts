import { once } from "node:events";
import { mkdtemp, rm, symlink } from "node:fs/promises";
import { connect, createServer, type Server, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream";
import type { ServiceError } from "../../errors.ts";
import type { Workspace } from "../sandbox/workspace.ts";
import { normalizeHost } from "./addresses.ts";
import { explain, tooLarge } from "./failures.ts";
import { CONNECT_TIMEOUT_MS, checkNumericHost, type GuardSettings, guardedLookup } from "./guard.ts";
import { readDestination, reply } from "./socks.ts";

const MAX_CONNECTIONS = 256;
const MAX_FAILURES_KEPT = 1000;

export interface GuardedProxy {
  /** A Unix socket in the workspace that speaks SOCKS 5. */
  socket: string;
  /** Why connections failed, by host. The program only learns that they did. */
  failures: Map<string, ServiceError>;
}

/** A socket's path may have about 100 bytes, so it is bound through a short link to its folder. */
async function listenAt(server: Server, path: string): Promise<void> {
  const shortcuts = await mkdtemp(join(tmpdir(), "fw-"));
  try {
    await symlink(dirname(path), join(shortcuts, "to"));
    await once(server.listen(join(shortcuts, "to", basename(path))), "listening");
  } finally {
    await rm(shortcuts, { recursive: true });
  }
}

async function connectGuarded(
  host: string,
  port: number,
  settings: GuardSettings,
  signal: AbortSignal,
): Promise<Socket> {
  checkNumericHost({ host, port }, settings);
  const site = connect({
    host,
    port,
    signal,
    lookup: guardedLookup(port, settings),
    noDelay: true,
    allowHalfOpen: true,
  });
  site.setTimeout(CONNECT_TIMEOUT_MS, () => site.destroy(new Error("timed out")));
  await once(site, "connect");
  return site.setTimeout(0);
}

/**
 * Gives a sandboxed program its only network access, for as long as `work` runs. Each connection's real address is
 * checked, and all connections together may download no more than the upload limit.
 */
export async function withGuardedProxy<Result>(
  workspace: Pick<Workspace, "pathFor" | "settings">,
  work: (proxy: GuardedProxy) => Promise<Result>,
): Promise<Result> {
  const { settings } = workspace;
  const proxy: GuardedProxy = { socket: workspace.pathFor("proxy.sock"), failures: new Map() };
  const clients = new Set<Socket>();
  let remainingBytes = settings.FILEWRIGHT_MAX_UPLOAD_BYTES;

  const close = (): void => {
    server.close();
    for (const client of clients) client.destroy();
  };
  const tunnel = async (client: Socket, signal: AbortSignal): Promise<void> => {
    const destination = await readDestination(client, signal);
    const host = normalizeHost(destination.host);
    try {
      const site = await connectGuarded(host, destination.port, settings, signal);
      client.write(reply("connected"));
      pipeline(client, site, client, () => {});
      site.on("data", (chunk: Buffer) => {
        remainingBytes -= chunk.length;
        if (remainingBytes < 0 && server.listening) close();
      });
    } catch (error) {
      if (signal.aborted) return;
      const failure = explain(host, error);
      if (proxy.failures.size < MAX_FAILURES_KEPT) proxy.failures.set(host, failure);
      client.resume().end(reply(failure.code === "url_not_allowed" ? "notAllowed" : "unreachable"));
    }
  };
  const server = createServer((client) => {
    const disconnected = new AbortController();
    clients.add(client);
    client.on("error", () => {});
    client.on("close", () => {
      clients.delete(client);
      disconnected.abort();
    });
    tunnel(client, disconnected.signal).catch(() => client.destroy());
  });
  server.maxConnections = MAX_CONNECTIONS;

  await listenAt(server, proxy.socket);
  const [outcome] = await Promise.allSettled([work(proxy)]);
  close();
  if (remainingBytes < 0) throw tooLarge(settings.FILEWRIGHT_MAX_UPLOAD_BYTES);
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}
