import { createClient, type SupabaseClient, type WebSocketLikeConstructor } from "@supabase/supabase-js";
import { WebSocket } from "undici";

export type OnNewPassword = (userId: string) => Promise<void>;

/** What embedded and hosted Supabase do differently. The rest goes through `client`. */
export interface Backend {
  /** Has the service role, so no row-level policy applies to it. */
  client: SupabaseClient;
  /** The statuses with which the service refuses a user's token. Any other failure says nothing of the token. */
  tokenRefusals: number[];
  /** Finds a user who has no profile, as in a project that had users before it had our tables. */
  searchUser?(email: string): Promise<string | undefined>;
  /** Makes a verified user whose password nobody knows, whether or not sign-up is open. */
  createUser(email: string): Promise<void>;
  /** Leaves a user as `createUser` would: verified, with no session and no known password. */
  reclaimUser(userId: string): Promise<void>;
  passwordLink(email: string, redirectTo: string): Promise<string>;
  /** Whether they may sign in. Where sign-up needs no confirmation, everybody may. */
  isConfirmed(userId: string): Promise<boolean>;
  /** Whether a mailed link, a provider or the operator has shown that the address is theirs. */
  isVerified(userId: string): Promise<boolean>;
  /** When the sign-in behind a valid token took place, in milliseconds. Renewals do not count. */
  signedInAt(sessionToken: string): Promise<number | undefined>;
  /** Their profile, admin row and messages are deleted too. */
  deleteUser(userId: string): Promise<void>;
  /** Answers a request to `/auth/v1` or `/rest/v1`, where Supabase is embedded. */
  serve?(request: Request): Promise<Response>;
  close(): Promise<void>;
}

export function supabaseClient(url: string, key: string, send: typeof fetch): SupabaseClient {
  return createClient(url, key, {
    auth: { persistSession: false, autoRefreshToken: false },
    global: { fetch: send },
    // Never opened, but the client demands one and Node 20 has none.
    realtime: { transport: WebSocket as WebSocketLikeConstructor },
  });
}

/** supabase-js returns its errors instead of throwing them. */
export function orThrow<Reply extends { error: unknown }>(reply: Reply): Extract<Reply, { error: null }> {
  if (reply.error) throw reply.error;
  return reply as Extract<Reply, { error: null }>;
}
