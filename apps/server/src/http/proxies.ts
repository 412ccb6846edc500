import type { FastifyInstance, FastifyRequest } from "fastify";
import type { Logger } from "pino";
import { isPrivateAddress } from "../platform/net/addresses.ts";

/** The visitor's address and those of earlier proxies, the nearest last. Anybody can write this header. */
function forwardedAddresses({ headers }: FastifyRequest): string[] {
  return String(headers["x-forwarded-for"] ?? "")
    .split(/[\s,]+/)
    .filter(Boolean);
}

/** Whether the client, and each proxy on its way, is on this machine or on a private network. */
export function isFromPrivateNetwork(request: FastifyRequest): boolean {
  return [request.socket.remoteAddress ?? "", ...forwardedAddresses(request)].every(isPrivateAddress);
}

/** The visitor's address according to a nearby proxy that `FILEWRIGHT_TRUST_PROXY` does not name. */
export function untrustedVisitorOf(request: FastifyRequest): string | undefined {
  const visitor = forwardedAddresses(request).at(-1);
  if (!visitor || visitor === request.ip) return undefined;
  return request.ip === request.socket.remoteAddress && isPrivateAddress(request.ip) ? visitor : undefined;
}

/** Warns once. Otherwise the operator would notice only when the visitors have used up their common allowance. */
export function warnOfUntrustedProxy(app: FastifyInstance, log: Logger): void {
  let hasWarned = false;
  app.addHook("onRequest", async (request) => {
    if (hasWarned || !untrustedVisitorOf(request)) return;
    hasWarned = true;
    log.warn(`all visitors behind ${request.ip} count as one: if it is your proxy, add it to FILEWRIGHT_TRUST_PROXY`);
  });
}
