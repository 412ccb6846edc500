import type { TokenRequest } from "@filewright/protocol";
import ipaddr from "ipaddr.js";

/** The limits of a short-lived token. */
export interface Token extends Omit<TokenRequest, "expires_in"> {
  id: string;
  expiresAt: number;
}

export interface Caller {
  /** What fairness, rate limits and credits count by: `user:ID` or `ip:ADDRESS`. */
  key: string;
  /** Set where people with the same `key` must not share warm engines: the users of an account's tokens, or of a proxy. */
  tenant?: string;
  userId?: string;
  /** How the caller proved to be that user. */
  credential?: "session" | "key" | "token";
  keyId?: string;
  /** Why the credential that was sent is not accepted. */
  refusal?: Error;
  token?: Token;
}

export function userKey(userId: string): string {
  return `user:${userId}`;
}

/** What usage counts a subject by, besides its account. */
export function subjectKey(accountKey: string, subject: string): string {
  return `${accountKey}/${subject}`;
}

/** Whether the caller may reach what a token with this subject made. The account's keys and sessions reach it all. */
export function reachesSubject(
  { key, token }: Caller,
  made: { caller: string | null; subject?: string | null },
): boolean {
  return !made.subject || (made.caller === key && (!token || token.subject === made.subject));
}

/** One IPv6 connection has a whole /64 to choose from, so that counts as one address. */
export function addressKey(ip: string): string {
  if (!ipaddr.isValid(ip)) return `ip:${ip}`;
  const address = ipaddr.process(ip);
  return `ip:${address instanceof ipaddr.IPv6 ? new ipaddr.IPv6([...address.parts.slice(0, 4), 0, 0, 0, 0]) : address}`;
}
