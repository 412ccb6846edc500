import type { FastifyRequest } from "fastify";
import type { Caller } from "../jobs/caller.ts";
import type { Service } from "../service.ts";

export async function identifyCaller(_service: Service, request: FastifyRequest): Promise<Caller> {
  return { key: `ip:${request.ip}` };
}
