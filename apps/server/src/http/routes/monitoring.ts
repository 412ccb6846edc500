import { existsSync } from "node:fs";
import { access, constants } from "node:fs/promises";
import { join } from "node:path";
import type { HealthReply } from "@filewright/protocol";
import { healthReplySchema } from "@filewright/protocol/schemas/replies";
import { sql } from "kysely";
import pTimeout from "p-timeout";
import { diskFull } from "../../errors.ts";
import { coalesce } from "../../platform/coalesce.ts";
import { spareBytes } from "../../platform/storage/disk-space.ts";
import type { Service } from "../../service.ts";
import type { Routes } from "../app-types.ts";
import { json, operation } from "../operation.ts";
import { isFromPrivateNetwork } from "../proxies.ts";

const config = { access: "open", rateLimit: false } as const;
const HEALTH = json("The state of the engines and stores.", healthReplySchema);
const CHECK_TIMEOUT_MS = 3000;
const SANDBOX_CHECK_INTERVAL_MS = 30_000;
/** Less than this above the reserve is not enough for a photo. */
const MIN_SPARE_BYTES = 2 ** 20;

async function checkDisk(workFolder: string): Promise<void> {
  await access(workFolder, constants.W_OK);
  if (spareBytes(workFolder) < MIN_SPARE_BYTES) throw diskFull();
}

/** Runs a program in the sandbox at intervals. Start-up counts as the first check. A slow check is not a failure. */
function sandboxCheck({ sandbox }: Service): () => Promise<unknown> {
  let [checkedAt, outcome]: [number, Promise<unknown>] = [performance.now(), Promise.resolve()];
  return () => {
    if (performance.now() - checkedAt > SANDBOX_CHECK_INTERVAL_MS) {
      const signal = AbortSignal.timeout(CHECK_TIMEOUT_MS / 2);
      checkedAt = performance.now();
      outcome = sandbox
        .inWorkspace({ signal }, ({ run }) => run(["true"]))
        .catch((error: unknown) => (signal.aborted ? undefined : Promise.reject(error)));
    }
    return outcome;
  };
}

/** Engines that were missing at start-up are not offered. This detects those that disappear later, as with a volume. */
function enginesCheck({ settings }: Service): () => Promise<unknown> {
  const python = join(settings.FILEWRIGHT_ENGINES_DIR, "python/bin/python");
  const wasThere = existsSync(python);
  return async () => wasThere && access(python, constants.X_OK);
}

/** Returns a function that checks every part that a conversion needs. */
function healthCheck(service: Service): () => Promise<HealthReply> {
  const { database, redis, files, sandbox, accounts, installation } = service;
  const checks: Record<string, () => Promise<unknown>> = {
    database: () => sql`select 1`.execute(database),
    queue: async () => redis?.ping(),
    storage: () => files.storage.check(),
    disk: () => checkDisk(sandbox.launcher.workFolder),
    sandbox: sandboxCheck(service),
    engines: enginesCheck(service),
    accounts: () => accounts.checkKeys(),
  };
  return async () => {
    const outcomes = await Promise.allSettled(
      Object.values(checks).map((check) => pTimeout(check(), { milliseconds: CHECK_TIMEOUT_MS })),
    );
    const unreachable = Object.keys(checks).filter((_, index) => outcomes[index]?.status === "rejected");
    const ready = unreachable.length === 0;
    const engines = installation.health;
    const isHealthy = ready && Object.values(engines).every(({ available }) => available);
    return { status: isHealthy ? "ok" : "degraded", ready, unreachable, sandbox: sandbox.isolated, engines };
  };
}

/** For load balancers and Prometheus. Workers serve these routes and no others. */
export const monitoringRoutes: Routes = async (app, { service }) => {
  // These routes have no rate limit, so a flood of requests shares its checks.
  const health = coalesce(healthCheck(service));
  const metrics = coalesce(() => service.metrics.registry.metrics());

  const getHealth = operation("Server", "getHealth", "Check that the server lives", { response: { 200: HEALTH } });
  app.get("/health", { config, schema: getHealth }, () => health());

  const getReadiness = operation("Server", "getReadiness", "Check that the server can take work", {
    response: { 200: HEALTH, 503: HEALTH },
  });
  app.get("/health/ready", { config, schema: getReadiness }, async (_request, reply) => {
    const report = await health();
    return reply.status(report.ready ? 200 : 503).send(report);
  });

  app.get("/metrics", { config, schema: { hide: true } }, async (request, reply) => {
    if (!isFromPrivateNetwork(request)) return reply.callNotFound();
    return reply.type(service.metrics.registry.contentType).send(await metrics());
  });
};
