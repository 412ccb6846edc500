import type { FastifyPluginAsyncZod } from "fastify-type-provider-zod";
import type { Caller } from "../jobs/caller.ts";
import type { Service } from "../service.ts";
import type { Access } from "./access.ts";

declare module "fastify" {
  interface FastifyRequest {
    caller: Caller;
  }
  interface FastifyContextConfig {
    access?: Access;
  }
}

/** One topic's routes. */
export type Routes = FastifyPluginAsyncZod<{ service: Service }>;
