import cors from "@fastify/cors";
import { type FastifyBaseLogger, type FastifyInstance, fastify, LogController } from "fastify";
import { serializerCompiler, validatorCompiler } from "fastify-type-provider-zod";
import type { Service } from "../service.ts";
import { api } from "./api.ts";
import { handleError } from "./error-handler.ts";
import { supabaseRoutes } from "./routes/supabase.ts";
import { siteRoutes } from "./site/site.ts";
import { refuseForwardedRequests } from "./without-sandbox.ts";

/** Room for the ids and paths of an archive of many files. Uploads stream, and do not count. */
const JSON_BODY_BYTES = 16 * 2 ** 20;

const EXPOSED_HEADERS = [
  ...["Content-Disposition", "Content-Length", "Content-Range", "Location", "Retry-After", "Filewright-Warnings"],
  ...["Tus-Resumable", "Upload-Expires", "Upload-Length", "Upload-Offset"],
];

export async function buildApp(service: Service): Promise<FastifyInstance> {
  const { FILEWRIGHT_CORS_ORIGINS: origins, FILEWRIGHT_TRUST_PROXY: proxies } = service.settings;
  const app = fastify({
    loggerInstance: service.log as FastifyBaseLogger,
    // Paths hold ids, and an id is a permission.
    logController: new LogController({ disableRequestLogging: true }),
    trustProxy: proxies.length > 0 && proxies,
    bodyLimit: JSON_BODY_BYTES,
    frameworkErrors: handleError,
  });
  app.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler).setErrorHandler(handleError);

  await app.register(cors, {
    origin: origins.includes("*") ? "*" : origins,
    methods: ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"],
    exposedHeaders: EXPOSED_HEADERS,
    maxAge: 7200,
  });
  refuseForwardedRequests(app, service);
  await app.register(api, { service, prefix: "/api" });
  await app.register(supabaseRoutes, { service });
  await app.register(siteRoutes, { service });
  return app;
}
