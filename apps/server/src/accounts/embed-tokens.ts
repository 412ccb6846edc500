import type { TokenReply, TokenRequest } from "@filewright/protocol";
import { EncryptJWT, jwtDecrypt } from "jose";
import { ServiceError } from "../errors.ts";
import type { JobContext } from "../jobs/context.ts";
import { checkDeliveryUrls, checkVariantUrls } from "../jobs/delivery/destinations.ts";
import { checkFixedOptions } from "../jobs/tokens/fixed-options.ts";
import type { Token } from "../platform/caller.ts";
import { deriveKey } from "../platform/derive-key.ts";
import { newId } from "../platform/ids.ts";
import { checkDestination } from "../platform/net/guard.ts";

export const TOKEN_PREFIX = "fwt_";
const DEFAULT_SECONDS = 900;
/** A token travels in a header, and nginx refuses one of more than 8 kB. */
const MAX_LENGTH = 8000;

/** A token stops working when its API key, or that key's user, is deleted. */
type Claims = { keyId: string; token: Token };

/** Tokens are encrypted, since they can hold presigned URLs and a webhook's secret. */
const encryptionKey = (secret: string): Buffer => deriveKey(secret, "encrypted embed tokens");

/** A mistake is reported to the host's server now, and not to each of its visitors. */
async function checkLimits(request: TokenRequest, settings: JobContext["settings"]): Promise<void> {
  const { tools, options, deliver_to, webhook_url, webhook_secret } = request;
  if (options) checkFixedOptions(tools, options);
  if (deliver_to) await checkDeliveryUrls(deliver_to, settings);
  if (deliver_to && options?.variants) checkVariantUrls(deliver_to, options);
  if (!webhook_url !== !webhook_secret) {
    const message = "A token needs both “webhook_url” and “webhook_secret”, or neither.";
    throw new ServiceError("invalid_request", message, { field: webhook_url ? "webhook_secret" : "webhook_url" });
  }
  if (webhook_url) await checkDestination(webhook_url, settings);
}

export async function issueToken(
  { secret, settings }: Pick<JobContext, "secret" | "settings">,
  keyId: string,
  { expires_in = DEFAULT_SECONDS, ...limits }: TokenRequest,
): Promise<TokenReply> {
  await checkLimits(limits, settings);
  const expiry = Math.ceil(Date.now() / 1000) + expires_in;
  const claims: Claims = { keyId, token: { ...limits, id: newId(), expiresAt: expiry * 1000 } };
  const token = await new EncryptJWT(claims)
    .setProtectedHeader({ alg: "dir", enc: "A256GCM" })
    .setExpirationTime(expiry)
    .encrypt(encryptionKey(secret));
  if (token.length > MAX_LENGTH) {
    const message = `This token would have ${token.length} characters, and a header holds ${MAX_LENGTH}. Shorten its options, metadata or URLs.`;
    throw new ServiceError("invalid_request", message, { limit: "token_length", max: MAX_LENGTH });
  }
  return { token: TOKEN_PREFIX + token, expires_at: new Date(expiry * 1000).toISOString() };
}

/** Without a subject, each token may belong to a different customer of the host site. */
export function tenantOfToken(ownerId: string, { id, subject }: Token): string {
  return subject ? `subject:${ownerId}/${subject}` : `token:${id}`;
}

/** Undefined for a token that is expired or not ours. */
export function readToken(secret: string, token: string): Promise<Claims | undefined> {
  const options = { keyManagementAlgorithms: ["dir"] };
  return jwtDecrypt<Claims>(token.slice(TOKEN_PREFIX.length), encryptionKey(secret), options).then(
    ({ payload }) => payload,
    () => undefined,
  );
}
