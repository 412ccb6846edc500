import { App, type IAppConfig } from "@supabase/lite";
import type { SupabaseClient } from "@supabase/supabase-js";
import { type Kysely, sql } from "kysely";
import PQueue from "p-queue";
import type { Logger } from "pino";
import { newId } from "../../ids.ts";
import type { Settings } from "../../settings.ts";
import { type Backend, orThrow, supabaseClient } from "../backend.ts";
import { authConfig, embeddedKeys } from "./config.ts";
import { type Letter, letterWriter } from "./letters.ts";
import { Outbox } from "./outbox.ts";
import { migrate, type Store } from "./store.ts";

interface AuthTables {
  users: { id: string; email: string; email_confirmed_at: string | null };
  refresh_tokens: { user_id: string };
  audit_log_entries: { payload: string };
}

/** As a hosted project has it, so that paging behaves the same on both. */
const MAX_ROWS = 1000;
const MAILING_PATHS = /\/(signup|recover|resend)$/;

async function openStore({ DATABASE_URL, FILEWRIGHT_DATA_DIR }: Settings): Promise<Store> {
  if (DATABASE_URL) return (await import("./postgres-store.ts")).openPostgresStore(DATABASE_URL);
  return (await import("./sqlite-store.ts")).openSqliteStore(FILEWRIGHT_DATA_DIR);
}

async function addressIn(request: Request): Promise<string> {
  const body = (await request.json().catch(() => null)) as { email?: unknown } | null;
  return typeof body?.email === "string" ? body.email.toLowerCase() : "";
}

export async function openEmbedded(settings: Settings, secret: string, siteUrl: string, log: Logger): Promise<Backend> {
  const store = await openStore(settings);
  const { connection } = store;
  const tables = (connection.kysely as Kysely<AuthTables>).withSchema("auth");
  const config = authConfig(settings, secret, siteUrl);

  function start(auth: IAppConfig["auth"], post: (letter: Letter) => void): { app: App; client: SupabaseClient } {
    const api = { external_url: siteUrl, max_rows: MAX_ROWS };
    const app: App = new App({ connection, auth, api, options: { server: { disableStudio: true } } });
    app._mailer = letterWriter(siteUrl, post);
    const send: typeof fetch = (input, init) => app.fetch(new Request(input, init));
    return { app, client: supabaseClient("http://embedded", embeddedKeys(secret).service, send) };
  }

  const outbox = new Outbox(settings, siteUrl, log);
  const { app, client } = start(config, (letter) => outbox.post(letter));
  try {
    await store.exclusively(async () => {
      await app.ensureSystemSchema();
      await migrate(store);
      // On Postgres the first query grants the roles their rights, which two nodes cannot do at once.
      orThrow(await client.from("admins").select().limit(1));
    });
  } catch (error) {
    await connection.close();
    throw error;
  }

  /** Sign-up is open to the operator's commands, needs no confirmation, and mails nothing. */
  const asOperator = (post: (letter: Letter) => void = () => {}): SupabaseClient["auth"] => {
    const email = { ...config.email, enable_confirmations: false, max_frequency: "0s" };
    return start({ ...config, enable_signup: true, email }, post).client.auth;
  };

  // One at a time: two sign-ups of one address would both pass the check for a taken one.
  const signUps = new PQueue({ concurrency: 1 });

  /** An unconfirmed claim to an address gives way, or its password would open the account of the real owner. */
  async function dropClaim(email: string): Promise<void> {
    await tables.deleteFrom("users").where("email", "=", email).where("email_confirmed_at", "is", null).execute();
  }

  return {
    client,

    async serve(request) {
      const path = new URL(request.url).pathname;
      if (!MAILING_PATHS.test(path)) return app.fetch(request);
      const email = await addressIn(request.clone());
      const response = await (path.endsWith("signup") && settings.FILEWRIGHT_SIGNUP
        ? signUps.add(() => dropClaim(email).then(() => app.fetch(request)))
        : app.fetch(request));
      if (await outbox.delivered(email)) return response;
      const msg = "The e-mail could not be sent. Check the address, or try again later.";
      return Response.json({ error_code: "email_send_failed", msg }, { status: 422 });
    },

    async createUser(email) {
      await dropClaim(email);
      const auth = asOperator();
      orThrow(await auth.signUp({ email, password: newId() }));
      await auth.signOut();
    },

    async passwordLink(email, redirectTo) {
      let link = "";
      const auth = asOperator((letter) => {
        link = letter.link;
      });
      orThrow(await auth.resetPasswordForEmail(email, { redirectTo }));
      return link;
    },

    async isConfirmed(userId) {
      const user = await tables.selectFrom("users").selectAll().where("id", "=", userId).executeTakeFirst();
      return Boolean(user?.email_confirmed_at);
    },

    async deleteUser(userId) {
      // These two name the user without a foreign key, and the log holds their address.
      const actor = sql<string>`payload ->> 'actor_id'`;
      await tables.deleteFrom("audit_log_entries").where(actor, "=", userId).execute();
      await tables.deleteFrom("refresh_tokens").where("user_id", "=", userId).execute();
      await tables.deleteFrom("users").where("id", "=", userId).execute();
    },

    close: () => connection.close(),
  };
}
