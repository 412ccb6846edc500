import type { FastifyInstance } from "fastify";
import { ServiceError } from "../errors.ts";
import { isLoopbackHost } from "../platform/net/addresses.ts";
import type { Service } from "../service.ts";
import { StartError } from "../settings.ts";

const FORWARDING_HEADERS = [
  "forwarded",
  "x-forwarded-for",
  "x-forwarded-host",
  "x-forwarded-proto",
  "x-real-ip",
  "via",
];

type Isolation = Pick<Service, "settings" | "sandbox">;

const isBroken = ({ settings, sandbox }: Isolation): boolean => settings.FILEWRIGHT_SANDBOX && !sandbox.isolated;

/** Without its sandbox the server serves only its own machine. A proxy would make even loopback public. */
export function checkIsolation(service: Isolation): void {
  const { HOST, FILEWRIGHT_TRUST_PROXY, FILEWRIGHT_PUBLIC_URL } = service.settings;
  const exposure = [
    !isLoopbackHost(HOST) && `listen on ${HOST}`,
    FILEWRIGHT_TRUST_PROXY.length > 0 && "run behind a proxy",
    FILEWRIGHT_PUBLIC_URL && `serve ${FILEWRIGHT_PUBLIC_URL}`,
  ].find(Boolean);
  if (exposure && isBroken(service)) {
    const refusal = `The sandbox does not work here, so the server will not ${exposure}.`;
    throw new StartError(`${refusal}\n${service.sandbox.fault}\nOr accept the risk with FILEWRIGHT_SANDBOX=off.`);
  }
}

/** Any website that the machine's user opens can send requests to loopback. */
function isForeignPage(origin: string, named: string[]): boolean {
  return !named.includes(origin) && !(URL.canParse(origin) && isLoopbackHost(new URL(origin).hostname));
}

/** Refuses other sites' pages, and a proxy that the settings do not mention, known by its headers or its host name. */
export function refuseOutsideRequests(app: FastifyInstance, service: Isolation): void {
  if (!isBroken(service)) return;
  app.addHook("onRequest", async ({ headers, hostname }) => {
    if (headers.origin && isForeignPage(headers.origin, service.settings.FILEWRIGHT_CORS_ORIGINS)) {
      const message =
        "This server's sandbox does not work, so it serves only pages on its own machine. Open the page from localhost, or name its site in FILEWRIGHT_CORS_ORIGINS.";
      throw new ServiceError("forbidden", message);
    }
    if (isLoopbackHost(hostname) && !FORWARDING_HEADERS.some((name) => name in headers)) return;
    const message = "This server's sandbox does not work, so it serves only its own machine. Tell its operator.";
    throw new ServiceError("forbidden", message);
  });
}
