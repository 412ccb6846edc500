import { type ConfigReply, SOCIAL_PROVIDERS } from "@filewright/protocol";
import type { Logger } from "pino";
import { z } from "zod";

export interface Offer extends Pick<ConfigReply, "providers"> {
  /** Undefined until the project has answered once. */
  signup?: boolean;
}

const FRESH_MS = 60_000;
const TIMEOUT_MS = 1500;

const settingsSchema = z.object({ external: z.record(z.string(), z.unknown()), disable_signup: z.boolean() });

/** The ways to sign in that a hosted project has turned on. Only the first caller waits for them, and briefly. */
export function hostedOffer(url: string, anonKey: string, log: Logger): () => Promise<Offer> {
  let known: Offer = { providers: [] };
  let first: Promise<void> | undefined;
  let askedAt = 0;

  async function ask(): Promise<void> {
    askedAt = Date.now();
    try {
      const request = { headers: { apikey: anonKey }, signal: AbortSignal.timeout(TIMEOUT_MS) };
      const response = await fetch(`${url}/auth/v1/settings`, request);
      if (!response.ok) throw new Error(`It answered with status ${response.status}.`);
      const { external, disable_signup } = settingsSchema.parse(await response.json());
      // `x` is the successor of `twitter`.
      known = { providers: [...SOCIAL_PROVIDERS, "x"].filter((name) => external[name]), signup: !disable_signup };
    } catch (error) {
      log.warn({ err: error }, "the settings of the Supabase project could not be read");
    }
  }

  return async () => {
    first ??= ask();
    await first;
    if (Date.now() - askedAt > FRESH_MS) void ask();
    return known;
  };
}
