import multipart from "@fastify/multipart";
import rateLimit from "@fastify/rate-limit";
import type { RouteOptions } from "fastify";
import { SETUP_FAULT, ServiceError } from "../errors.ts";
import { checkAccess } from "./access.ts";
import type { Routes } from "./app-types.ts";
import { identifyCaller } from "./identify-caller.ts";
import { sharedRateLimitStore } from "./rate-limit-store.ts";
import { FORM_LIMITS } from "./receive-upload.ts";
import { accountRoutes } from "./routes/account.ts";
import { cloudRoutes } from "./routes/cloud.ts";
import { convertRoutes } from "./routes/convert.ts";
import { downloadRoutes } from "./routes/downloads.ts";
import { importRoutes } from "./routes/import.ts";
import { installationRoutes } from "./routes/installation.ts";
import { jobRoutes } from "./routes/jobs.ts";
import { monitoringRoutes } from "./routes/monitoring.ts";
import { previewRoutes } from "./routes/previews.ts";
import { referenceRoutes } from "./routes/reference.ts";
import { tusRoutes } from "./routes/tus.ts";
import { uploadRoutes } from "./routes/uploads.ts";
import { warmUpRoutes } from "./routes/warm-up.ts";

const TOPICS: Routes[] = [
  installationRoutes,
  monitoringRoutes,
  uploadRoutes,
  tusRoutes,
  importRoutes,
  cloudRoutes,
  convertRoutes,
  warmUpRoutes,
  jobRoutes,
  downloadRoutes,
  previewRoutes,
  accountRoutes,
];

/** Everything under `/api`. */
export const api: Routes = async (app, { service }) => {
  app.decorateRequest("caller");
  app.addHook("onRequest", async (request, reply) => {
    reply.header("cache-control", "no-store").header("x-content-type-options", "nosniff");
    request.caller = await identifyCaller(service, request);
  });
  // After the rate limiter, and before any of the body is read.
  app.addHook("preParsing", async (request) => checkAccess(service.settings, request));

  const perMinute = service.settings.FILEWRIGHT_RATE_LIMIT;
  if (perMinute !== "off") {
    await app.register(rateLimit, {
      store: service.redis && sharedRateLimitStore(service.redis, "filewright:rate:api:"),
      max: perMinute,
      timeWindow: 60_000,
      keyGenerator: (request) => request.caller.key,
      errorResponseBuilder: (_, { ttl, max }) => {
        const seconds = Math.ceil(ttl / 1000);
        return new ServiceError("rate_limited", `Too many requests. Try again in ${seconds} seconds.`, {
          limit: "requests",
          max,
          seconds,
        });
      },
    });
  }
  await app.register(multipart, { limits: FORM_LIMITS });

  const routes: RouteOptions[] = [];
  app.addHook("onRoute", (route) => void routes.push(route));
  for (const topic of TOPICS) await app.register(topic, { service });
  await app.register(referenceRoutes, { routes, publicUrl: service.settings.FILEWRIGHT_PUBLIC_URL });
  app.setNotFoundHandler(() => {
    throw new ServiceError("not_found", "The API has no such route.", SETUP_FAULT);
  });
};
