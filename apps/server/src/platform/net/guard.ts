import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import { ServiceError } from "../../errors.ts";
import type { Settings } from "../../settings.ts";
import { type Endpoint, isAllowedAddress, normalizeHost } from "./addresses.ts";
import { notWebAddress, privateAddress } from "./failures.ts";

export type GuardSettings = Pick<Settings, "FILEWRIGHT_ALLOWED_HOSTS">;

/** As people type it: `example.com/page`. */
const WITHOUT_SCHEME = /^[^\s/:.@]+(?:\.[^\s/:.@]+)+(?::\d+)?(?:[/?#]|$)/;

export const CONNECT_TIMEOUT_MS = 15_000;

/** Takes a URL, or the like in undici's options. Their port is empty when it is the protocol's usual one. */
export function endpointOf({ hostname, port, protocol }: Pick<URL, "hostname" | "port" | "protocol">): Endpoint {
  return { host: hostname, port: Number(port || (protocol === "https:" ? 443 : 80)) };
}

/** Sockets connect to a numeric address without a look-up, so it is checked beforehand. */
export function checkNumericHost({ host, port }: Endpoint, settings: GuardSettings): void {
  const address = normalizeHost(host);
  if (isIP(address) && !isAllowedAddress({ host, port }, address, settings.FILEWRIGHT_ALLOWED_HOSTS))
    throw privateAddress(host);
}

/** For a socket's `lookup`. The socket connects to the same addresses that were checked, which stops DNS rebinding. */
export function guardedLookup(port: number, settings: GuardSettings): LookupFunction {
  return (host, options, done) => {
    lookup(host, { ...options, all: true }, (error, found) => {
      if (error) return done(error, []);
      const permitted = found.filter(({ address }) =>
        isAllowedAddress({ host, port }, address, settings.FILEWRIGHT_ALLOWED_HOSTS),
      );
      const [first] = permitted;
      if (!first) done(privateAddress(host), []);
      else if (options.all) done(null, permitted);
      else done(null, first.address, first.family);
    });
  };
}

/** For an address that is used later: also refuses a name that leads to a private address now. */
export async function checkDestination(given: string, settings: GuardSettings): Promise<URL> {
  const url = checkUrl(given, settings);
  const { host, port } = endpointOf(url);
  const fault = await new Promise((done) => guardedLookup(port, settings)(normalizeHost(host), {}, done));
  // A name that does not resolve now may resolve by then.
  if (fault instanceof ServiceError) throw fault;
  return url;
}

/** Checks the text of a URL. A host name is checked later, when connecting. */
export function checkUrl(given: string, settings: GuardSettings): URL {
  const text = WITHOUT_SCHEME.test(given.trim()) ? `https://${given.trim()}` : given;
  if (!URL.canParse(text)) {
    throw new ServiceError("invalid_request", "That is not a web address. It should start with https:// or http://.");
  }
  const url = new URL(text);
  if (url.protocol !== "http:" && url.protocol !== "https:") throw notWebAddress();
  checkNumericHost(endpointOf(url), settings);
  return url;
}
