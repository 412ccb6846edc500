import { randomUUID } from "node:crypto";
import type { ConfigReply, ContactMessageRow, ContactRequest } from "@filewright/protocol";
import type { Logger } from "pino";
import { ServiceError } from "../errors.ts";
import type { Settings } from "../settings.ts";
import type { Backend, OnNewPassword } from "./backend.ts";
import { embeddedKeys, embeddedProviders } from "./embedded/config.ts";
import { isFresh, SIGN_IN_AGAIN } from "./fresh-sign-in.ts";
import { checkHostedKeys } from "./hosted-keys.ts";
import { hostedSignInOptions, type SignInOptions } from "./hosted-sign-in-options.ts";
import { isAddedByOperator } from "./operator-mark.ts";

const KEY_CHECK_INTERVAL_MS = 30_000;

function ownUrl({ HOST: host }: Settings, port: number): string {
  const reachable = host === "0.0.0.0" || host === "::" ? "localhost" : host;
  return `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${port}`;
}

async function userIdByEmail({ client, searchUser }: Backend, email: string): Promise<string | undefined> {
  const { data } = await client.from("profiles").select("id").eq("email", email).throwOnError();
  return data[0]?.id ?? searchUser?.(email);
}

/** Users, admins and contact messages, in embedded or hosted Supabase. Nothing is loaded until it is needed. */
export class Accounts {
  /** The port that the server really got, which links fall back to. */
  port: number;
  readonly #signInOptions: () => Promise<SignInOptions>;
  readonly #anonKey: string;
  #backend?: Promise<Backend>;
  #keyCheck?: { at: number; outcome: Promise<void> };

  constructor(
    private readonly settings: Settings,
    private readonly secret: string,
    private readonly log: Logger,
    /** Only the embedded service reports it. Browsers reach a hosted project directly. */
    private readonly onNewPassword?: OnNewPassword,
  ) {
    this.port = settings.PORT;
    this.#anonKey = (settings.SUPABASE_URL && settings.SUPABASE_ANON_KEY) ?? embeddedKeys(secret).anon;
    this.#signInOptions = settings.SUPABASE_URL
      ? hostedSignInOptions(settings.SUPABASE_URL, this.#anonKey, log)
      : async () => ({ providers: Object.keys(embeddedProviders(settings)), signup: settings.FILEWRIGHT_SIGNUP });
  }

  /** Never taken from a request, whose Host header could send a password link elsewhere. */
  get siteUrl(): string {
    return this.settings.FILEWRIGHT_PUBLIC_URL ?? ownUrl(this.settings, this.port);
  }

  /** `origin` is where the client reached this server. */
  async describe(origin: string): Promise<Pick<ConfigReply, "supabase" | "providers" | "access" | "signup" | "mail">> {
    const { SUPABASE_URL, FILEWRIGHT_PUBLIC_URL, FILEWRIGHT_ACCESS, FILEWRIGHT_SIGNUP, SMTP_URL } = this.settings;
    const { providers, signup = true } = await this.#signInOptions();
    return {
      supabase: { url: SUPABASE_URL ?? FILEWRIGHT_PUBLIC_URL ?? origin, anon_key: this.#anonKey },
      providers,
      access: FILEWRIGHT_ACCESS,
      signup: signup && FILEWRIGHT_SIGNUP,
      mail: Boolean(SUPABASE_URL ?? SMTP_URL),
    };
  }

  /** Any failure is logged, and becomes `accounts_unavailable`. A backend that failed to open is retried next time. */
  async use<Result>(work: (backend: Backend) => Promise<Result>): Promise<Result> {
    try {
      this.#backend ??= this.#open().catch((error: unknown) => {
        this.#backend = undefined;
        throw error;
      });
      return await work(await this.#backend);
    } catch (error) {
      // Only the first line is logged, because the rest of a configuration error contains the keys.
      const [reason] = String((error as Error | undefined)?.message ?? error).split(/[\n{]/);
      this.log.error({ reason }, "the account service failed");
      throw new ServiceError("accounts_unavailable", "The account service cannot be reached. Try again in a moment.");
    }
  }

  /** Rejects while a hosted project refuses this server's keys. The result is cached for a short time. */
  checkKeys(): Promise<void> {
    if (!this.#keyCheck || Date.now() - this.#keyCheck.at > KEY_CHECK_INTERVAL_MS) {
      this.#keyCheck = { at: Date.now(), outcome: checkHostedKeys(this.settings) };
      this.#keyCheck.outcome.catch((error: Error) => this.log.error(error.message));
    }
    return this.#keyCheck.outcome;
  }

  /** Supabase is asked each time, because a token's signature stays valid after a sign-out or the user's deletion. */
  async userIdOf(sessionToken: string): Promise<string | undefined> {
    const user = await this.use(async ({ client, tokenRefusals }) => {
      const { data, error } = await client.auth.getUser(sessionToken);
      if (error && !tokenRefusals.includes(error.status ?? 0)) throw error;
      return data.user;
    });
    if (!user || user.is_anonymous) return undefined;
    if (isAddedByOperator(user) || !(await this.#hasUnwantedSignUp())) return user.id;
    this.log.warn("a session was refused: turn sign-up off in the Supabase project, or set FILEWRIGHT_SIGNUP=on");
    throw new ServiceError("forbidden", "This server is private. Ask its operator for an account.");
  }

  /** Takes a token that `userIdOf` has accepted. */
  async requireFreshSignIn(sessionToken: string): Promise<void> {
    if (isFresh(await this.use((backend) => backend.signedInAt(sessionToken)))) return;
    throw new ServiceError("forbidden", SIGN_IN_AGAIN, { reason: "fresh_sign_in" });
  }

  /** Finds only a user who may sign in. That does not show that the address is theirs. */
  findUserId(email: string): Promise<string | undefined> {
    return this.use(async (backend) => {
      const id = await userIdByEmail(backend, email);
      return id && (await backend.isConfirmed(id)) ? id : undefined;
    });
  }

  /** Makes sure that the address has a verified account. Whoever had signed up with it unverified is locked out. */
  addUser(email: string): Promise<"created" | "reclaimed" | "unchanged"> {
    return this.use(async (backend) => {
      const id = await userIdByEmail(backend, email);
      if (id && (await backend.isVerified(id))) return "unchanged";
      if (id && (await backend.isConfirmed(id))) return backend.reclaimUser(id).then(() => "reclaimed");
      if (id) await backend.deleteUser(id);
      await backend.createUser(email);
      return "created";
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

  /** A hosted project takes sign-ups by its own setting, which would let anybody into a private server. */
  async #hasUnwantedSignUp(): Promise<boolean> {
    const { FILEWRIGHT_ACCESS, FILEWRIGHT_SIGNUP } = this.settings;
    return FILEWRIGHT_ACCESS !== "public" && !FILEWRIGHT_SIGNUP && (await this.#signInOptions()).signup === true;
  }

  #noteRefusedKey(): void {
    this.log.error("the Supabase project answered 401: check SUPABASE_SERVICE_ROLE_KEY");
    this.#keyCheck = undefined;
  }

  async #open(): Promise<Backend> {
    const { SUPABASE_URL: url, SUPABASE_SERVICE_ROLE_KEY: key } = this.settings;
    if (url && key) return (await import("./hosted.ts")).openHosted(url, key, () => this.#noteRefusedKey());
    const { openEmbedded } = await import("./embedded/index.ts");
    return openEmbedded(this.settings, this.secret, this.siteUrl, this.log, this.onNewPassword);
  }
}
