import type { HealthReply } from "@filewright/protocol";
import { sql } from "kysely";
import type { Service } from "../../service.ts";
import type { Routes } from "../app-types.ts";

const PROBE = { config: { access: "open", rateLimit: false } } as const;
const PROBE_LIMIT_MS = 3000;

/** The stores that do not answer. */
async function unreachableStores({ database, redis, files }: Service): Promise<string[]> {
  const probes = { database: sql`select 1`.execute(database), queue: redis?.ping(), storage: files.storage.check() };
  const late = new Promise((_, reject) => setTimeout(reject, PROBE_LIMIT_MS).unref());
  const outcomes = await Promise.allSettled(Object.values(probes).map((probe) => Promise.race([probe, late])));
  return Object.keys(probes).filter((_, index) => outcomes[index]?.status === "rejected");
}

async function health(service: Service): Promise<HealthReply> {
  const engines = service.installation.health;
  const unreachable = await unreachableStores(service);
  const ready = unreachable.length === 0;
  const isWhole = ready && Object.values(engines).every(({ available }) => available);
  return { status: isWhole ? "ok" : "degraded", ready, unreachable, sandbox: service.sandbox.isolated, engines };
}

/** For load balancers and Prometheus. Workers serve these routes and no others. */
export const monitoringRoutes: Routes = async (app, { service }) => {
  // Any answer means that the process lives.
  app.get("/health", PROBE, () => health(service));

  app.get("/health/ready", PROBE, async (_request, reply) => {
    const report = await health(service);
    return reply.status(report.ready ? 200 : 503).send(report);
  });

  app.get("/metrics", { ...PROBE, schema: { hide: true } }, async (_request, reply) => {
    const { registry } = service.metrics;
    return reply.type(registry.contentType).send(await registry.metrics());
  });
};
