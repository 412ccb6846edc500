import type { FastifyRequest } from "fastify";
import { KEY_PREFIX, useKey } from "../accounts/api-keys.ts";
import { readToken, TOKEN_PREFIX, tenantOfToken } from "../accounts/embed-tokens.ts";
import { SETUP_FAULT, ServiceError } from "../errors.ts";
import { addressKey, type Caller, userKey } from "../platform/caller.ts";
import type { Service } from "../service.ts";
import { untrustedVisitorOf } from "./proxies.ts";

const JWT_SHAPE = /^[\w-]+\.[\w-]+\.[\w-]+$/;
const MAX_ADDRESS_LENGTH = 45;

const REFUSALS = {
  invalid_key: "This API key is not valid, or has been revoked. Create a new one on the dashboard.",
  token_expired: "This page's permission to convert has run out. Reload the page.",
  session_expired: "Your session has ended. Sign in again.",
};

function refusal(reason: keyof typeof REFUSALS): ServiceError {
  return new ServiceError("unauthorized", REFUSALS[reason], { ...(reason === "invalid_key" && SETUP_FAULT), reason });
}

const account = (userId: string): Caller => ({ key: userKey(userId), userId });

type Stores = Pick<Service, "database" | "secret" | "accounts">;

async function callerWith({ database, secret, accounts }: Stores, credential: string): Promise<Caller> {
  if (credential.startsWith(TOKEN_PREFIX)) {
    const claims = await readToken(secret, credential);
    const key = claims && (await useKey(database, { id: claims.keyId }));
    if (!claims || !key) throw refusal("token_expired");
    const { token } = claims;
    return { ...account(key.owner_id), credential: "token", tenant: tenantOfToken(key.owner_id, token), token };
  }
  if (credential.startsWith(KEY_PREFIX) || !JWT_SHAPE.test(credential)) {
    const key = await useKey(database, { key: credential });
    if (!key) throw refusal("invalid_key");
    return { ...account(key.owner_id), credential: "key", keyId: key.id };
  }
  const userId = await accounts.userIdOf(credential);
  if (!userId) throw refusal("session_expired");
  return { ...account(userId), credential: "session" };
}

/** Other schemes than `Bearer` belong to a proxy in front. */
export function credentialOf({ headers }: FastifyRequest): string | undefined {
  return /^bearer\s+(.+)$/i.exec(headers.authorization ?? "")?.[1];
}

/** A forged address must not escape the limits, but any hint that two visitors differ keeps their files apart. */
function anonymousCaller(request: FastifyRequest): Caller {
  const key = addressKey(request.ip);
  const visitor = untrustedVisitorOf(request);
  return { key, ...(visitor && { tenant: `${key}/${addressKey(visitor.slice(0, MAX_ADDRESS_LENGTH))}` }) };
}

/** Never throws. An error is stored in `refusal`, and thrown after the rate limiter has counted the request. */
export async function identifyCaller(stores: Stores, request: FastifyRequest): Promise<Caller> {
  const anonymous = anonymousCaller(request);
  const credential = credentialOf(request);
  if (!credential || request.routeOptions.config.access === "open") return anonymous;
  return callerWith(stores, credential).catch((error: Error) => ({ ...anonymous, refusal: error }));
}
