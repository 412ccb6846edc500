import { isLoopbackHost } from "../../platform/net/addresses.ts";
import type { Settings } from "../../settings.ts";

/** A link carries a session, so it leads only to sites that the operator has named. */
export function namedOrigins({ FILEWRIGHT_CORS_ORIGINS: origins }: Settings): string[] {
  return origins.filter((origin) => origin !== "*");
}

/**
 * The embedded service also accepts any loopback address. On a public server, a stranger could then ask for a
 * user's reset link and have it pass the session to some program on that user's machine.
 */
export function withoutUnnamedRedirect(request: Request, settings: Settings, siteUrl: string): Request {
  const [url, site] = [new URL(request.url), new URL(siteUrl)];
  if (isLoopbackHost(site.hostname)) return request;
  const allowed = [site.origin, ...namedOrigins(settings)];
  const isAllowed = (target: string): boolean => URL.canParse(target) && allowed.includes(new URL(target).origin);
  if (url.searchParams.getAll("redirect_to").every(isAllowed)) return request;
  url.searchParams.delete("redirect_to");
  return new Request(url, request);
}
