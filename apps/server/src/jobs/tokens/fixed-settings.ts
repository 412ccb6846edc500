import { isDeepStrictEqual } from "node:util";
import type { JobRequest } from "@filewright/protocol";
import { SETUP_FAULT, ServiceError } from "../../errors.ts";
import type { Token } from "../../platform/caller.ts";
import { checkUrl } from "../../platform/net/guard.ts";
import type { Settings } from "../../settings.ts";
import { urlsOf } from "../delivery/destinations.ts";

const FIXED_FIELDS = ["metadata", "deliver_to", "webhook_url", "webhook_secret"] as const;

const forbidden = (field: string, message: string): ServiceError =>
  new ServiceError("forbidden", message, { field, ...SETUP_FAULT });

/** On a public server anybody can deliver, so a token without a list gives no new right. */
function checkOrigins(urls: string[], { deliver_origins: origins }: Token, settings: Settings): void {
  if (!origins && settings.FILEWRIGHT_ACCESS === "public") return;
  const allowed = origins?.map((origin) => new URL(origin).origin) ?? [];
  const other = urls.map((url) => checkUrl(url, settings).origin).find((origin) => !allowed.includes(origin));
  if (other) throw forbidden("deliver_to", `This token may not deliver to ${other}. List it in “deliver_origins”.`);
}

/** The request with the token's metadata, destinations and webhook. Throws if it has others. */
export function withFixedSettings(request: JobRequest, token: Token, settings: Settings): JobRequest {
  const fixed = FIXED_FIELDS.filter((field) => token[field] !== undefined);
  const changed = fixed.find(
    (field) => request[field] !== undefined && !isDeepStrictEqual(request[field], token[field]),
  );
  if (changed) throw forbidden(changed, `This token fixes “${changed}”. Leave it out.`);
  if (request.deliver_to && !token.deliver_to) checkOrigins(urlsOf(request.deliver_to), token, settings);
  return { ...request, ...Object.fromEntries(fixed.map((field) => [field, token[field]])) };
}
