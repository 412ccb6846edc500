import type { FastifyRequest } from "fastify";
import { SETUP_FAULT, ServiceError } from "../errors.ts";
import type { Caller } from "../platform/caller.ts";
import type { Settings } from "../settings.ts";

/** Who may use a route. A route without a rule counts as converting, so `FILEWRIGHT_ACCESS` decides. */
export type Access =
  /** Anybody. Credentials are not read. */
  | "open"
  /** Anybody. Credentials are used if they are valid. */
  | "optional"
  /** Whoever may convert, and any session, so that the dashboard works where only keys convert. */
  | "results"
  /** A session or an API key. */
  | "account"
  | "session"
  | "key";

type Credential = NonNullable<Caller["credential"]>;

const ACCEPTED: Record<"results" | "account" | "session" | "key" | "accounts" | "keys", Credential[]> = {
  results: ["session", "key", "token"],
  account: ["session", "key"],
  session: ["session"],
  key: ["key"],
  accounts: ["session", "key", "token"],
  keys: ["key", "token"],
};

export function mayConvert({ FILEWRIGHT_ACCESS: rule }: Settings, { credential }: Caller): boolean {
  return rule === "public" || (credential !== undefined && ACCEPTED[rule].includes(credential));
}

export function checkAccess({ FILEWRIGHT_ACCESS: converters }: Settings, request: FastifyRequest): void {
  const { access } = request.routeOptions.config;
  if (access === "open" || access === "optional" || request.is404) return;
  const { credential, refusal } = request.caller;
  if (refusal) throw refusal;

  const rule = !access || (access === "results" && converters === "public") ? converters : access;
  if (rule === "public" || (credential && ACCEPTED[rule].includes(credential))) return;
  const code = credential ? "forbidden" : "unauthorized";
  if (!ACCEPTED[rule].includes("session"))
    throw new ServiceError(code, "This needs an API key.", { ...SETUP_FAULT, reason: "key" });
  throw new ServiceError(code, "Sign in to do this.", { reason: "sign_in" });
}

/** The user of a request that `checkAccess` has accepted, on a route that needs an account. */
export function userIdOf({ caller }: FastifyRequest): string {
  if (!caller.userId) throw new Error("An account's route has no access rule.");
  return caller.userId;
}
