import { ERROR_CODES } from "@filewright/protocol";
import { errorReplySchema, webhookEventSchema } from "@filewright/protocol/schemas/replies";
import type { RouteOptions } from "fastify";
import { z } from "zod";
import { createDocument, type ZodOpenApiPathsObject } from "zod-openapi";
import { VERSION } from "../../version.ts";
import type { Access } from "../access.ts";
import { STATUS_OF } from "../error-handler.ts";
import { json, type Operation } from "./operation.ts";
import { OPERATIONS } from "./operations.ts";

type RequestSchemas = Partial<Record<"params" | "querystring" | "headers" | "body", z.ZodObject>>;

const CREDENTIALS: Partial<Record<Access, string>> = {
  account: "Needs a session or an API key.",
  session: "Needs a session. An API key is not enough.",
  key: "Needs an API key.",
};

function refusals(): Operation["responses"] {
  const codesOf = (digit: string): string =>
    ERROR_CODES.filter((code) => String(STATUS_OF[code]).startsWith(digit))
      .map((code) => `\`${code}\` (${STATUS_OF[code]})`)
      .join(", ");
  return {
    "4XX": { ...json(`Refused: ${codesOf("4")}.`, errorReplySchema), id: "Refused" },
    "5XX": { ...json(`Not possible now: ${codesOf("5")}.`, errorReplySchema), id: "Unavailable" },
  };
}

function describeRoute({ schema, config }: RouteOptions, operation: Operation): Operation {
  const { params, querystring, headers, body } = (schema ?? {}) as RequestSchemas;
  const needs = config?.access && CREDENTIALS[config.access];
  return {
    description: needs,
    security: config?.access === "open" ? [] : needs ? [{ bearer: [] }] : undefined,
    requestBody: body && { required: true, content: { "application/json": { schema: body } } },
    ...operation,
    requestParams: {
      ...(params && { path: params }),
      ...(querystring && { query: querystring }),
      ...(headers && { header: headers }),
      ...operation.requestParams,
    },
  };
}

function describePaths(routes: RouteOptions[]): ZodOpenApiPathsObject {
  const shown = routes.filter(({ schema }) => !schema?.hide);
  const undescribed = new Map<string, RouteOptions>(
    shown.flatMap((route) =>
      [route.method].flat().map((method) => [`${method} ${route.url.replace(/:(\w+)/g, "{$1}")}`, route] as const),
    ),
  );
  const failures = refusals();
  const paths: ZodOpenApiPathsObject = {};
  for (const [tag, operations] of Object.entries(OPERATIONS)) {
    for (const [name, operation] of Object.entries(operations)) {
      const route = undescribed.get(name);
      if (!route) throw new Error(`${name} is described, but there is no such route.`);
      undescribed.delete(name);
      const [method = "", path = ""] = name.split(" ");
      const responses = { ...failures, ...operation.responses };
      paths[path] = {
        ...paths[path],
        [method.toLowerCase()]: describeRoute(route, { ...operation, responses, tags: [tag] }),
      };
    }
  }
  // Fastify adds a HEAD route to every GET.
  const forgotten = [...undescribed.keys()].filter((name) => !name.startsWith("HEAD "));
  if (forgotten.length > 0) throw new Error(`Describe ${forgotten.join(", ")} in operations.ts.`);
  return paths;
}

const jobEnded: Operation = {
  operationId: "jobEnded",
  summary: "A job with a `webhook_url` has ended",
  description: "Signed to the Standard Webhooks specification with the job's `webhook_secret`.",
  requestParams: {
    header: z.object({ "webhook-id": z.string(), "webhook-timestamp": z.string(), "webhook-signature": z.string() }),
  },
  requestBody: { required: true, content: { "application/json": { schema: webhookEventSchema } } },
  responses: { "2XX": { description: "Received." }, 410: { description: "Do not try again." } },
};

/** The OpenAPI document, from the schemas that validate these routes' requests. */
export function describeApi(routes: RouteOptions[], publicUrl = "/"): object {
  return createDocument(
    {
      openapi: "3.1.0",
      info: {
        title: "Filewright API",
        version: VERSION,
        description:
          "Convert a file in one request, or upload files, run tools on them as jobs and download the results.",
        license: { name: "MIT", identifier: "MIT" },
      },
      servers: [{ url: publicUrl }],
      tags: Object.keys(OPERATIONS).map((name) => ({ name })),
      security: [{}, { bearer: [] }],
      components: {
        securitySchemes: {
          bearer: {
            type: "http",
            scheme: "bearer",
            description: "An API key, a page's token or a session's access token.",
          },
        },
      },
      paths: describePaths(routes),
      webhooks: { jobEnded: { post: jobEnded } },
    },
    {
      // A later version may add fields to a reply, and a generated client should not break on them.
      override({ jsonSchema, io }): void {
        if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      },
    },
  );
}
