import cors from "@fastify/cors";
import { type FastifyBaseLogger, type FastifyInstance, fastify, LogController } from "fastify";
import { validatorCompiler } from "fastify-type-provider-zod";
import type { ZodType } from "zod";
import { truncateInvalidLists } from "../jobs/truncate-invalid-lists.ts";
import type { Service } from "../service.ts";
import { api } from "./api.ts";
import { parseBoundedJson } from "./bounded-json.ts";
import { handleError } from "./error-handler.ts";
import { closeIdleConnections } from "./idle-connections.ts";
import { shareMemory } from "./memory-shares.ts";
import { applyMethodOverride } from "./method-override.ts";
import { plainSerializer } from "./operation.ts";
import { warnOfUntrustedProxy } from "./proxies.ts";
import { supabaseRoutes } from "./routes/supabase.ts";
import { siteRoutes } from "./site/site.ts";
import { refuseOutsideRequests } from "./without-sandbox.ts";

/** Uploads stream, and do not count. A route that takes lists of files states a limit of its own. */
const JSON_BODY_BYTES = 2 ** 18;

const EXPOSED_HEADERS = [
  ...["Content-Disposition", "Content-Length", "Content-Range", "Location", "Retry-After", "Filewright-Warnings"],
  ...["Tus-Resumable", "Upload-Expires", "Upload-Length", "Upload-Offset"],
];

export async function buildApp(service: Service): Promise<FastifyInstance> {
  const { FILEWRIGHT_CORS_ORIGINS: origins, FILEWRIGHT_TRUST_PROXY: proxies } = service.settings;
  const app = fastify({
    loggerInstance: service.log as FastifyBaseLogger,
    // Paths contain ids, and whoever knows an id may use it.
    logController: new LogController({ disableRequestLogging: true }),
    trustProxy: proxies.length > 0 && proxies,
    bodyLimit: JSON_BODY_BYTES,
    frameworkErrors: handleError,
    // The one hook that runs before routing.
    rewriteUrl(request) {
      applyMethodOverride(request);
      return request.url ?? "/";
    },
  });
  app.setValidatorCompiler<ZodType>((route) => {
    const validate = validatorCompiler(route);
    return (data) => validate(truncateInvalidLists(route.schema, data));
  });
  app.setSerializerCompiler(plainSerializer).setErrorHandler(handleError);
  closeIdleConnections(app, service.settings);
  shareMemory(app, service.settings);
  parseBoundedJson(app);

  await app.register(cors, {
    origin: origins.includes("*") ? "*" : origins,
    methods: ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"],
    exposedHeaders: EXPOSED_HEADERS,
    maxAge: 7200,
  });
  refuseOutsideRequests(app, service);
  warnOfUntrustedProxy(app, service.log);
  await app.register(api, { service, prefix: "/api" });
  await app.register(supabaseRoutes, { service });
  await app.register(siteRoutes, { service });
  return app;
}
