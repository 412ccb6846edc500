import { randomUUID } from "node:crypto";
import type { ConfigReply, ContactMessageRow, ContactRequest } from "@filewright/protocol";
import type { Logger } from "pino";
import { ServiceError } from "../errors.ts";
import type { Settings } from "../settings.ts";
import type { Backend } from "./backend.ts";
import { embeddedKeys, embeddedProviders } from "./embedded/config.ts";
import { hostedOffer, type Offer } from "./hosted-offer.ts";

/** What Supabase answers about a token that it has judged. Any other failure says nothing of the token. */
const REFUSING_STATUSES = [400, 401, 403, 404];

function ownUrl({ HOST: host }: Settings, port: number): string {
  const reachable = host === "0.0.0.0" || host === "::" ? "localhost" : host;
  return `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${port}`;
}

/** Users, admins and contact messages, in embedded or hosted Supabase. Nothing is loaded until it is needed. */
export class Accounts {
  /** The port that the server really got, which links fall back to. */
  port: number;
  readonly #offer: () => Promise<Offer>;
  readonly #anonKey: string;
  #backend?: Promise<Backend>;

  constructor(
    private readonly settings: Settings,
    private readonly secret: string,
    private readonly log: Logger,
  ) {
    this.port = settings.PORT;
    this.#anonKey = (settings.SUPABASE_URL && settings.SUPABASE_ANON_KEY) ?? embeddedKeys(secret).anon;
    this.#offer = settings.SUPABASE_URL
      ? hostedOffer(settings.SUPABASE_URL, this.#anonKey, log)
      : async () => ({ providers: Object.keys(embeddedProviders(settings)), signup: true });
  }

  /** Never taken from a request, whose Host header could send a password link elsewhere. */
  get siteUrl(): string {
    return this.settings.FILEWRIGHT_PUBLIC_URL ?? ownUrl(this.settings, this.port);
  }

  /** `origin` is where the asker reached this server. */
  async describe(origin: string): Promise<Pick<ConfigReply, "supabase" | "providers" | "access" | "signup">> {
    const { SUPABASE_URL, FILEWRIGHT_PUBLIC_URL, FILEWRIGHT_ACCESS, FILEWRIGHT_SIGNUP } = this.settings;
    const { providers, signup } = await this.#offer();
    return {
      supabase: { url: SUPABASE_URL ?? FILEWRIGHT_PUBLIC_URL ?? origin, anon_key: this.#anonKey },
      providers,
      access: FILEWRIGHT_ACCESS,
      signup: signup && FILEWRIGHT_SIGNUP,
    };
  }

  /** Any failure is logged, and becomes one refusal. A backend that failed to open is tried again next time. */
  async use<Result>(work: (backend: Backend) => Promise<Result>): Promise<Result> {
    try {
      this.#backend ??= this.#open().catch((error: unknown) => {
        this.#backend = undefined;
        throw error;
      });
      return await work(await this.#backend);
    } catch (error) {
      // The first line alone: an error of configuration goes on to print the keys.
      const [reason] = String((error as Error | undefined)?.message ?? error).split(/[\n{]/);
      this.log.error({ reason }, "the account service failed");
      throw new ServiceError("accounts_unavailable", "The account service cannot be reached. Try again in a moment.");
    }
  }

  /** Supabase is asked each time, because a signature outlives a sign-out and even its user. */
  userIdOf(sessionToken: string): Promise<string | undefined> {
    return this.use(async ({ client }) => {
      const { data, error } = await client.auth.getUser(sessionToken);
      if (error && !REFUSING_STATUSES.includes(error.status ?? 0)) throw error;
      return data.user?.is_anonymous ? undefined : data.user?.id;
    });
  }

  /** Only a confirmed address counts: anybody can claim one. */
  findUserId(email: string): Promise<string | undefined> {
    return this.use(async ({ client, isConfirmed }) => {
      const { data } = await client.from("profiles").select("id").eq("email", email).throwOnError();
      const id: string | undefined = data[0]?.id;
      return id && (await isConfirmed(id)) ? id : undefined;
    });
  }

  setAdmin(userId: string, isAdmin: boolean): Promise<void> {
    return this.use(async ({ client }) => {
      const admins = client.from("admins");
      const row = { user_id: userId };
      await (isAdmin ? admins.upsert(row, { ignoreDuplicates: true }) : admins.delete().match(row)).throwOnError();
    });
  }

  addMessage(request: ContactRequest, userId: string | undefined): Promise<void> {
    const stamps = { id: randomUUID(), user_id: userId ?? null, created_at: new Date().toISOString() };
    const row: ContactMessageRow = { ...request, ...stamps, handled: false };
    return this.use(async ({ client }) => {
      await client.from("contact_messages").insert(row).throwOnError();
    });
  }

  async close(): Promise<void> {
    const backend = await this.#backend?.catch(() => undefined);
    await backend?.close();
  }

  async #open(): Promise<Backend> {
    const { SUPABASE_URL: url, SUPABASE_SERVICE_ROLE_KEY: key } = this.settings;
    if (url && key) return (await import("./hosted.ts")).openHosted(url, key);
    return (await import("./embedded/index.ts")).openEmbedded(this.settings, this.secret, this.siteUrl, this.log);
  }
}
